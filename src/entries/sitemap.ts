export { readSitemap } from "../sitemap/read.js";
export { isModifiedSince } from "../sitemap/since.js";
export type {
  ChangeFrequency,
  ProblemOptions,
  ReadSitemapOptions,
  SitemapAlternate,
  SitemapEntry,
  SitemapImage,
  SitemapNews,
  SitemapProblem,
  SitemapProblemCode,
  SitemapSource,
  SitemapVideo,
} from "../sitemap/types.js";
