// docs/matching.md, written the slow and obvious way. It shares no code with the product.

import { isUtf8 } from "node:buffer";

const KEYS = {
  agent: ["user-agent", "useragent", "user agent", "user_agent"],
  allow: ["allow"],
  disallow: ["disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"],
};
const UNRESERVED = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
const DELIMITERS = "/?&=;+,:@!()";

const escapeByte = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;

function kindOf(key, mode) {
  const fits = (name) => (mode === "google" ? name !== "user_agent" && key.startsWith(name) : key === name);
  return Object.keys(KEYS).find((kind) => KEYS[kind].some(fits));
}

function readLine(raw, mode) {
  const trim = (text) =>
    mode === "google"
      ? text.replace(/^[ \t\v\f]+|[ \t\v\f]+$/g, "")
      : text.replace(/^[\s\p{Cf}\0]+|[\s\p{Cf}\0]+$/gu, "");
  const line = trim((mode === "google" ? raw.slice(0, 16663).split("\0")[0] : raw).split("#")[0]);
  const readings = [];
  if (line.includes(":"))
    readings.push([line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1)]);
  // An invisible character ends the key, but is part of a value that it stands in.
  const [, first, rest] = /^([^\s\p{Cf}\0]+)[\s\p{Cf}\0]+(.*)$/su.exec(line) ?? [];
  const words = mode === "google" ? line.split(/[ \t]+/) : first ? [first, ...rest.split(/\s+/)] : [];
  if (words.length === 2 && !(mode === "google" && line.includes(":"))) readings.push(words);
  for (const [key, value] of readings) {
    const kind = kindOf(trim(key).toLowerCase(), mode);
    if (kind) return { kind, value: trim(value) };
  }
  return { kind: trim(raw) === "" ? "blank" : "other" };
}

function readGroups(text, mode) {
  const groups = [];
  let open = false;
  const lines = (mode === "google" ? text.replace(/^[\ufeff\ufffd]/, "") : text).split(/\r\n|\r|\n/);
  for (const [index, raw] of lines.entries()) {
    const { kind, value } = readLine(raw, mode);
    if (kind === "agent") {
      if (!open) groups.push({ agents: [], rules: [] });
      groups.at(-1).agents.push(value);
      open = true;
    } else if (kind === "allow" || kind === "disallow") {
      groups.at(-1)?.rules.push({ type: kind, pattern: value, line: index + 1 });
      open = false;
    } else if (kind === "blank" && mode === "legacy") open = false;
  }
  return groups;
}

function select(groups, token, mode) {
  const isStar = (value) => (mode === "google" ? /^\*([ \t\v\f]|$)/ : /^\*([\s\p{Cf}\0]|$)/u).test(value);
  const names = (value) => {
    if (isStar(value)) return false;
    if (mode === "legacy") return value.toLowerCase().includes(token.toLowerCase());
    return (
      value.match(mode === "google" ? /^[A-Za-z_-]*/ : /^[A-Za-z0-9_.-]*/)[0].toLowerCase() ===
      token.toLowerCase()
    );
  };
  let chosen = groups.filter((group) => group.agents.some(names));
  if (chosen.length === 0) chosen = groups.filter((group) => group.agents.some(isStar));
  return (mode === "legacy" ? chosen.slice(0, 1) : chosen).flatMap((group) => group.rules);
}

export function naiveNormalForm(text, mode) {
  const bytes = new TextEncoder().encode(text);
  let result = "";
  for (let at = 0; at < bytes.length; at++) {
    const hex = String.fromCharCode(bytes[at + 1], bytes[at + 2]);
    const escaped = bytes[at] === 37 && /^[0-9a-fA-F]{2}$/.test(hex);
    const byte = escaped ? Number.parseInt(hex, 16) : bytes[at];
    const character = String.fromCharCode(byte);
    if (escaped) at += 2;
    let bare = UNRESERVED.includes(character) || (!escaped && DELIMITERS.includes(character));
    if (mode === "google") bare = !escaped && byte < 128;
    if (mode === "legacy") bare ||= `${DELIMITERS}*$`.includes(character) && character !== "/";
    result += bare ? character : escapeByte(byte);
  }
  return result;
}

function isValid(url) {
  try {
    return Boolean(new URL(url));
  } catch {
    return false;
  }
}

export function naivePath(url, mode) {
  if (mode === "google") {
    const rest = url
      .split("#")[0]
      .replace(/^\/\//, "")
      .replace(/^[^/?;]*:\/\//, "");
    const start = rest.search(/[/?;]/);
    return start < 0 ? "/" : rest[start] === "/" ? rest.slice(start) : `/${rest.slice(start)}`;
  }
  const absolute = url.startsWith("/") ? `http://host${url}` : url;
  if (!isValid(absolute)) return undefined;
  const parsed = new URL(absolute);
  if (!["http:", "https:", "ftp:"].includes(parsed.protocol)) return undefined;
  parsed.hash = "";
  return naiveNormalForm(parsed.pathname + (parsed.search || (parsed.href.endsWith("?") ? "?" : "")), mode);
}

/** The pattern as a regular expression, with its length in normal form. */
function compile(pattern, mode) {
  const anchored = mode !== "legacy" && pattern.endsWith("$");
  const pieces = mode === "legacy" ? [pattern] : (anchored ? pattern.slice(0, -1) : pattern).split("*");
  let inQuery = false;
  let length = pieces.length - 1 + (anchored ? 1 : 0);
  const sources = pieces.map((piece, place) => {
    const mayEndInEscape = mode === "rfc9309" && !(anchored && place === pieces.length - 1);
    const opening = (mayEndInEscape && /%[0-9a-f]?$/i.exec(piece)?.[0]) || "";
    length += opening.length;
    const whole = naiveNormalForm(piece.slice(0, piece.length - opening.length), mode);
    return (
      whole.replace(/%2F|%3A|./gs, (unit) => {
        const folded =
          inQuery && { "/": "(?:/|%2F)", "%2F": "(?:/|%2F)", ":": "(?::|%3A)", "%3A": "(?::|%3A)" }[unit];
        if (unit === "?" && mode === "rfc9309") inQuery = true;
        length += folded ? 3 : unit.length;
        return folded || unit.replace(/\W/g, "\\$&");
      }) + opening.toUpperCase()
    );
  });
  return { regex: new RegExp(`^${sources.join(".*")}${anchored ? "$" : ""}`, "s"), length };
}

export function naiveExplain(text, token, url, mode) {
  const asGiven = explainOneReading(text, token, url, mode);
  if (mode === "google" || !url.startsWith("//") || !isValid(`http:${url}`) || !asGiven.allowed)
    return asGiven;
  const asLink = explainOneReading(text, token, `http:${url}`, mode);
  return asLink.allowed ? asGiven : asLink;
}

function explainOneReading(text, token, url, mode) {
  const path = naivePath(url, mode);
  if (path === undefined) return { allowed: false };
  if (mode !== "google" && path === "/robots.txt") return { allowed: true };
  const matches = [];
  for (const rule of select(readGroups(text, mode), token, mode)) {
    if (!/^[/*]/.test(rule.pattern)) continue;
    const patterns = [rule.pattern];
    if (mode === "google" && rule.type === "allow" && /\/index\.htm[^/]*$/.test(rule.pattern)) {
      patterns.push(rule.pattern.replace(/[^/]*$/, "$$"));
    }
    for (const { regex, length } of patterns.map((pattern) => compile(pattern, mode))) {
      if (regex.test(path)) matches.push({ rule, score: length * 2 + (rule.type === "allow" ? 1 : 0) });
    }
  }
  if (mode !== "legacy") matches.sort((a, b) => b.score - a.score);
  const rule = matches[0]?.rule;
  return { allowed: rule?.type !== "disallow", rule };
}

/** Bytes as text, with each byte that is not part of a UTF-8 character escaped. */
export function naiveDecode(bytes) {
  if (isUtf8(bytes)) return bytes.toString();
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const length = [1, 2, 3, 4].find((count) => isUtf8(bytes.subarray(at, at + count)));
    text += length ? bytes.toString("utf8", at, at + length) : escapeByte(bytes[at]);
    at += length ?? 1;
  }
  return text;
}
