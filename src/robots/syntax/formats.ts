/** The format of a file that holds its rules in some other way than as text. UTF-16 here lacks its byte order mark. */
export function foreignFormat(text: string): "gzip" | "zip" | "RTF" | "UTF-16" | undefined {
  // RFC 1952 §2.3.1: gzip starts with 1F 8B, and the second byte is not UTF-8.
  if (/^\x1f(?:[\x8b\ufffd]|%8B)/.test(text)) return "gzip";
  if (text.startsWith("PK\x03\x04")) return "zip";
  if (text.startsWith("{\\rtf")) return "RTF";
  return text.includes("\0") && /\0[a-z]\0[a-z]\0[a-z]\0/i.test(text) ? "UTF-16" : undefined;
}
