// What clients write to a store. Every later release must read version 1: see docs/fleets.md and fixtures/store-v1.json.

import type { FileRecord } from "../http/file-record.js";

const VERSION = 1;

/** Times are on the store's clock. */
export interface HostState {
  /** When the last request started or was answered. */
  readonly lastAt: number;
  /** The pause that errors or slowness call for; 0 when all is well. */
  readonly backoffMs: number;
  /** No request before this, by Retry-After or a 503. */
  readonly heldUntil: number;
  /** When the longest pause that any worker is keeping ends. */
  readonly keepUntil: number;
  /** When the first of the latest run of failures was. */
  readonly failingSince?: number;
  /** For each request in flight, when its lease expires. */
  readonly leases: Readonly<Record<string, number>>;
}

type Check = (value: unknown) => boolean;

const number: Check = (value) => Number.isFinite(value);
const string: Check = (value) => typeof value === "string";
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);

function object(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields);
  return (value) =>
    Object(value) === value &&
    checks.every(([name, check]) => check((value as Record<string, unknown>)[name]));
}

const isFile = object({
  copy: optional(
    object({
      status: number,
      body: string,
      fetchedAt: number,
      freshMs: optional(number),
      url: optional(string),
      etag: optional(string),
      lastModified: optional(string),
    }),
  ),
  outage: optional(object({ failures: number, since: optional(number), retryAt: number, cause: string })),
  lockedUntil: optional(number),
});

const isHost = object({
  lastAt: number,
  backoffMs: number,
  heldUntil: number,
  keepUntil: number,
  failingSince: optional(number),
  leases: (value) => Object(value) === value && Object.values(value as object).every(number),
});

/** An entry that cannot be read is a miss. */
function decode(text: string | undefined, isValid: Check): unknown {
  if (text === undefined) return undefined;
  try {
    const entry = JSON.parse(text);
    return entry.v === VERSION && isValid(entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

export function encodeFile({ copy, outage, lockedUntil }: FileRecord): string {
  return JSON.stringify({ v: VERSION, copy, outage, lockedUntil });
}

export function decodeFile(text: string | undefined): FileRecord {
  return (decode(text, isFile) as FileRecord | undefined) ?? {};
}

/** A request most often reads back the state that was written last, which then needs no parsing. */
let lastHost: { readonly text: string; readonly state: HostState } | undefined;

export function encodeHost(state: HostState): string {
  const { lastAt, backoffMs, heldUntil, keepUntil, failingSince, leases } = state;
  const text = JSON.stringify({ v: VERSION, lastAt, backoffMs, heldUntil, keepUntil, failingSince, leases });
  lastHost = { text, state };
  return text;
}

export function decodeHost(text: string | undefined): HostState | undefined {
  return lastHost && text === lastHost.text
    ? lastHost.state
    : (decode(text, isHost) as HostState | undefined);
}

/** `file` is robots.txt. A site may serve each User-Agent a different one, and `maxBytes` decides how much is kept. */
export function fileKey(
  type: "file" | "tdmrep",
  origin: string,
  userAgent: string,
  maxBytes: number,
): string {
  return `${type}:${origin} ${maxBytes} ${userAgent}`;
}

/** The host name and any non-default port, so HTTP and HTTPS share a pause. */
export function hostKey({ hostname, port }: URL): string {
  return `host:${hostname.endsWith(".") ? hostname.slice(0, -1) : hostname}${port && `:${port}`}`;
}
