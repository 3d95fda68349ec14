import { agentName } from "../../base/agent.js";
import { invalidOption } from "../../base/errors.js";

/** How a file is read: by the RFC, as Google's open-source matcher does, or by the 1994 and 1996 texts. */
export type Mode = "rfc9309" | "google" | "legacy";

/** Everything in which the modes differ. One scanner and one matcher read these rows. */
export interface Dialect {
  /** Also names the normal form in which URLs and patterns are compared. */
  readonly mode: Mode;
  readonly maxBytes: number;
  /** The part of a line that is read: no comment, no outer blanks. */
  readonly contentOf: (line: string, isFirst: boolean) => string;
  readonly trimBlanks: (text: string) => string;
  /** Splits a line's content into key and value: groups 1 and 2, or else 3 and 4. */
  readonly field: RegExp;
  /** Captures the spellings of User-agent, Allow, Disallow, Sitemap and Crawl-delay in groups 1 to 5. */
  readonly knownKeys: RegExp;
  /** The lower-case name that the caller's agent goes by. */
  readonly nameOf: (agent: string) => string;
  /** The part of an agent line that names a crawler. Without it, the line names whatever it contains. */
  readonly agentToken: RegExp | undefined;
  /** The 1996 draft: blank lines separate records, and the first record and the first matching rule win. */
  readonly firstMatch: boolean;
  readonly wildcards: boolean;
  /** RFC 9309 §2.2.2, figure 4: after a pattern's `?`, `:` and `/` equal their escapes. */
  readonly foldsQuery: boolean;
  readonly exemptsRobotsTxt: boolean;
  /** Beyond the RFC (Google): allowing `dir/index.html` allows `dir/` too. */
  readonly indexAllowsDirectory: boolean;
}

// In both of these, the lookbehind keeps a long run of inner blanks from being read once for each of them.

function trimAscii(text: string): string {
  return text.replace(/^[\t-\r ]+|(?<![\t-\r ])[\t-\r ]+$/g, "");
}

/** Beyond the RFC: editors leave zero-width characters and NUL padding, which the author cannot see. */
function trimInvisible(text: string): string {
  const trimmed = text.trim();
  if (!/[\0\xad-\uffff]/.test(trimmed)) return trimmed;
  return trimmed.replace(/^[\s\p{Cf}\0]+|(?<![\s\p{Cf}\0])[\s\p{Cf}\0]+$/gu, "");
}

const RFC9309: Dialect = {
  mode: "rfc9309",
  maxBytes: 2_097_152,
  // RFC 9309 §2.2.3: "#" starts a comment.
  contentOf: (line) => trimInvisible(line.replace(/#.*/s, "")),
  trimBlanks: trimInvisible,
  // Beyond the RFC: a line of two words needs no colon.
  field:
    /^(?!(?:user agent|site map|crawl delay)[\p{Cf}\0]*:)([^\s\p{Cf}\0:]+)[\s\p{Cf}\0]+([^\s\p{Cf}\0:]\S*)$|^([^:]*):(.*)/isu,
  // Beyond the RFC: common misspellings are read as meant.
  knownKeys:
    /^(?:(user[- _]?agent)|(allow)|(diss?all?ow|diasllow|disallaw)|(site[- ]?map)|(crawl[- _]?delay))$/,
  nameOf: agentName,
  // Beyond the RFC (§2.2.1): real names hold digits and dots.
  agentToken: /^[\w.-]*/,
  firstMatch: false,
  wildcards: true,
  foldsQuery: true,
  exemptsRobotsTxt: true,
  indexAllowsDirectory: false,
};

const GOOGLE: Dialect = {
  mode: "google",
  maxBytes: 512_000,
  // Part of a byte order mark is skipped like a whole one, whether it was decoded before or by us.
  contentOf: (line, isFirst) =>
    trimAscii(
      (isFirst ? line.replace(/^(?:[\ufeff\ufffd]|%EF(?:%BB)?)/, "") : line)
        .slice(0, 16_663)
        .replace(/[\0#].*/s, ""),
    ),
  trimBlanks: trimAscii,
  field: /^([^:]*):(.*)|^([^ \t]+)[ \t]+([^ \t]+)$/s,
  knownKeys: /^(?:(user[- ]?agent)|(allow)|(diss?all?ow|diasllow|disallaw)|(site-?map)|(crawl-delay$))/,
  // Google's matcher compares the agent as given, but one with a version or a comment is a header.
  nameOf: (agent) => (/[/(]/.test(agent) ? agentName(agent) : agent.toLowerCase()),
  agentToken: /^[A-Za-z_-]*/,
  firstMatch: false,
  wildcards: true,
  foldsQuery: false,
  exemptsRobotsTxt: false,
  indexAllowsDirectory: true,
};

const LEGACY: Dialect = {
  ...RFC9309,
  mode: "legacy",
  nameOf: (agent) => agentName(agent, true),
  agentToken: undefined,
  firstMatch: true,
  wildcards: false,
  foldsQuery: false,
};

export function dialectOf(mode: Mode): Dialect {
  if (mode === "rfc9309") return RFC9309;
  if (mode === "google") return GOOGLE;
  return mode === "legacy" ? LEGACY : invalidOption("mode", "rfc9309, google or legacy", mode);
}
