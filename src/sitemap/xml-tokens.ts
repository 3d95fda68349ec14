import { Tokenizer } from "htmlparser2";
import { MAX_FIELD_LENGTH } from "./limits.js";
import { type Attributes, decodeReferences, type ElementName, type OpenElements } from "./xml-elements.js";

enum Code {
  Slash = 47,
  GreaterThan = 62,
}

function spellsTag(text: string, at: number, { written }: ElementName): boolean {
  const end = at + written.length;

  return end < text.length && text.charCodeAt(end) === Code.GreaterThan && text.startsWith(written, at);
}

/**
 * A shortcut for the bulk of a sitemap: tags without attributes whose names the tokenizer has read before. Returns
 * where the tokenizer must take over.
 */
function readBareTags(text: string, from: number, elements: OpenElements): number {
  for (let at = from; ; ) {
    const start = text.indexOf("<", at);
    if (start < 0) return at;
    const { innermost, lastOpened } = elements;
    if (text.charCodeAt(start + 1) === Code.Slash) {
      if (!innermost || !spellsTag(text, start + 2, innermost)) return at;
      if (elements.isLeaf) elements.addText(text.slice(at, start), start - at, false);
      elements.closeInnermost(true);
      at = start + innermost.written.length + "</>".length;
    } else {
      let name = lastOpened?.next;
      if (!name || !spellsTag(text, start + 1, name)) {
        const end = text.indexOf(">", start);
        name = end < 0 ? undefined : elements.names.get(text.slice(start + 1, end));
        if (!name) return at;
        if (lastOpened) lastOpened.next = name;
      }
      elements.open(name, undefined);
      at = start + name.written.length + "<>".length;
    }
  }
}

/** Feeds XML, however it is cut into pieces, to `elements`. Returns the function that takes a piece. */
export function createTokenReader(elements: OpenElements): (piece: string) => void {
  /** The end of the text so far, and where in it the tokenizer's offsets count from. */
  let window = "";
  let origin = 0;
  /** Where the tokenizer paused after an opening tag, or -1 while it is at work. */
  let pausedAt = -1;
  let opening: ElementName | undefined;
  let attributes: Attributes | undefined;
  let attribute = "";
  let value = "";
  let valueLength = 0;

  /** The text of one token. What is over the limit is never used, and may have left the window. */
  const slice = (start: number, end: number): string =>
    end - start > MAX_FIELD_LENGTH ? "" : window.slice(origin + start, origin + end);

  function endOpeningTag(end: number, isEmpty: boolean): void {
    if (opening) elements.open(opening, attributes);
    // A stray "<" starts what looks like a tag, and that swallows the real end tag.
    if (opening ? isEmpty : elements.isLeaf) elements.closeInnermost(opening !== undefined);
    pausedAt = origin + end + 1;
    tokenizer.pause();
  }

  const ignore = (): void => {};
  // Without entity decoding the tokenizer skips through text far faster.
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        opening = elements.nameOf(slice(start, end));
        attributes = undefined;
      },
      onattribname(start, end) {
        attribute = slice(start, end).toLowerCase();
        value = "";
        valueLength = 0;
      },
      onattribdata(start, end) {
        valueLength += end - start;
        if (valueLength <= MAX_FIELD_LENGTH) value += slice(start, end);
      },
      onattribend() {
        if (valueLength > MAX_FIELD_LENGTH) return;
        if (value.includes("</")) elements.handler.noteQuotedMarkup(value);
        if (!/^(?:href|rel|hreflang|ispermalink|xml:base)$/.test(attribute)) return;
        attributes ??= {};
        attributes[attribute as keyof Attributes] = decodeReferences(value).trim();
      },
      onopentagend: (end) => endOpeningTag(end, false),
      onselfclosingtag: (end) => endOpeningTag(end, true),
      onclosetag(start, end) {
        const name = elements.nameOf(slice(start, end));
        if (name) elements.closeThrough(name);
      },
      ontext: (start, end) => elements.isLeaf && elements.addText(slice(start, end), end - start, false),
      oncdata(start, end, mark) {
        const text = slice(start, end - mark);
        if (text.includes("</")) elements.handler.noteQuotedMarkup(text);
        if (elements.isLeaf) elements.addText(text, end - mark - start, true);
      },
      onattribentity: ignore,
      ontextentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );

  return (piece) => {
    // A token within the limit that ends in this piece starts no further back than this.
    const kept = window.slice(-(MAX_FIELD_LENGTH + "]]>".length));
    origin -= window.length - kept.length;
    window = [kept, piece].join("");
    tokenizer.write(piece);
    while (pausedAt >= 0) {
      origin = readBareTags(window, pausedAt, elements);
      pausedAt = -1;
      tokenizer.reset();
      tokenizer.write(window.slice(origin));
    }
  };
}
