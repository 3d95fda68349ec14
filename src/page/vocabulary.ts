import { parseDate } from "../base/dates.js";
import type { Directive, ImagePreview, PageDirectives } from "./types.js";

type Draft = { -readonly [Field in keyof PageDirectives]: PageDirectives[Field] };
type Permission = "index" | "follow" | "archive" | "snippet" | "imageIndex" | "translate";

export const TDM_RESERVATION = "tdm-reservation";
const PREVIEWS: readonly ImagePreview[] = ["none", "standard", "large"];

/** The rules without a value. Those that forbid nothing are defaults, obsolete, or usage signals for `decide`. */
const FLAGS: ReadonlyMap<string, readonly Permission[]> = /* @__PURE__ */ new Map<
  string,
  readonly Permission[]
>([
  ["all", []],
  ["index", []],
  ["follow", []],
  ["archive", []],
  ["none", ["index", "follow"]],
  ["noindex", ["index"]],
  ["nofollow", ["follow"]],
  ["noarchive", ["archive"]],
  ["nocache", ["archive"]],
  ["nosnippet", ["snippet"]],
  ["noimageindex", ["imageIndex"]],
  ["notranslate", ["translate"]],
  ["indexifembedded", []],
  ["nositelinkssearchbox", []],
  ["noyaca", []],
  ["noodp", []],
  ["noydir", []],
  ["noai", []],
  ["noimageai", []],
]);

/** -1 means no limit, so like any other non-number it sets none. */
function readCount(value: string): number {
  return /^\+?\d{1,15}$/.test(value) ? Number(value) : Infinity;
}

/** Bing's `disallowextended` permits Microsoft's own products alone, so it counts as a refusal. */
function readPermission(value: string): number {
  return /^disallow(?:extended)?$/i.test(value) ? 0 : /^allow$/i.test(value) ? 1 : Infinity;
}

/** TDMRep: 1 reserves mining rights, 0 does not, and anything else is unset. */
export function readReservation(text: string): number {
  return /(?:^|,)\s*1\s*(?:,|$)/.test(text) ? 0 : /(?:^|,)\s*0\s*(?:,|$)/.test(text) ? 1 : Infinity;
}

/** The rules with a value, each with a reader that gives a lower number the stricter the value is. */
const LIMITS: ReadonlyMap<string, (value: string) => number> = /* @__PURE__ */ new Map([
  ["max-snippet", readCount],
  ["max-video-preview", readCount],
  ["max-image-preview", (value) => PREVIEWS.indexOf(value.toLowerCase() as ImagePreview) + 1 || Infinity],
  ["unavailable_after", (value) => parseDate(value)?.getTime() ?? Infinity],
  ["ai-training", readPermission],
  ["ai-grounding", readPermission],
]);

export function isKnownRule(name: string): boolean {
  return FLAGS.has(name) || LIMITS.has(name);
}

export function takesValue(name: string): boolean {
  return LIMITS.has(name);
}

export function forbids(name: string, permission: Permission): boolean {
  return FLAGS.get(name)?.includes(permission) === true;
}

/** Of two rules with one name, the lower level is the stricter. `Infinity` for a rule that says nothing. */
export function levelOf({ name, value = "", source }: Directive): number {
  if (name === TDM_RESERVATION && source === "meta") return readReservation(value);
  return FLAGS.has(name) ? 0 : (LIMITS.get(name)?.(value) ?? Infinity);
}

/** Adds the rules up. None of them lifts another, so their order does not matter. */
export function combine(directives: readonly Directive[]): Draft {
  const page: Draft = {
    index: true,
    follow: true,
    archive: true,
    snippet: true,
    imageIndex: true,
    translate: true,
    indexIfEmbedded: false,
    directives,
  };
  let limits: Map<string, number> | undefined;
  for (const directive of directives) {
    const { name } = directive;
    for (const permission of FLAGS.get(name) ?? []) page[permission] = false;
    if (name === "indexifembedded") page.indexIfEmbedded = true;
    const level = LIMITS.has(name) ? levelOf(directive) : Infinity;
    if (level >= (limits?.get(name) ?? Infinity)) continue;
    limits = (limits ?? new Map()).set(name, level);
    if (name === "max-snippet") page.maxSnippet = level;
    if (name === "max-video-preview") page.maxVideoPreview = level;
    if (name === "max-image-preview") page.maxImagePreview = PREVIEWS[level - 1] as ImagePreview;
    if (name === "unavailable_after") page.unavailableAfter = new Date(level);
  }
  if (page.maxSnippet === 0) page.snippet = false;
  return page;
}
