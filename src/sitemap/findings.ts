import { plainPathStart } from "../base/plain-url.js";
import { detach, printable } from "../base/text.js";
import { parseUrl } from "../base/url.js";
import { MAX_FILE_ENTRIES } from "./limits.js";
import { UnreadableSitemap } from "./problems.js";
import type { SitemapEntry, SitemapProblemCode } from "./types.js";

/** A reader for one format. It is given the file's text piece by piece. */
export interface FormatReader {
  write(text: string): void;
  /** Called only if the whole file has arrived. */
  end(): void;
}

/** What has been read from one file and not yet handed over. */
export class Findings {
  entries: SitemapEntry[] = [];
  problems: [code: SitemapProblemCode, message: string][] = [];
  readonly #base: string | undefined;
  #count = 0;

  constructor(base: string | undefined) {
    this.#base = base;
  }

  /** Call for each entry of the file, usable or not. */
  count(): void {
    if (++this.#count > MAX_FILE_ENTRIES)
      throw new UnreadableSitemap("too-many-entries", `the file has more than ${MAX_FILE_ENTRIES} entries`);
  }

  /** An absolute HTTP(S) URL, as written if it is one already. Only a feed's links may be relative to its folder. */
  toUrl(written: string, isFeed = false): string | undefined {
    if (plainPathStart(written) > 0) return detach(written);
    // A long URL may be wrapped over several lines.
    const text = written
      .split(/[\t\n\r]/)
      .map((part) => part.trim())
      .join("");
    // U+FFFD stands for bytes that were not UTF-8, so the address is not the one that was meant.
    if (text.includes("\ufffd")) return undefined;
    if (/^https?:\/\//i.test(text)) return parseUrl(text) && detach(text);
    const url = text && (isFeed || text[0] === "/") ? parseUrl(text, this.#base) : undefined;
    return url?.protocol === "ftp:" ? undefined : url?.href;
  }

  reportInvalidUrl(written: string): void {
    this.problems.push([
      "invalid-url",
      `"${printable(written.trim())}" is not an absolute HTTP(S) URL in UTF-8`,
    ]);
  }
}
