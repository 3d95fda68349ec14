import { EntryBuilder, rebase } from "./entry-builder.js";
import type { Findings, FormatReader } from "./findings.js";
import { UnreadableSitemap } from "./problems.js";
import { type Attributes, type ElementName, OpenElements } from "./xml-elements.js";
import { createTokenReader } from "./xml-tokens.js";

/** The names of a document's entries, by the name of its root. Sites do mix up the first two, and leave a `loc` bare. */
const ENTRY_NAMES = new Map([
  ["urlset", ["url", "sitemap", "loc"]],
  ["sitemapindex", ["sitemap", "url", "loc"]],
  ["rss", ["item"]],
  ["rdf", ["item"]],
  ["feed", ["entry"]],
]);

const END_AND_START_OF_ENTRY = /<\/((?:\w+:)?(?:url|sitemap|item|entry))>\s*<\1[\s>]/i;

function htmlPage(): UnreadableSitemap {
  return new UnreadableSitemap("html-page", "this is an HTML page, not a sitemap");
}

/** Reads URL sets, sitemap indexes, RSS and Atom. What comes before the root, such as a PHP warning, is skipped. */
export function createXmlReader(findings: Findings): FormatReader {
  let first: ElementName | undefined;
  let root: ElementName | undefined;
  let entryNames: readonly string[] = [];
  let isComplete = false;
  let entry: EntryBuilder | undefined;
  /** How many elements are open inside the entry. */
  let depth = 0;
  /** How many are open outside any entry, other than the root. */
  let others = 0;
  let base = findings.base;

  const startsEntry = ({ local, prefix }: ElementName): boolean =>
    entryNames.includes(local) && (local !== "loc" || !prefix || prefix === root?.prefix);
  const isRoot = ({ local }: ElementName): boolean => !root && ENTRY_NAMES.has(local);

  function startEntry(name: ElementName, attributes: Attributes | undefined): void {
    const isSitemap = (name.local === "loc" ? entryNames[0] : name.local) === "sitemap";
    entry = new EntryBuilder(name, isSitemap ? "sitemap" : "page", findings, rebase(base, attributes));
  }

  const elements = new OpenElements({
    endsInnermost: (name) =>
      entry
        ? name.local === entry.element.local && name.prefix === entry.element.prefix
        : others > 0 && (startsEntry(name) || isRoot(name)),

    open(name, attributes) {
      first ??= name;
      if (entry) {
        if (depth++ > 0) return;
        if (entry.isSecondLocation(name)) {
          entry.finish("");
          startEntry(entry.element, undefined);
        }
        entry.openChild(name, attributes);
      } else if (startsEntry(name)) startEntry(name, attributes);
      else if (isRoot(name)) {
        [root, isComplete, base] = [name, false, rebase(findings.base, attributes)];
        entryNames = ENTRY_NAMES.get(name.local) as string[];
      } else if (!root && !isComplete && /^(?:html|head|body)$/.test(name.local)) throw htmlPage();
      else others++;
    },

    close(name, text, parent) {
      if (entry && depth > 0) {
        if (--depth === 0) entry.closeChild(name, text);
        else entry.closeDescendant(name, text, parent as ElementName);
      } else if (entry) {
        entry.finish(text);
        entry = undefined;
      } else if (others > 0) others--;
      // Some sites join several documents in one file, or append entries after the root's end.
      else [root, isComplete] = [undefined, true];
    },

    noteQuotedMarkup(text) {
      if (END_AND_START_OF_ENTRY.test(text))
        findings.problems.push(["broken-markup", 'a missing quote or "]]>" hides the entries after it']);
    },
  });

  return {
    write: createTokenReader(elements),
    end() {
      const open = root ?? entry?.element;
      if (open) throw new UnreadableSitemap("cut-short", `the file ends before </${open.local}>`);
      if (isComplete) return;
      if (/^(?:h\d|p|div|title|meta|script|br|center|pre)$/.test(first?.local ?? "")) throw htmlPage();
      throw new UnreadableSitemap(
        "not-a-sitemap",
        "the XML has no urlset, sitemapindex, rss or feed element",
      );
    },
  };
}
