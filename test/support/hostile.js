export const MIB = 1024 * 1024;

/** Lines made by `line(n)`, up to `size` characters. */
export function fill(size, line, head = "User-agent: *\n") {
  const lines = [head];
  for (let n = 0, length = head.length; ; n++) {
    const next = `${line(n)}\n`;
    length += next.length;
    if (length > size) return lines.join("");
    lines.push(next);
  }
}

export const LONG_PATH = `/${"a".repeat(16_383)}`;

/** Files meant to make a matcher backtrack or rescan `LONG_PATH`. */
export const WILDCARD_FILES = {
  "/*a*a*…*b": (size) => fill(size, (n) => `Disallow: /${"*a".repeat(20 + (n % 400))}*b`),
  "/*aa<n>b": (size) => fill(size, (n) => `Disallow: /*aa${n}b`),
  "/*a…ab, long pieces": (size) => fill(size, (n) => `Disallow: /*${"a".repeat(1 + n)}b`),
  "/a…a*b": (size) => fill(size, (n) => `Disallow: /${"a".repeat(n)}*b`),
  "/*a*aa*a…, all distinct": (size) =>
    fill(size, (n) => `Disallow: /${n.toString(2).replace(/./g, (bit) => (bit === "1" ? "*a" : "*aa"))}*b`),
  "/*<n>$": (size) => fill(size, (n) => `Allow:/*${n.toString(36)}$`),
  "/*é<n>, escaped": (size) => fill(size, (n) => `disallow : /*é${n}`),
  "one rule of a million wildcards": (size) => `User-agent: *\nDisallow: /${"*a".repeat(size / 2 - 20)}b\n`,
};

/** Every rule has 18 wildcards, and `SHORT_PATH` gets through most of them. */
export const manyWildcards = (size) =>
  fill(
    size,
    (n) =>
      `Disallow: /${(n + 2 ** 18)
        .toString(2)
        .slice(1)
        .replace(/./g, (bit) => (bit === "1" ? "*a" : "*b"))}`,
  );
export const SHORT_PATH = `/${"ab".repeat(40)}`;

/** Files meant to make a parser take more than linear time or memory. */
export const BULKY_FILES = {
  "agents that share rules": (size) =>
    fill(size / 2, (n) => `User-agent: ${n % 2 ? "examplebot" : `bot${n}`}`, "") +
    fill(size / 2, (n) => `Disallow: /${n}`, ""),
  "one line": (size) => `User-agent: *\nDisallow: /${"x".repeat(size - 30)}\n`,
  "one line of blanks": (size) => `User-agent: *\nDisallow${" ".repeat(size - 30)}/ x y\n`,
  "empty lines": (size) => `User-agent: *${"\n".repeat(size - 30)}Disallow: /\n`,
  "groups to merge": (size) => fill(size, (n) => `User-agent: *\nCrawl-delay: ${n}\nDisallow: /${n}`),
};
