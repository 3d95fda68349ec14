import { plainPathStart } from "../base/plain-url.js";
import { detach, printable } from "../base/text.js";
import { parseUrl } from "../base/url.js";
import { MAX_FILE_ENTRIES } from "./limits.js";
import { UnreadableSitemap } from "./problems.js";
import type { SitemapEntry, SitemapProblemCode } from "./types.js";

/** A tag, a second address on a new line, or U+FFFD, which stands for bytes that were not UTF-8. */
const NOT_ONE_ADDRESS = /<\/?[a-z][\w:]*\s?\/?>|https?:\/\/(?<=\S\s*[\n\r]\s*https?:\/\/)|\ufffd/i;
/** Holds a URL, or starts with what looks like a path or a host. A title, `null` or `mailto:` is no page that could be lost. */
const MAY_BE_PAGE = /^(?!(?:mailto|tel|javascript|ftp|data):|<[!/]?[a-z-])\S*[./]\S|https?:\/\//i;

/** A reader for one format. It is given the file's text piece by piece. */
export interface FormatReader {
  write(text: string): void;
  /** Called only if the whole file has arrived. */
  end(): void;
}

/** What has been read from one file and not yet handed over. */
export class Findings {
  entries: SitemapEntry[] = [];
  problems: [code: SitemapProblemCode, message: string, isLoss?: boolean][] = [];
  /** The file's address. */
  readonly base: string | undefined;
  #count = 0;

  constructor(base: string | undefined) {
    this.base = base;
  }

  /** Call for each entry of the file, usable or not. */
  count(): void {
    if (++this.#count > MAX_FILE_ENTRIES)
      throw new UnreadableSitemap("too-many-entries", `the file has more than ${MAX_FILE_ENTRIES} entries`);
  }

  /** An absolute HTTP(S) URL, as written if it is one already. Only a feed's links may be relative to its folder. */
  toUrl(written: string, isFeed = false, base: string | undefined = this.base): string | undefined {
    if (plainPathStart(written) > 0) return detach(written);
    if (NOT_ONE_ADDRESS.test(written)) return undefined;
    // A long URL may be wrapped over several lines.
    const text = written
      .split(/[\t\n\r]/)
      .map((part) => part.trim())
      .join("")
      .replace(/^\p{Cf}+|[\u200b\u200e\u200f]$/gu, "");
    if (/^https?:\/\//i.test(text)) return parseUrl(text) && detach(text);
    const url = text && (isFeed || text[0] === "/") ? parseUrl(text, base) : undefined;
    return url?.protocol === "ftp:" ? undefined : url?.href;
  }

  reportInvalidUrl(written: string): void {
    const text = written.trim();
    const message = `"${printable(text)}" is not one absolute HTTP(S) URL in UTF-8`;
    this.problems.push(["invalid-url", message, MAY_BE_PAGE.test(text)]);
  }
}
