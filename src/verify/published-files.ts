import { LRUCache } from "lru-cache";
import { readText } from "../base/text.js";
import { hostAndPort } from "../http/address-guard.js";
import { download, type FileType } from "../http/download.js";
import { DownloadCache, type Opened } from "../http/download-cache.js";
import type { FileRecord } from "../http/file-record.js";
import type { Settings } from "./settings.js";

/** Lists change daily, and a miss counts as a forgery only on a recent one. */
const MAX_FRESH_MS = 60 * 60 * 1000;
const FIRST_RETRY_MS = 5000;
/** Web Bot Auth, appendix C.5. */
const MAX_RETRY_MS = 5 * 60 * 1000;
const MAX_HELD_BYTES = 64 * 1024 * 1024;
const BYTES_PER_FILE = 4096;

export interface PublishedType<Value> {
  readonly maxBytes: number;
  readonly maxRedirects: number;
  readonly maxStaleMs: number;
  /** Throws if the text is not such a file. */
  readonly parse: (text: string) => Value | Promise<Value>;
}

export interface PublishedFile<Value> extends Opened {
  /** From the last download that worked. */
  readonly value?: Value;
  readonly fetchedAt?: number;
  /** Why the latest download failed, if it did. */
  readonly failure?: string;
}

const sizeOf = ({ copy }: FileRecord): number => BYTES_PER_FILE + 2 * (copy?.body.length ?? 0);

/** The lists of ranges or of keys that operators publish, by URL, kept in this process. */
export class PublishedFiles<Value> extends DownloadCache<PublishedFile<Value>> {
  constructor(
    { clock, timeoutMs, transportFor }: Settings,
    { maxBytes, maxRedirects, maxStaleMs, parse }: PublishedType<Value>,
  ) {
    const records = new LRUCache<string, FileRecord>({ maxSize: MAX_HELD_BYTES, sizeCalculation: sizeOf });
    const type: FileType = {
      maxBytes,
      maxRedirects,
      isOptional: false,
      async read(bytes) {
        if (bytes.length > maxBytes) throw new Error(`larger than ${maxBytes} bytes`);
        const body = readText(bytes, maxBytes);
        // Web Bot Auth §6.10: a broken file must not replace the last good one.
        await parse(body);
        return { body };
      },
    };
    super({
      clock,
      timeoutMs,
      maxHeldBytes: MAX_HELD_BYTES,
      lifetimes: {
        maxFreshMs: MAX_FRESH_MS,
        maxStaleMs,
        firstRetryMs: FIRST_RETRY_MS,
        maxRetryMs: MAX_RETRY_MS,
        maxRetryAfterMs: MAX_RETRY_MS,
      },
      async updateRecord(url, change) {
        const record = change(records.get(url) ?? {}, clock.now());
        if (record) records.set(url, record);
      },
      download(url, previous) {
        const transport = transportFor(hostAndPort(new URL(url)));
        return download({ transport, timeoutMs, now: clock.now }, type, { url, previous });
      },
      async open(url, state, validUntil) {
        const cause = state.kind === "refused" ? state.message : state.outage?.cause;
        const failure = cause && `${url} could not be read: ${cause}`;
        if (state.kind !== "copy") return { validUntil, heldBytes: BYTES_PER_FILE, failure };
        const { body, fetchedAt } = state.copy;
        return { validUntil, heldBytes: sizeOf(state), value: await parse(body), fetchedAt, failure };
      },
    });
  }
}
