import { MAX_FIELD_LENGTH } from "./limits.js";

/** An element's name. Namespaces are so often missing or wrong that only the local name and the place count. */
export interface ElementName {
  readonly written: string;
  /** In lower case, without its prefix. */
  readonly local: string;
  readonly prefix: string;
  /** The element that was opened next the last time, which in a sitemap is nearly always next again. */
  next: ElementName | undefined;
}

export type Attributes = Partial<Record<"href" | "rel" | "hreflang" | "ispermalink" | "xml:base", string>>;

/** Why an element has no text to give. */
export enum NoText {
  TooLong = 0,
  /** It holds other elements or a stray `<`, or its end tag is missing. */
  Broken = 1,
}

export interface ElementHandler {
  open(name: ElementName, attributes: Attributes | undefined): void;
  close(name: ElementName, text: string | NoText, parent: ElementName | undefined): void;
  /** Whether an element of this name cannot stand inside the innermost one, whose end tag must then be missing. */
  endsInnermost(name: ElementName): boolean;
  /** Shown a CDATA section or an attribute's value that holds tags, as it does if its end is missing. */
  noteQuotedMarkup(text: string): void;
}

const MAX_DEPTH = 32;
const MAX_KNOWN_NAMES = 256;
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** XML 1.0 §4.1, §4.6. Any other `&` stays as written, so no DTD can make the text grow. */
export function decodeReferences(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (written, name, number) => {
    const codePoint = Number(`0${number}`);
    return (
      ENTITIES[name] ?? (codePoint > 0 && codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : written)
    );
  });
}

/** The open elements of a document, and the text of the innermost. It forgives missing and stray end tags. */
export class OpenElements {
  /** The names that have been met, as written. */
  readonly names: Map<string, ElementName> = new Map();
  innermost: ElementName | undefined;
  lastOpened: ElementName | undefined;
  /** Whether the innermost element has had no child, so that its text matters. */
  isLeaf = false;
  readonly handler: ElementHandler;
  readonly #stack: ElementName[] = [];
  /** The text so far: the part that is decoded, the part that is not yet, and their length in the file. */
  #decoded = "";
  #raw = "";
  #length = 0;

  constructor(handler: ElementHandler) {
    this.handler = handler;
  }

  /** `undefined` for what cannot be a name. */
  nameOf(written: string): ElementName | undefined {
    let name = this.names.get(written);
    if (!name && /^[^\d<=&/?!.-][^<=&/]*$/.test(written)) {
      const colon = written.indexOf(":");
      name = {
        written,
        local: internalised(written.slice(colon + 1).toLowerCase()),
        prefix: written.slice(0, Math.max(colon, 0)),
        next: undefined,
      };
      if (this.names.size < MAX_KNOWN_NAMES) this.names.set(written, name);
    }
    return name;
  }

  open(name: ElementName, attributes: Attributes | undefined): void {
    while (this.handler.endsInnermost(name)) this.closeInnermost(false);
    if (this.#stack.length === MAX_DEPTH) this.closeInnermost(false);
    this.#stack.push(name);
    this.handler.open(name, attributes);
    this.innermost = this.lastOpened = name;
    this.#decoded = this.#raw = "";
    this.#length = 0;
    this.isLeaf = true;
  }

  /** Text that has this `length` in the file. If that is over the limit, `text` is not looked at. */
  addText(text: string, length: number, isCdata: boolean): void {
    this.#length += length;
    if (this.#length > MAX_FIELD_LENGTH) return;
    if (!isCdata) this.#raw += text;
    else [this.#decoded, this.#raw] = [this.#decoded + decodeReferences(this.#raw) + text, ""];
  }

  closeInnermost(hasEndTag: boolean): void {
    const stack = this.#stack;
    const name = stack.pop() as ElementName;
    const text =
      !hasEndTag || !this.isLeaf
        ? NoText.Broken
        : this.#length > MAX_FIELD_LENGTH
          ? NoText.TooLong
          : this.#decoded + decodeReferences(this.#raw);
    this.isLeaf = false;
    this.innermost = stack.at(-1);
    this.handler.close(name, text, this.innermost);
  }

  /** Closes the innermost element of this name, and any inside it that were left open. */
  closeThrough({ local, prefix }: ElementName): void {
    const stack = this.#stack;
    const depth = stack.findLastIndex((name) => name.local === local && name.prefix === prefix);
    while (depth >= 0 && stack.length > depth) this.closeInnermost(stack.length === depth + 1);
  }
}

/** An equal string that engines compare with a literal by its address, as they do with any property key. */
function internalised(text: string): string {
  return Object.keys({ [text]: 0 })[0] as string;
}
