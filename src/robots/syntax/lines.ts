import { encoder } from "../../base/text.js";
import { type Content, contentToText } from "./body.js";
import { isVisible, skipSpaces } from "./codes.js";
import { type Field, type Kind, readField } from "./fields.js";
import type { Dialect } from "./modes.js";
import { createScannedFile, PADDING, type ScannedFile, scan, Tag } from "./scanner.js";

/** A line, read in full. */
export interface Line extends Field {
  /** Counted from 1. */
  readonly number: number;
  /** As written, without its line end. */
  readonly text: string;
}

/** Any spelling of the key, after nothing visible on its line but perhaps part of a byte order mark. */
const MAY_HAVE_AGENT_LINE = /user[- _]?agent(?<=(?:^|[\r\n]|%EF|%BB)[^!-~]*user[- _]?agent)/i;
const SHARED_BYTES = 1024 * 1024;

/**
 * Most files are parsed, indexed and dropped before the next one comes, so they take turns in one buffer. `tenant`
 * is the id of the file that is in it, and `lastId` the highest one given out.
 */
const shared: { file: ScannedFile | undefined; tenant: number; lastId: number } = {
  file: undefined,
  tenant: 0,
  lastId: 0,
};

/** Puts the content at the start of the buffer and returns its length, or -1 if it does not fit. */
function copyInto(bytes: Uint8Array, content: Content): number {
  if (content.length + PADDING > bytes.length) return -1;
  if (typeof content !== "string") {
    bytes.set(content);
    return content.length;
  }
  const { read, written } = encoder.encodeInto(content, bytes);
  return read === content.length && written + PADDING <= bytes.length ? written : -1;
}

/** A file as numbered lines. Strings are made only for the lines that someone asks for. */
export class Lines {
  readonly content: Content;
  readonly dialect: Dialect;
  /** The indexes of the agent lines. */
  readonly agentLines: readonly number[];
  /** Given when the file is first scanned. */
  #id = -1;
  #own: ScannedFile | undefined;

  constructor(content: Content, dialect: Dialect) {
    this.content = content;
    this.dialect = dialect;
    // Text with no agent line has no rules, so a check need not scan it. Most of what sites serve in error is such.
    this.agentLines =
      typeof content !== "string" || MAY_HAVE_AGENT_LINE.test(content) ? this.scanned.agentLines : [];
  }

  get count(): number {
    return this.scanned.lineCount;
  }

  /** The bytes and the table, for loops over many lines. Ask again after another file may have been read. */
  get scanned(): ScannedFile {
    return shared.tenant === this.#id ? (shared.file as ScannedFile) : (this.#own ?? this.#scan());
  }

  /** A file that is too large for the shared buffer, or is needed again after its turn, gets one of its own. */
  #scan(): ScannedFile {
    const { content, dialect } = this;
    if (this.#id < 0) {
      this.#id = ++shared.lastId;
      shared.file ??= createScannedFile(SHARED_BYTES);
      shared.tenant = 0;
      const length = copyInto(shared.file.bytes, content);
      if (length >= 0) {
        scan(shared.file, length, dialect);
        shared.tenant = this.#id;
        return shared.file;
      }
    }
    const octets = typeof content === "string" ? encoder.encode(content) : content;
    const file = createScannedFile(octets.length + PADDING);
    scan(file, copyInto(file.bytes, octets), dialect);
    this.#own = file;
    return file;
  }

  kindOf(index: number): Kind {
    return (this.scanned.tags[index] as number) & Tag.KindMask;
  }

  /** False if the line's key surely starts with none of these lower-case letters. */
  keyMayStartWith(index: number, letters: string): boolean {
    const { view, starts } = this.scanned;
    const first = view.getUint8(skipSpaces(view, starts[index] as number));
    return !isVisible(first) || letters.includes(String.fromCharCode(first | 32));
  }

  /** The line's octets, with its line end. Use them at once. */
  bytesOf(index: number): Uint8Array {
    const { bytes, starts } = this.scanned;
    return bytes.subarray(starts[index], starts[index + 1]);
  }

  read(index: number): Line {
    const text = contentToText(this.bytesOf(index)).replace(/\r?\n$|\r$/, "");
    const { kind, key, writtenKey, value, content } = readField(text, index === 0, this.dialect);
    return { kind, key, writtenKey, value, content, number: index + 1, text };
  }

  *[Symbol.iterator](): Generator<Line> {
    for (let index = 0; index < this.count; index++) yield this.read(index);
  }
}

/** Where the value of a line starts in the file's bytes, or -1 if the scanner has not found out. */
export function valueStart({ starts, tags }: ScannedFile, index: number): number {
  const offset = (tags[index] as number) >> Tag.KindBits;
  return offset === 0 ? -1 : (starts[index] as number) + offset;
}
