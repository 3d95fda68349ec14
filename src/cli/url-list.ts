import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { MAX_URL_LENGTH } from "../base/url.js";

export interface UrlBatch {
  readonly urls: readonly string[];
  /** No URL in it needs trimming or escaping. */
  readonly isPlain: boolean;
}

/** The lines of standard input, as they arrive. */
export async function* readUrlList(): AsyncGenerator<UrlBatch> {
  let rest = "";
  let decoder: TextDecoder | undefined;
  for await (const chunk of process.stdin) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const text = rest + decoder.decode(chunk, { stream: true });
    const urls = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    // An endless line is too long whatever follows, so it need not be kept.
    rest = (urls.pop() as string).slice(0, 2 * MAX_URL_LENGTH);
    yield { urls, isPlain: /^[!#-[\]-~\r\n]*$/.test(text) };
  }
  yield { urls: [rest + (decoder?.decode() ?? "")], isPlain: false };
}
