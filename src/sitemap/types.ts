export type ChangeFrequency = "always" | "hourly" | "daily" | "weekly" | "monthly" | "yearly" | "never";

/** The same page in another language. */
export interface SitemapAlternate {
  readonly hreflang: string;
  readonly url: string;
}

export interface SitemapImage {
  readonly url: string;
  readonly title?: string;
  readonly caption?: string;
}

export interface SitemapVideo {
  readonly title?: string;
  readonly description?: string;
  readonly contentUrl?: string;
  readonly playerUrl?: string;
  readonly thumbnailUrl?: string;
  /** Seconds. */
  readonly duration?: number;
  readonly publicationDate?: Date;
}

export interface SitemapNews {
  readonly title?: string;
  /** The publication's name. */
  readonly publication?: string;
  readonly language?: string;
  readonly publicationDate?: Date;
}

/** A page, or a child of a sitemap index. What the file does not say, or says unreadably, is absent. */
export interface SitemapEntry {
  readonly kind: "page" | "sitemap";
  /** Absolute, and otherwise as written. */
  readonly url: string;
  readonly lastmod?: Date;
  readonly changefreq?: ChangeFrequency;
  readonly priority?: number;
  readonly alternates?: readonly SitemapAlternate[];
  readonly images?: readonly SitemapImage[];
  readonly videos?: readonly SitemapVideo[];
  readonly news?: SitemapNews;
}

/** Codes are stable; the wording of messages is not. */
export type SitemapProblemCode =
  | "html-page"
  | "not-a-sitemap"
  | "cut-short"
  | "too-large"
  | "too-many-entries"
  | "field-too-long"
  | "broken-markup"
  | "invalid-url"
  | "fetch-failed"
  | "disallowed"
  | "robots-txt-unreachable"
  | "other-origin"
  | "too-deep"
  | "too-many-files";

export interface SitemapProblem {
  readonly code: SitemapProblemCode;
  readonly message: string;
  /** The file in which it was met, if its address is known. */
  readonly url?: string;
}

export type SitemapSource =
  string | Uint8Array | ArrayBuffer | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Response;

export interface ProblemOptions {
  /** Called for each problem, and reading goes on. Without it, a run that has lost entries throws at its end. */
  onProblem?: ((problem: SitemapProblem) => void) | undefined;
}

export interface ReadSitemapOptions extends ProblemOptions {
  /** The file's address, against which relative links are resolved. @default that of a `Response` */
  url?: string | URL | undefined;
}

export interface WalkSitemapOptions extends ProblemOptions {
  /** Skip entries, and child sitemaps, that were last modified before this. */
  since?: Date | number | string | undefined;
  signal?: AbortSignal | undefined;
}
