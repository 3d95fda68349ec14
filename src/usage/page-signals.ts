import { type HeaderFields, joinedHeader } from "../base/headers.js";
import { describeDirective } from "../page/describe.js";
import type { Directive } from "../page/types.js";
import { levelOf, readReservation, TDM_RESERVATION } from "../page/vocabulary.js";
import { CARRIERS, type Preference, type Signal, type Statement } from "./statements.js";

/** By the level of a page rule. */
const PREFERENCES: readonly Preference[] = ["disallowed", "allowed"];

function reservationAt(level: number): Statement {
  return { training: PREFERENCES[level], aiInput: PREFERENCES[level] };
}

function readDirective(directive: Directive, isImage: boolean): Statement | undefined {
  const { name } = directive;
  if (name === "noai" || name === "ai-training" || (name === "noimageai" && isImage))
    return { training: PREFERENCES[levelOf(directive)] };
  if (name === "ai-grounding") return { aiInput: PREFERENCES[levelOf(directive)] };
  return name === TDM_RESERVATION ? reservationAt(levelOf(directive)) : undefined;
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
  const reservation = [
    TDM_RESERVATION,
    (value: string): Statement => reservationAt(readReservation(value)),
  ] as const;
  for (const [name, read] of [...CARRIERS, reservation]) {
    const value = joinedHeader(headers, name);
    if (value) signals.push({ statement: read(value), origin: `the ${name} header` });
  }
  return signals;
}
