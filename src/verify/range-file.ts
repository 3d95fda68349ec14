import { PrefixSet, parsePrefix } from "./prefix-set.js";

function listedPrefixes(text: string): unknown[] {
  if (/^[[{]/.test(text)) {
    const json = JSON.parse(text);
    const entries: unknown[] = Array.isArray(json) ? json : (json.prefixes ?? []);
    return entries.flatMap((entry) =>
      typeof entry === "string"
        ? entry
        : [Object(entry).ipv4Prefix, Object(entry).ipv6Prefix].filter(Boolean),
    );
  }
  // Amazon embeds the common JSON format in a page.
  if (text.startsWith("<")) {
    return Array.from(
      text.replaceAll("&quot;", '"').matchAll(/"ipv[46]Prefix" ?: ?"([^"]{1,50})"/g),
      (match) => match[1],
    );
  }
  const words = text
    .replace(/#.*/g, "")
    .split(/[\s,]+/)
    .filter(Boolean);
  // An error message may well hold an address.
  return words.every(parsePrefix) ? words : [];
}

/** Reads the common JSON format, a JSON list, or prefixes as plain text. Throws if it has none. */
export function parseRangeFile(text: string): PrefixSet {
  const intervals = listedPrefixes(text.trim())
    .map(parsePrefix)
    .filter((interval) => interval !== undefined);
  if (intervals.length === 0) throw new Error("it lists no prefixes");
  return new PrefixSet(intervals);
}
