import { decodeChunks } from "../base/chunks.js";
import { LineSplitter } from "../base/line-splitter.js";
import { MAX_URL_LENGTH } from "../base/url.js";

export interface UrlBatch {
  readonly urls: readonly string[];
  /** No URL in it needs trimming or escaping. */
  readonly isPlain: boolean;
}

/** The lines of standard input, as they arrive. */
export async function* readUrlList(): AsyncGenerator<UrlBatch> {
  const lines = new LineSplitter(2 * MAX_URL_LENGTH);
  for await (const text of decodeChunks(process.stdin)) {
    const isPlain = /^[!#-[\]-~\r\n]*$/.test(lines.unfinished + text);
    yield { urls: lines.push(text), isPlain };
  }
  yield { urls: [lines.unfinished], isPlain: false };
}
