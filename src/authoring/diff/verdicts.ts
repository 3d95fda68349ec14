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

interface Search {
  readonly urls: readonly string[];
  /** Those of the first loss and the first gain. */
  readonly brief: readonly string[];
  readonly exact: boolean;
}

/** Making a probe takes about as long as reading this many bytes of a file. */
const BYTES_PER_PROBE = 32;

/** The rules that only one side has. */
function changedShapes(old: readonly Shape[], now: readonly Shape[]): Shape[] {
  const [oldKeys, newKeys] = [new Set(old.map(({ key }) => key)), new Set(now.map(({ key }) => key))];
  return [...now.filter(({ key }) => !oldKeys.has(key)), ...old.filter(({ key }) => !newKeys.has(key))];
}

/** Finds the URLs on which two sets of rules disagree. Many agents have equal rules, so each search is made once. */
export class RuleComparer {
  readonly #meter: WorkMeter;
  readonly #givenUrls: readonly string[] | undefined;
  /** Rule sets that mean the same share one list of shapes, though they stand on other lines. */
  readonly #shapesByMeaning: Map<string, Shape[]> = new Map();
  readonly #shapes: Map<RuleSet, Shape[]> = new Map();
  readonly #searches: Map<Shape[], Map<Shape[], Search>> = new Map();
  readonly #givenExamples: Map<RuleSet, Map<RuleSet, Example[]>> = new Map();

  constructor(meter: WorkMeter, givenUrls: readonly string[] | undefined) {
    this.#meter = meter;
    this.#givenUrls = givenUrls;
  }

  /** With `isBrief`, a search gives two examples at most. */
  compare(before: RuleSet, after: RuleSet, dialect: Dialect, isBrief: boolean): Comparison {
    const confirmAll = (urls: readonly string[]): Example[] =>
      urls.flatMap((url) => this.#confirm(before, after, url) ?? []);
    const given = this.#givenUrls;
    if (given) {
      const examples = this.#givenExamples
        .getOrInsert(before, new Map())
        .getOrInsertComputed(after, () => confirmAll(given));
      return { examples, exact: true };
    }
    const { urls, brief, exact } = this.#search(before, after, dialect);
    return { examples: confirmAll(isBrief ? brief : urls), exact };
  }

  /** Asks the matcher about one URL in both files. */
  #confirm(before: RuleSet, after: RuleSet, url: string): Example | undefined {
    this.#meter.countBytes(BYTES_PER_PROBE);
    const [old, now] = [this.#meter.explain(before.matcher, url), this.#meter.explain(after.matcher, url)];
    if (old.allowed === now.allowed) return undefined;
    return {
      url,
      before: old.allowed,
      after: now.allowed,
      reason: now.reason,
      ...(now.rule && { rule: now.rule }),
      ...(old.rule && { previousRule: old.rule }),
    };
  }

  #shapesOf(ruleSet: RuleSet, dialect: Dialect): Shape[] {
    return this.#shapes.getOrInsertComputed(ruleSet, ({ rules, opensHomePage }) => {
      const shapes = shapesOf(rules, dialect);
      const keys = shapes.map(({ key }) => key);
      // Order matters only where the first match wins.
      const meaning = dialect.firstMatch ? keys : [...new Set(keys)].sort();
      return this.#shapesByMeaning.getOrInsert([dialect.mode, opensHomePage, ...meaning].join("\n"), shapes);
    });
  }

  #search(before: RuleSet, after: RuleSet, dialect: Dialect): Search {
    const [old, now] = [this.#shapesOf(before, dialect), this.#shapesOf(after, dialect)];
    if (old === now) return { urls: [], brief: [], exact: true };
    return this.#searches.getOrInsert(old, new Map()).getOrInsertComputed(now, () => {
      this.#meter.countBytes(BYTES_PER_PROBE * (old.length + now.length));
      const changed = changedShapes(old, now);
      const candidates = probes([...changed, ...now, ...old], changed, this.#meter);
      // One example is enough for each pair of deciding rules.
      const urlByCause = new Map<string, string>();
      const urlByVerdict = new Map<boolean, string>();
      let probe = candidates.next();
      for (; !probe.done && !this.#meter.isSpent; probe = candidates.next()) {
        const example = this.#confirm(before, after, probe.value);
        if (!example) continue;
        urlByVerdict.getOrInsert(example.after, example.url);
        urlByCause.getOrInsert(
          `${example.previousRule?.line} ${example.rule?.line} ${example.after}`,
          example.url,
        );
      }
      return {
        urls: [...urlByCause.values()],
        brief: [...urlByVerdict.values()],
        exact: probe.value === true,
      };
    });
  }
}
