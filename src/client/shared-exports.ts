export type { Agent, AgentProfile } from "../base/agent.js";
export { type ErrorCode, RobotsPolicyError } from "../base/errors.js";
export type { HeaderFields, HeaderValue } from "../base/headers.js";
export type { CrawlerProfile } from "../crawlers/types.js";
export type { AddressResolver } from "../http/resolver.js";
export type {
  Fetch,
  FetchInit,
  FetchResponse,
  ProxyOption,
  ResponseHeaders,
  Route,
  SocketLookup,
  Validators,
} from "../http/types.js";
export type { SitemapEntry, SitemapProblem, WalkSitemapOptions } from "../sitemap/types.js";
export { createMemoryStore, type MemoryStoreOptions } from "../store/memory.js";
export type { Store, StoreEntry, StoreTime } from "../store/store.js";
export type { Purpose } from "../usage/statements.js";
export type { Answer, PageFacts } from "./admission.js";
export type * from "./batch/types.js";
export { effectiveRobotsTxt, type RobotsAccess, robotsAccess } from "./robots/access.js";
export type * from "./types.js";
