import type { Directive, PageDirectives } from "./types.js";
import { combine, levelOf } from "./vocabulary.js";

/** Real pages have a handful, but a few kilobytes of gzip can hold millions. */
const MAX_DIRECTIVES = 1000;

/** Collects a page's rules in bounded memory. Past the cap it keeps the strictest of each known rule. */
export class DirectiveList {
  readonly #kept: Directive[];
  #strictest: Map<string, readonly [level: number, directive: Directive]> | undefined;
  #pastCap: number;
  truncated: boolean;

  constructor(earlier?: PageDirectives) {
    this.#kept = earlier ? [...earlier.directives] : [];
    this.#pastCap = earlier?.omittedDirectives ?? 0;
    this.truncated = earlier?.truncated === true;
  }

  add(directive: Directive): void {
    if (this.#kept.length < MAX_DIRECTIVES) this.#kept.push(directive);
    else {
      this.#pastCap++;
      this.#strictest ??= new Map();
      const level = levelOf(directive);
      if (level < (this.#strictest.get(directive.name)?.[0] ?? Infinity))
        this.#strictest.set(directive.name, [level, directive]);
    }
  }

  toPage(): PageDirectives {
    const late = this.#strictest ? Array.from(this.#strictest.values(), ([, directive]) => directive) : [];
    const page = combine(late.length > 0 ? this.#kept.concat(late) : this.#kept);
    if (this.#pastCap > late.length) page.omittedDirectives = this.#pastCap - late.length;
    if (this.truncated) page.truncated = true;
    return page;
  }
}
