import type { Dialect } from "../../robots/syntax/modes.js";
import type { WorkMeter } from "../work-meter.js";
import { probes, type Shape, shapesOf } from "./probes.js";
import type { RuleSet } from "./reading.js";
import type { VerdictChange } from "./types.js";

export type Example = Omit<VerdictChange, "agent">;

export interface Comparison {
  readonly examples: readonly Example[];
  readonly exact: boolean;
}

const knownShapes = new WeakMap<RuleSet, Shape[]>();

/** Asks the matcher about one URL in both files. */
export function confirm(before: RuleSet, after: RuleSet, url: string, meter: WorkMeter): Example | undefined {
  const [old, now] = [meter.explain(before.matcher, url), meter.explain(after.matcher, url)];
  if (old.allowed === now.allowed) return undefined;
  return {
    url,
    before: old.allowed,
    after: now.allowed,
    ...(now.rule && { rule: now.rule }),
    ...(old.rule && { previousRule: old.rule }),
  };
}

/** The rules that only one side has. Where order matters, any difference may change what each rule does. */
function changedShapes(old: readonly Shape[], now: readonly Shape[], { firstMatch }: Dialect): Shape[] {
  if (firstMatch) {
    const isSame = old.length === now.length && old.every(({ key }, place) => key === now[place]?.key);
    return isSame ? [] : [...now, ...old];
  }
  const [oldKeys, newKeys] = [new Set(old.map(({ key }) => key)), new Set(now.map(({ key }) => key))];
  return [...now.filter(({ key }) => !oldKeys.has(key)), ...old.filter(({ key }) => !newKeys.has(key))];
}

/** Example URLs on which two sets of rules disagree. */
export function compareRules(
  before: RuleSet,
  after: RuleSet,
  dialect: Dialect,
  meter: WorkMeter,
): Comparison {
  const [old = [], now = []] = [before, after].map((ruleSet) =>
    knownShapes.getOrInsertComputed(ruleSet, ({ rules }) => shapesOf(rules, dialect)),
  );
  meter.countBytes(8 * (old.length + now.length));
  const changed = changedShapes(old, now, dialect);
  const examples: Example[] = [];
  if (changed.length === 0) return { examples, exact: true };
  const search = probes([...changed, ...now, ...old], changed, meter);
  const shown = new Set<string>();
  while (!meter.isSpent) {
    const probe = search.next();
    if (probe.done) return { examples, exact: probe.value };
    const example = confirm(before, after, probe.value, meter);
    if (!example) continue;
    // One example is enough for each pair of deciding rules.
    const cause = `${example.previousRule?.line} ${example.rule?.line} ${example.after}`;
    if (!shown.has(cause)) examples.push(example);
    shown.add(cause);
  }
  return { examples, exact: false };
}
