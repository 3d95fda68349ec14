import { type HeaderFields, joinedHeader } from "../base/headers.js";
import { describeDirective } from "../page/describe.js";
import { TDM_RESERVATION } from "../page/meta-tags.js";
import type { Directive } from "../page/types.js";
import { CARRIERS, type Preference, type Signal, type Statement } from "./statements.js";

/** TDMRep: 1 reserves mining rights, 0 does not, and anything else is unset. */
function readReservation(text: string): Statement {
  const values = text.split(",").map((value) => value.trim());
  const preference = values.includes("1") ? "disallowed" : values.includes("0") ? "allowed" : undefined;
  return { training: preference, aiInput: preference };
}

/** Bing's `disallowextended` permits Microsoft's own products alone, so it counts as a refusal. */
function readBingValue(value: string): Preference | undefined {
  return /^allow$/i.test(value)
    ? "allowed"
    : /^disallow(?:extended)?$/i.test(value)
      ? "disallowed"
      : undefined;
}

function readDirective({ name, value = "", source }: Directive, isImage: boolean): Statement | undefined {
  if (name === "noai" || (name === "noimageai" && isImage)) return { training: "disallowed" };
  if (name === "ai-training") return { training: readBingValue(value) };
  if (name === "ai-grounding") return { aiInput: readBingValue(value) };
  return name === TDM_RESERVATION && source === "meta" ? readReservation(value) : undefined;
}

/** What a response's own rules and headers say about its use. */
export function pageSignals(directives: readonly Directive[], headers: HeaderFields | undefined): Signal[] {
  const signals: Signal[] = [];
  const isImage = headers !== undefined && /^\s*image\//i.test(joinedHeader(headers, "content-type"));
  for (const directive of directives) {
    const statement = readDirective(directive, isImage);
    if (statement) signals.push({ statement, origin: describeDirective(directive) });
  }
  if (!headers) return signals;
  for (const [name, read] of [...CARRIERS, [TDM_RESERVATION, readReservation] as const]) {
    const value = joinedHeader(headers, name);
    if (value) signals.push({ statement: read(value), origin: `the ${name} header` });
  }
  return signals;
}
