import { Tokenizer } from "htmlparser2";
import { HOLDS_TEXT, HtmlContext } from "./html-context.js";
import type { MetaTag } from "./meta-tags.js";

const SCRIPT_MARK = /<!(?=--)|-->|<\/?script(?=[\t\n\f\r />])/gi;
/** How many times over a page in doubt may be read. Only tags that start inside one another come near it. */
const MAX_READINGS = 8;

/**
 * Where the script that starts at `from` ends. HTML §13.2.5.15 to 31: after `<!--`, an inner `<script>` takes the
 * next end tag for itself. htmlparser2 does not know that, and reads script text far more slowly.
 */
function scriptEnd(html: string, from: number): number {
  let depth = 0;
  SCRIPT_MARK.lastIndex = from;
  for (let mark = SCRIPT_MARK.exec(html); mark; mark = SCRIPT_MARK.exec(html)) {
    const kind = mark[0][1];
    if (kind === "!") depth ||= 1;
    else if (kind === "-") depth = 0;
    else if (kind !== "/") depth &&= 2;
    else if (depth === 2) depth = 1;
    else return mark.index;
  }
  return html.length;
}

/** Whether an element's content is the same as text and as markup: nothing like a tag comes before its end tag. */
function holdsNoTag(html: string, from: number, name: string): boolean {
  const next = html.indexOf("<", from);
  // As text, `plaintext` has no end.
  return name !== "plaintext" && html.slice(next, next + name.length + 3).toLowerCase() === `</${name}>`;
}

/** Whether the CDATA section that may start here holds a `<`. As a comment, it would end at the first `>`. */
function isCdataWithTag(html: string, start: number): boolean {
  if (!html.startsWith("[cdata[", start)) return false;
  const next = html.indexOf("<", start);
  return !html.slice(start, next).includes("]]>");
}

/**
 * Reports the meta elements that a browser with scripts off would build, up to the first tag that ends past `until`.
 * From a place where the markup could be read in two ways, it reports all that look like one, so that none is lost.
 * Returns false if it had to give up.
 */
export function findMetas(
  page: string,
  until: number,
  isXhtml: boolean,
  onMeta: (meta: MetaTag) => void,
): boolean {
  const context = new HtmlContext();
  // HTML §13.2.5.42: outside SVG and MathML this opens a comment that ends at the first ">", as "<![" does.
  const whole = page.slice(0, until).includes("<![CDATA[") ? page.replaceAll("<![CDATA[", "<![cdata[") : page;
  /** The tokenizer reads `html`, which starts at `offset` in the page. */
  let html = whole;
  let offset = 0;
  let resumeAt = -1;
  let isAmbiguous = false;
  let tag = "";
  let meta: { name?: string; content?: string } | undefined;
  let attribute = "";
  let value = "";
  /** Joined now and then, since a string built from millions of character references takes far more memory. */
  const parts: string[] = [];

  const stopAt = (position: number): void => {
    resumeAt = offset + position;
    tokenizer.pause();
  };
  const doubtFrom = (position: number): void => {
    isAmbiguous = true;
    stopAt(position);
  };
  const endTag = (end: number, selfClosing: boolean): void => {
    if (!isAmbiguous) context.open(tag, selfClosing);
    if (meta && (isAmbiguous || !context.inTemplate)) onMeta(meta);
    if (isAmbiguous || offset + end > until) stopAt(end);
    else if (context.inDoubt && HOLDS_TEXT.test(tag) && !holdsNoTag(html, end, tag)) doubtFrom(end);
    else if (tag === "script" && !context.isForeign && !(isXhtml && selfClosing))
      stopAt(scriptEnd(html, end + 1));
  };
  const addToValue = (part: string): void => {
    if (parts.push(part) > 1000) value += parts.splice(0).join("");
  };
  const ignore = (): void => {};

  // The tokenizer alone: htmlparser2's Parser takes quadratic time on deeply nested tags.
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: isXhtml },
    {
      onopentagname(start, end) {
        tag = html.slice(start, end).toLowerCase();
        meta = tag === "meta" ? {} : undefined;
      },
      onattribname(start, end) {
        if (!meta) return;
        attribute = html.slice(start, end).toLowerCase();
        value = "";
        parts.length = 0;
      },
      onattribdata: (start, end) => meta && addToValue(html.slice(start, end)),
      onattribentity: (codePoint) => meta && addToValue(String.fromCodePoint(codePoint)),
      onattribend() {
        // HTML §13.2.5.33: of two attributes with one name, the first counts.
        if (meta && (attribute === "name" || attribute === "content"))
          meta[attribute] ??= value + parts.join("");
      },
      onopentagend: (end) => endTag(end, false),
      onselfclosingtag: (end) => endTag(end, true),
      onclosetag(start, end) {
        context.close(html.slice(start, end).toLowerCase());
        // htmlparser2 does not read an end tag's attributes, so a quoted ">" would end the tag.
        if (html[end] !== ">" && /["']/.test(html.slice(end, html.indexOf(">", end)))) doubtFrom(end);
      },
      oncomment(start) {
        if ((context.mayBeForeign || isXhtml) && isCdataWithTag(html, start)) doubtFrom(start);
      },
      isInForeignContext: () => context.isForeign,
      ontext: ignore,
      oncdata: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );

  /** Returns where the tokenizer stopped. */
  function readFrom(position: number): number {
    offset = position;
    html = whole.slice(position);
    resumeAt = whole.length;
    tokenizer.reset();
    tokenizer.write(html);
    return resumeAt;
  }

  let position = 0;
  while (position <= until && position < whole.length && !isAmbiguous) position = readFrom(position);
  if (!isAmbiguous) return true;
  let charactersLeft = whole.length * MAX_READINGS;
  for (const { index } of whole.slice(position, until + 6).matchAll(/<meta[\t\n\f\r /]/gi)) {
    charactersLeft -= readFrom(position + index) - position - index;
    if (charactersLeft < 0) return false;
  }
  return true;
}
