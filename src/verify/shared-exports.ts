export { type ErrorCode, RobotsPolicyError } from "../base/errors.js";
export type { HeaderFields } from "../base/headers.js";
export type { VerificationMethods } from "../crawlers/types.js";
export type { AddressResolver } from "../http/resolver.js";
export type { Fetch, FetchInit, FetchResponse, ProxyOption } from "../http/types.js";
export type * from "./types.js";
