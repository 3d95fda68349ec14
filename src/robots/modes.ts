import { agentName } from "../base/agent.js";
import { invalidOption } from "../base/errors.js";
import { parsedPath, writtenPath } from "../base/url.js";
import { googlePattern, legacyPath, rfcPath, rfcPattern } from "./normal-form.js";
import type { Mode } from "./types.js";

/** Everything in which the modes differ. One scanner and one matcher read these rows. */
export interface Dialect {
  readonly maxBytes: number;
  /** The part of a line that is read: no comment, no outer blanks. */
  readonly contentOf: (line: string, isFirst: boolean) => string;
  readonly trimBlanks: (text: string) => string;
  /** Splits a line's content into key and value. */
  readonly field: RegExp;
  /** Captures an agent, allow, disallow or sitemap key in groups 1 to 4. */
  readonly knownKeys: RegExp;
  /** The lower-case name that the caller's agent goes by. */
  readonly nameOf: (agent: string) => string;
  /** The part of an agent line that names a crawler. Without it, the line names whatever it contains. */
  readonly agentToken: RegExp | undefined;
  /** A URL's path and query in normal form, or `undefined` if it is no URL. */
  readonly pathOf: (url: string) => string | undefined;
  readonly patternOf: (written: string) => string;
  /** The 1996 draft: blank lines separate records, and the first record and the first matching rule win. */
  readonly firstMatch: boolean;
  readonly wildcards: boolean;
  /** RFC 9309 §2.2.2, figure 4: after a pattern's `?`, `:` and `/` equal their escapes. */
  readonly foldsQuery: boolean;
  readonly exemptsRobotsTxt: boolean;
  /** Beyond the RFC (Google): allowing `dir/index.html` allows `dir/` too. */
  readonly indexAllowsDirectory: boolean;
}

function trimAscii(text: string): string {
  // The lookbehind keeps a long run of inner blanks from being read once for each of them.
  return text.replace(/^[\t-\r ]+|(?<![\t-\r ])[\t-\r ]+$/g, "");
}

const RFC9309: Dialect = {
  maxBytes: 2_097_152,
  // RFC 9309 §2.2.3: "#" starts a comment.
  contentOf: (line) => line.replace(/#.*/s, "").trim(),
  trimBlanks: (text) => text.trim(),
  // Beyond the RFC: a line of two words needs no colon.
  field: /^(?!user agent:)([^\s:]+)\s+([^\s:]\S*)$|^([^:]*):(.*)/is,
  // Beyond the RFC: common misspellings are read as meant.
  knownKeys: /^(?:(user[- _]?agent)|(allow)|(diss?all?ow|diasllow|disallaw)|(site-?map))$/,
  nameOf: agentName,
  // Beyond the RFC (§2.2.1): real names hold digits and dots.
  agentToken: /^[\w.-]*/,
  pathOf: (url) => parsedPath(url, rfcPath),
  patternOf: rfcPattern,
  firstMatch: false,
  wildcards: true,
  foldsQuery: true,
  exemptsRobotsTxt: true,
  indexAllowsDirectory: false,
};

const GOOGLE: Dialect = {
  maxBytes: 512_000,
  contentOf: (line, isFirst) =>
    trimAscii(
      (isFirst ? line.replace(/^[\ufeff\ufffd]/, "") : line).slice(0, 16_663).replace(/[\0#].*/s, ""),
    ),
  trimBlanks: trimAscii,
  field: /^([^:]*):(.*)|^([^ \t]+)[ \t]+([^ \t]+)$/s,
  knownKeys: /^(?:(user[- ]?agent)|(allow)|(diss?all?ow|diasllow|disallaw)|(site-?map))/,
  nameOf: (agent) => (/[/(]/.test(agent) ? agentName(agent) : agent.toLowerCase()),
  agentToken: /^[A-Za-z_-]*/,
  pathOf: writtenPath,
  patternOf: googlePattern,
  firstMatch: false,
  wildcards: true,
  foldsQuery: false,
  exemptsRobotsTxt: false,
  indexAllowsDirectory: true,
};

const LEGACY: Dialect = /* @__PURE__ */ ((): Dialect => ({
  ...RFC9309,
  nameOf: (agent) => agentName(agent, true),
  agentToken: undefined,
  pathOf: (url) => parsedPath(url, legacyPath),
  patternOf: legacyPath,
  firstMatch: true,
  wildcards: false,
  foldsQuery: false,
}))();

export function dialectOf(mode: Mode): Dialect {
  if (mode === "rfc9309") return RFC9309;
  if (mode === "google") return GOOGLE;
  return mode === "legacy" ? LEGACY : invalidOption("mode", "rfc9309, google or legacy", mode);
}
