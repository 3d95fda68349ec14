import { Tokenizer } from "htmlparser2";
import { HtmlContext } from "./html-context.js";
import type { MetaTag } from "./meta-tags.js";

const SCRIPT_MARK = /<!(?=--)|-->|<\/?script(?=[\t\n\f\r />])/gi;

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

/** The meta elements that a browser with scripts off would build, up to the first tag that ends past `until`. */
export function findMetas(page: string, until: number, isXhtml = false): MetaTag[] {
  const metas: MetaTag[] = [];
  const context = new HtmlContext();
  // HTML §13.2.5.42: outside SVG and MathML this opens a comment that ends at the first ">", as "<![" does.
  let html = page.slice(0, until).includes("<![CDATA[") ? page.replaceAll("<![CDATA[", "<![cdata[") : page;
  /** How much of the page lies before `html`. */
  let skipped = 0;
  let resumeAt = 0;
  let tag = "";
  let meta: { name?: string; content?: string } | undefined;
  let attribute = "";
  let value = "";

  const endTag = (end: number, selfClosing: boolean): void => {
    context.open(tag, selfClosing);
    if (meta && !context.inTemplate) metas.push(meta);
    if (skipped + end > until) tokenizer.pause();
    else if (tag === "script" && !context.isForeign && !(isXhtml && selfClosing)) {
      resumeAt = scriptEnd(html, end + 1);
      tokenizer.pause();
    }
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
        if (meta) attribute = html.slice(start, end).toLowerCase();
        value = "";
      },
      onattribdata(start, end) {
        if (meta) value += html.slice(start, end);
      },
      onattribentity(codePoint) {
        if (meta) value += String.fromCodePoint(codePoint);
      },
      onattribend() {
        // HTML §13.2.5.33: of two attributes with one name, the first counts.
        if (meta && (attribute === "name" || attribute === "content")) meta[attribute] ??= value;
      },
      onopentagend: (end) => endTag(end, false),
      onselfclosingtag: (end) => endTag(end, true),
      onclosetag: (start, end) => context.close(html.slice(start, end).toLowerCase()),
      isInForeignContext: () => context.isForeign,
      ontext: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );

  do {
    html = html.slice(resumeAt);
    skipped += resumeAt;
    resumeAt = 0;
    tokenizer.reset();
    tokenizer.write(html);
  } while (resumeAt > 0);
  return metas;
}
