import { parseDictionary, Token } from "structured-headers";

export type Purpose = "training" | "aiInput" | "search";
export type Preference = "allowed" | "disallowed";

/** What a site says about each use of its content. `undefined`: it does not say. */
export type Usage = Record<Purpose, Preference | undefined>;
export type Statement = Partial<Usage>;

/** A statement, and where it was made. */
export interface Signal {
  readonly statement: Statement;
  readonly origin: string;
}

export const PURPOSES: readonly Purpose[] = ["training", "aiInput", "search"];

// Labels in the order of PURPOSES.
export const SIGNAL_LABELS = ["ai-train", "ai-input", "search"];
export const USAGE_LABELS = ["train-ai", "ai-use", "search"];

/** Cloudflare's Content-Signal has no formal grammar, so it is read generously; a `no` wins. */
function readContentSignal(text: string): Statement {
  const statement: Statement = {};
  for (const [, label = "", answer] of text
    .toLowerCase()
    .matchAll(/(?:^|[\s,;])([\w-]+)\s*=\s*(yes|no)(?![^\s,;])/g)) {
    const purpose = PURPOSES[SIGNAL_LABELS.indexOf(label)];
    if (purpose && statement[purpose] !== "disallowed")
      statement[purpose] = answer === "no" ? "disallowed" : "allowed";
  }
  return statement;
}

/** draft-ietf-aipref-vocab-08: an RFC 9651 dictionary. One that fails to parse says nothing. */
function readContentUsage(text: string): Statement {
  const statement: Statement = {};
  try {
    for (const [label, [value]] of parseDictionary(text.trim())) {
      const purpose = PURPOSES[USAGE_LABELS.indexOf(label)];
      const token = value instanceof Token ? value.toString() : "";
      if (purpose && (token === "y" || token === "n"))
        statement[purpose] = token === "n" ? "disallowed" : "allowed";
    }
  } catch {}
  return statement;
}

/** The two fields that occur both in robots.txt and as headers. */
export const CARRIERS: readonly (readonly [key: string, read: (text: string) => Statement])[] = [
  ["content-signal", readContentSignal],
  ["content-usage", readContentUsage],
];
