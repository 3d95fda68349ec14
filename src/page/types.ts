export type ImagePreview = "none" | "standard" | "large";

/** One rule as it was read. */
export interface Directive {
  /** In lower case. */
  readonly name: string;
  readonly value?: string;
  /** The crawler it was addressed to, in lower case; absent when it is for everyone. */
  readonly agent?: string;
  readonly source: "meta" | "header";
}

/** What a page's rules permit one crawler. The strictest of them wins. */
export interface PageDirectives {
  readonly index: boolean;
  readonly follow: boolean;
  readonly archive: boolean;
  readonly snippet: boolean;
  readonly imageIndex: boolean;
  readonly translate: boolean;
  /** Despite `noindex`, the content may be indexed as part of a page that embeds it. */
  readonly indexIfEmbedded: boolean;
  /** Characters. Absent: no limit. */
  readonly maxSnippet?: number;
  /** Seconds. Absent: no limit. */
  readonly maxVideoPreview?: number;
  readonly maxImagePreview?: ImagePreview;
  readonly unavailableAfter?: Date;
  /** The rules that apply to the crawler, unknown ones too: the first 1,000, then the strictest of each known one. */
  readonly directives: readonly Directive[];
  /** How many more rules there were. They count in every other field. */
  readonly omittedDirectives?: number;
  /** Set when the page was too long to read to its end. */
  readonly truncated?: true;
}
