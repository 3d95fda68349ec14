import { PrefixSet, parsePrefix } from "./prefix-set.js";

/** Google's names, then Amazon Web Services'. */
const LIST_KEYS = ["prefixes", "ipv6_prefixes"];
const PREFIX_KEYS = ["ipv4Prefix", "ipv6Prefix", "ip_prefix", "ipv4_prefix", "ipv6_prefix"];

function listedInJson(text: string): unknown[] {
  const json = JSON.parse(text);
  const entries: unknown[] = Array.isArray(json) ? json : LIST_KEYS.flatMap((key) => json[key] ?? []);
  return entries.flatMap((entry) =>
    typeof entry === "string" ? entry : PREFIX_KEYS.flatMap((key) => Object(entry)[key] ?? []),
  );
}

/** RFC 8805 §2.1.1: a prefix, then a country code that may be empty, then more of the place. */
const GEOFEED_LINE = /^([^,\s]+) *, *(?:[a-z]{2} *)?(?:,|$)/i;

function listedInText(text: string): unknown[] {
  const lines = text
    .replace(/#.*/g, "")
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  const words = lines
    .filter((line) => !/^ip_prefix *,/i.test(line))
    .flatMap((line) => {
      const all = line.split(/[\s,]+/).filter(Boolean);
      return all.every(parsePrefix) ? all : (GEOFEED_LINE.exec(line)?.[1] ?? all);
    });
  // An error message may well hold an address.
  return words.every(parsePrefix) ? words : [];
}

function listedPrefixes(text: string): unknown[] {
  if (/^[[{]/.test(text)) return listedInJson(text);
  if (!text.startsWith("<")) return listedInText(text);
  // Amazon embeds the common JSON format in a page.
  const pairs = text.replaceAll("&quot;", '"').matchAll(/"(\w{9,11})" ?: ?"([^"]{1,50})"/g);
  return Array.from(pairs).flatMap(([, key = "", prefix]) => (PREFIX_KEYS.includes(key) ? prefix : []));
}

/** Reads the common JSON format, a JSON list, a geofeed, or prefixes as plain text. Throws if it has none. */
export function parseRangeFile(text: string): PrefixSet {
  const intervals = listedPrefixes(text.trim())
    .map(parsePrefix)
    .filter((interval) => interval !== undefined);
  if (intervals.length === 0) throw new Error("it lists no prefixes");
  return new PrefixSet(intervals);
}
