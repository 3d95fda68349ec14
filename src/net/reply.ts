import type { HeaderFields } from "../base/headers.js";
import { orAbort } from "./abort.js";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Wrapped because workerd refuses a `fetch` that is called as another object's method. */
export const runtimeFetch: Fetch = (url, init) => globalThis.fetch(url, init);

/** A response, whichever HTTP stack it came from. */
export interface Reply {
  /** 0 for a redirect that a browser hides. */
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  /** The same headers, with repeated lines kept apart where the stack can tell them. */
  readonly fields: HeaderFields;
  /** The next decoded bytes, or `undefined` at the end. Throws if the body breaks off or the request is aborted. */
  read(): Promise<Uint8Array | undefined>;
  /** Drops what is left of the body. */
  close(): void;
}

export interface Outgoing {
  readonly headers: Headers;
  readonly signal: AbortSignal;
  readonly redirect: "manual" | "follow";
}

export async function sendWithFetch(
  fetch: Fetch,
  url: string,
  { headers, signal, redirect }: Outgoing,
): Promise<Reply> {
  const response = await orAbort(
    fetch(url, { headers: Object.fromEntries(headers), signal, redirect, credentials: "omit" }),
    signal,
  );
  const reader = response.body?.getReader();
  return {
    status: response.status,
    statusText: response.statusText,
    headers: response.headers,
    fields: response.headers,
    read: async () => reader && (await orAbort(reader.read(), signal)).value,
    close: () => void reader?.cancel().catch(() => {}),
  };
}

/** Reads until the end, or until more than `limit` bytes are in hand: so a longer result means there may be more. */
export async function readPast(reply: Reply, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = new Uint8Array(0);
  let size = 0;
  while (size <= limit) {
    const chunk = await reply.read();
    if (!chunk) break;
    if (size + chunk.length > bytes.length) {
      const larger = new Uint8Array(Math.max(size + chunk.length, Math.min(size * 2, limit + 65_536)));
      larger.set(bytes.subarray(0, size));
      bytes = larger;
    }
    bytes.set(chunk, size);
    size += chunk.length;
  }
  return bytes.subarray(0, size);
}

/** RFC 9111 §5.2.2: how long a response may be reused, if it says. */
export function freshnessMs(headers: Headers): number | undefined {
  const control = headers.get("cache-control") ?? "";
  if (/(?:^|[\s,])no-(?:store|cache)\s*(?:,|$)/i.test(control)) return 0;
  const seconds = /(?:^|[\s,])max-age="?(\d{1,12})/i.exec(control)?.[1];
  const age = /^\d+$/.exec(headers.get("age") ?? "")?.[0] ?? 0;
  return seconds === undefined ? undefined : Math.max(0, Number(seconds) - Number(age)) * 1000;
}
