// What clients write to a store. Every later release must read version 1: see docs/fleets.md and fixtures/store-v1.json.

const VERSION = 1;

/** The last definite answer to a request for robots.txt. Times are on the store's clock. */
export interface StoredCopy {
  readonly status: number;
  readonly body: string;
  /** The body is only the whole lines within the size limit. */
  readonly truncated?: boolean;
  readonly fetchedAt: number;
  /** From Cache-Control. */
  readonly freshMs?: number;
  /** Where the redirects ended, if there were any. The validators belong to that address. */
  readonly url?: string;
  readonly etag?: string;
  readonly lastModified?: string;
}

interface StoredOutage {
  /** Failed attempts in a row. */
  readonly failures: number;
  readonly retryAt: number;
  readonly cause: string;
}

export interface StoredFile {
  readonly copy?: StoredCopy;
  readonly outage?: StoredOutage;
  /** One worker is fetching the file; the others wait until then at most. */
  readonly lockedUntil?: number;
}

export interface HostState {
  /** When the last request started or was answered. */
  readonly lastAt: number;
  /** The pause that errors or slowness call for; 0 when all is well. */
  readonly backoffMs: number;
  /** No request before this, by Retry-After or a 503. */
  readonly heldUntil: number;
  /** When the longest pause that any worker is keeping ends. */
  readonly keepUntil: number;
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
const object =
  (fields: Record<string, Check>): Check =>
  (value) =>
    Object(value) === value &&
    Object.entries(fields).every(([name, check]) => check((value as Record<string, unknown>)[name]));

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
  outage: optional(object({ failures: number, retryAt: number, cause: string })),
  lockedUntil: optional(number),
});

const isHost = object({
  lastAt: number,
  backoffMs: number,
  heldUntil: number,
  keepUntil: number,
  leases: (value) => Object(value) === value && Object.values(value as object).every(number),
});

/** An entry that cannot be read is a miss. */
function decode(text: string | undefined, isValid: Check): unknown {
  if (text === undefined) return undefined;
  try {
    const { v, ...entry } = JSON.parse(text);
    return v === VERSION && isValid(entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

export function encode(entry: StoredFile | HostState): string {
  return JSON.stringify({ v: VERSION, ...entry });
}

export function decodeFile(text: string | undefined): StoredFile {
  return (decode(text, isFile) as StoredFile | undefined) ?? {};
}

export function decodeHost(text: string | undefined): HostState | undefined {
  return decode(text, isHost) as HostState | undefined;
}

/** A site may serve each User-Agent a different file, and `maxBytes` decides how much of it is kept. */
export function fileKey(origin: string, userAgent: string, maxBytes: number): string {
  return `file:${origin} ${maxBytes} ${userAgent}`;
}

/** The host name and any non-default port, so HTTP and HTTPS share a pause. */
export function hostKey({ hostname, port }: URL): string {
  return `host:${hostname.replace(/\.$/, "")}${port && `:${port}`}`;
}
