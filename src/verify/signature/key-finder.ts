import { invalidOption } from "../../base/errors.js";
import { MIN_FRESH_MS } from "../../http/file-record.js";
import {
  type DirectoryAddress,
  directoryAddress,
  type KeyDirectory,
  type PublishedKey,
  parseKeyDirectory,
} from "../../signatures/directory.js";
import { finding } from "../findings.js";
import { PublishedFiles } from "../published-files.js";
import type { Settings } from "../settings.js";
import type { Finding } from "../types.js";

const MAX_DIRECTORY_BYTES = 262_144;
/** A visitor chooses the query, so only this many downloads a minute are made for queries that nobody listed. */
const MAX_UNLISTED_DOWNLOADS = 10;

export function allowedDirectories(listed: readonly string[] = []): DirectoryAddress[] {
  const wrong = (value: unknown): never => invalidOption("keyDirectories", "a list of HTTPS URLs", value);
  return Array.isArray(listed)
    ? listed.map((entry) => directoryAddress(entry) ?? wrong(entry))
    : wrong(listed);
}

export interface Directory extends DirectoryAddress {
  readonly isListed: boolean;
}

/** The directory that a signature names, if the crawler lists it. */
export function matchDirectory(
  named: DirectoryAddress,
  allowed: readonly DirectoryAddress[],
): Directory | undefined {
  const listed = allowed.find(({ url }) => url === named.url) ?? allowed.find(({ id }) => id === named.url);
  if (listed) return { ...listed, isListed: true };
  // A listed query may tell one customer of a host from another, so no other stands in for it.
  return allowed.some(({ url }) => url === named.id) ? { ...named, isListed: false } : undefined;
}

export type KeyResult =
  ({ readonly kind: "found" } & PublishedKey) | { readonly kind: "missing"; readonly finding: Finding };

function missing(...details: Parameters<typeof finding>): KeyResult {
  return { kind: "missing", finding: finding(...details) };
}

/** Web Bot Auth §5.4: a key is looked up by directory and thumbprint together. */
export class KeyFinder {
  readonly #directories: PublishedFiles<KeyDirectory>;
  readonly #now: () => number;
  #unlistedDownloads: number[] = [];

  constructor(settings: Settings) {
    this.#now = settings.clock.now;
    this.#directories = new PublishedFiles(settings, {
      maxBytes: MAX_DIRECTORY_BYTES,
      // §5.5: redirects are not followed. §6.10: keys outlast any outage.
      maxRedirects: 0,
      maxStaleMs: Number.POSITIVE_INFINITY,
      parse: parseKeyDirectory,
    });
  }

  #mayDownloadUnlisted(): boolean {
    const now = this.#now();
    this.#unlistedDownloads = this.#unlistedDownloads.filter((time) => now - time < 60_000);
    return this.#unlistedDownloads.length < MAX_UNLISTED_DOWNLOADS && this.#unlistedDownloads.push(now) > 0;
  }

  async find({ url, isListed }: Directory, keyId: string): Promise<KeyResult> {
    let file = this.#directories.cached(url);
    const isRecent = file?.failure || this.#now() - (file?.fetchedAt ?? 0) < MIN_FRESH_MS;
    // The key may be newer than a cached copy.
    const isDue = !file || !(isRecent || file.value?.keys.has(keyId));
    if (isDue && !isListed && !this.#mayDownloadUnlisted())
      return missing(
        "inconclusive",
        "too-many-lookups",
        "too many key directories with unlisted queries were asked for",
      );
    if (!file || isDue) file = await this.#directories.load(url, { eager: true });
    const key = file.value?.keys.get(keyId);
    if (key) return { kind: "found", ...key };
    if (file.failure) return missing("inconclusive", "lookup-failed", file.failure);
    const result = isDue && !file.value?.hasOthers ? "fail" : "inconclusive";
    return missing(result, "unknown-key", `the signature's key is not in ${url}`);
  }
}
