import { parseDate } from "../base/dates.js";
import type { Directive, ImagePreview, PageDirectives } from "./types.js";

type Draft = { -readonly [Field in keyof PageDirectives]: PageDirectives[Field] };
type Permission = "index" | "follow" | "archive" | "snippet" | "imageIndex" | "translate";

interface Entry {
  readonly forbids?: readonly Permission[];
  readonly takesValue?: true;
  readonly apply?: (page: Draft, value: string) => void;
}

const PREVIEWS: readonly ImagePreview[] = ["none", "standard", "large"];

/** -1 means no limit, so like any other non-number it changes nothing. */
function lowerLimit(page: Draft, field: "maxSnippet" | "maxVideoPreview", value: string): void {
  if (/^\+?\d{1,15}$/.test(value))
    page[field] = Math.min(page[field] ?? Number.POSITIVE_INFINITY, Number(value));
}

/** Every known rule. Those with no effect here are defaults, obsolete, or usage signals that `decide` reads. */
const VOCABULARY: ReadonlyMap<string, Entry> = /* @__PURE__ */ new Map<string, Entry>([
  ["all", {}],
  ["index", {}],
  ["follow", {}],
  ["archive", {}],
  ["none", { forbids: ["index", "follow"] }],
  ["noindex", { forbids: ["index"] }],
  ["nofollow", { forbids: ["follow"] }],
  ["noarchive", { forbids: ["archive"] }],
  ["nocache", { forbids: ["archive"] }],
  ["nosnippet", { forbids: ["snippet"] }],
  ["noimageindex", { forbids: ["imageIndex"] }],
  ["notranslate", { forbids: ["translate"] }],
  [
    "indexifembedded",
    {
      apply: (page) => {
        page.indexIfEmbedded = true;
      },
    },
  ],
  [
    "max-snippet",
    {
      takesValue: true,
      apply: (page, value) => {
        lowerLimit(page, "maxSnippet", value);
        if (page.maxSnippet === 0) page.snippet = false;
      },
    },
  ],
  [
    "max-video-preview",
    { takesValue: true, apply: (page, value) => lowerLimit(page, "maxVideoPreview", value) },
  ],
  [
    "max-image-preview",
    {
      takesValue: true,
      apply: (page, value) => {
        const smallest = PREVIEWS.find(
          (size) => size === value.toLowerCase() || size === page.maxImagePreview,
        );
        if (smallest) page.maxImagePreview = smallest;
      },
    },
  ],
  [
    "unavailable_after",
    {
      takesValue: true,
      apply: (page, value) => {
        const date = parseDate(value);
        if (date && date <= (page.unavailableAfter ?? date)) page.unavailableAfter = date;
      },
    },
  ],
  ["nositelinkssearchbox", {}],
  ["noyaca", {}],
  ["noodp", {}],
  ["noydir", {}],
  ["noai", {}],
  ["noimageai", {}],
  ["ai-training", { takesValue: true }],
  ["ai-grounding", { takesValue: true }],
]);

export function isKnownRule(name: string): boolean {
  return VOCABULARY.has(name);
}

export function takesValue(name: string): boolean {
  return VOCABULARY.get(name)?.takesValue === true;
}

export function forbids(name: string, permission: Permission): boolean {
  return VOCABULARY.get(name)?.forbids?.includes(permission) === true;
}

/** Adds the rules up. None of them lifts another, so their order does not matter. */
export function combine(directives: readonly Directive[], truncated?: boolean): PageDirectives {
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
  for (const { name, value = "" } of directives) {
    const entry = VOCABULARY.get(name);
    if (entry?.forbids) for (const permission of entry.forbids) page[permission] = false;
    entry?.apply?.(page, value);
  }
  if (truncated) page.truncated = true;
  return page;
}
