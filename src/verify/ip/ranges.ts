import { invalidOption } from "../../base/errors.js";
import { parseUrl } from "../../base/url.js";
import { MAX_REDIRECTS } from "../../http/redirects.js";
import { finding } from "../findings.js";
import { PublishedFiles } from "../published-files.js";
import type { Settings } from "../settings.js";
import type { AddressCheck } from "../types.js";
import { invalidAddress, parseAddress } from "./address.js";
import { PrefixSet, parsePrefix } from "./prefix-set.js";
import { parseRangeFile } from "./range-file.js";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
/** Addresses change hands, so a list that cannot be refreshed does not vouch for them for good. */
const MAX_STALE_MS = 30 * 24 * 60 * 60 * 1000;

interface Ranges {
  readonly listed: PrefixSet;
  readonly files: readonly string[];
}

const compiled = new WeakMap<readonly string[], Ranges>();

/** Splits a `ranges` list into prefixes and files. Throws for an entry that is neither. */
export function compileRanges(name: string, ranges: readonly string[]): Ranges {
  let result = compiled.get(ranges);
  if (!result) {
    const wrong = (value: unknown): never => invalidOption(name, "a list of CIDR prefixes or URLs", value);
    if (!Array.isArray(ranges)) wrong(ranges);
    const isFile = (entry: string): boolean => /^https?:/.test(entry) && parseUrl(entry) !== undefined;
    const prefixes = ranges
      .filter((entry) => !isFile(entry))
      .map((entry) => parsePrefix(entry) ?? wrong(entry));
    result = { listed: new PrefixSet(prefixes), files: ranges.filter(isFile) };
    compiled.set(ranges, result);
  }
  return result;
}

/** Checks addresses against a crawler's published prefixes, which it fetches and caches. */
export function rangeCheck(settings: Settings): AddressCheck {
  const lists = new PublishedFiles(settings, {
    maxBytes: MAX_FILE_BYTES,
    maxRedirects: MAX_REDIRECTS,
    maxStaleMs: MAX_STALE_MS,
    parse: parseRangeFile,
  });
  return async (ip, { ranges }) => {
    if (!ranges?.length) return finding("not-applicable", "no-method", "no IP ranges are published");
    const { listed, files } = compileRanges("ranges", ranges);
    const address = parseAddress(ip);
    if (!address) return invalidAddress(ip);
    if (listed.has(address)) return finding("pass", "confirmed", `${ip} is in the listed ranges`);
    let doubt: string | undefined;
    for (const url of files) {
      const { value, failure } = lists.cached(url) ?? (await lists.load(url));
      if (value?.has(address)) return finding("pass", "confirmed", `${ip} is in ${url}`);
      doubt ??= failure;
    }
    return doubt
      ? finding("inconclusive", "lookup-failed", doubt)
      : finding("fail", "outside-ranges", `${ip} is outside the published ranges`);
  };
}
