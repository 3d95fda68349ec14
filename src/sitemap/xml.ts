import { EntryBuilder } from "./entry-builder.js";
import type { Findings, FormatReader } from "./findings.js";
import { UnreadableSitemap } from "./problems.js";
import { type ElementName, OpenElements } from "./xml-elements.js";
import { createTokenReader } from "./xml-tokens.js";

/** The names of a document's entries, by the name of its root. Sites do mix up the first two. */
const ENTRY_NAMES = new Map([
  ["urlset", ["url", "sitemap"]],
  ["sitemapindex", ["sitemap", "url"]],
  ["rss", ["item"]],
  ["rdf", ["item"]],
  ["feed", ["entry"]],
]);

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

  const elements = new OpenElements({
    isEntry: (name) => name.local === entry?.element.local && name.prefix === entry.element.prefix,

    open(name, attributes) {
      if (entry) {
        if (depth++ === 0) entry.openChild(name, attributes);
      } else if (entryNames.includes(name.local)) entry = new EntryBuilder(name, findings);
      else if (!root) {
        first ??= name;
        if (!isComplete && /^(?:html|head|body)$/.test(name.local)) throw htmlPage();
        entryNames = ENTRY_NAMES.get(name.local) ?? [];
        if (entryNames.length > 0) [root, isComplete] = [name, false];
      }
    },

    close(name, text, parent) {
      if (entry && depth > 0) {
        if (--depth === 0) entry.closeChild(name, text);
        else entry.closeDescendant(name, text, parent as ElementName);
      } else if (entry) {
        entry.finish(text);
        entry = undefined;
      } else if (name.written === root?.written) {
        // Some sites join several documents in one file.
        [root, entryNames, isComplete] = [undefined, [], true];
      }
    },
  });

  return {
    write: createTokenReader(elements),
    end() {
      if (root) throw new UnreadableSitemap("cut-short", `the file ends before </${root.local}>`);
      if (isComplete) return;
      if (/^(?:h\d|p|div|title|meta|script|br|center|pre)$/.test(first?.local ?? "")) throw htmlPage();
      throw new UnreadableSitemap(
        "not-a-sitemap",
        "the XML has no urlset, sitemapindex, rss or feed element",
      );
    },
  };
}
