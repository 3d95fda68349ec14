import { parseDate } from "../base/dates.js";
import { invalidArgument, invalidOption } from "../base/errors.js";
import { knownOptions } from "../base/options.js";
import { plainPathStart } from "../base/plain-url.js";
import { parseUrl, urlText } from "../base/url.js";
import { onAbort, requireSignal } from "../http/abort.js";
import { requestUrl } from "../http/redirects.js";
import { oneByOne } from "./one-by-one.js";
import { Problems } from "./problems.js";
import { readEntries } from "./read.js";
import { isModifiedSince } from "./since.js";
import { downloaded, textOf } from "./source.js";
import type { SitemapEntry, SitemapProblemCode, WalkSitemapOptions } from "./types.js";

const MAX_DEPTH = 10;
/** As many as the protocol lets one index name. */
const MAX_FILES = 50_000;
/** Each page is remembered, and a `Set` holds 2^24 at most. */
const MAX_PAGES = 16_000_000;
/** The protocol allows no longer address. Some are tolerated, but each one is remembered, so their sum is bounded. */
const USUAL_URL_LENGTH = 2048;
const MAX_LONG_URL_CHARACTERS = 32_000_000;
/** Each other origin costs a request for its robots.txt. */
const MAX_OTHER_ORIGINS = 1000;

export interface Obstacle {
  readonly kind: "obstacle";
  readonly code: SitemapProblemCode;
  readonly message: string;
}

/** How the walk reaches a site. */
export interface SiteAccess {
  /** The `Sitemap:` lines of that origin's robots.txt. With `mayRetry`, a brief outage is waited out. */
  sitemapsOf(
    origin: string,
    signal: AbortSignal,
    mayRetry?: boolean,
  ): Promise<{ kind: "listed"; urls: readonly string[] } | Obstacle>;
  /** `url` is where any redirects ended. */
  open(
    url: string,
    signal: AbortSignal,
  ): Promise<{ kind: "file"; url: string; body: AsyncIterable<Uint8Array> } | Obstacle>;
  /** Answers at once when it can, as awaiting each page would cost as much as checking it. */
  isAllowed(url: string, signal: AbortSignal): boolean | Obstacle | Promise<boolean | Obstacle>;
}

/** A URL spelt as it would be requested, and its origin. */
function identify(url: string): readonly [href: string, origin: string] {
  const pathStart = plainPathStart(url);
  if (pathStart > 0 && url.lastIndexOf(":", pathStart) < "https://".length)
    return [url, url.slice(0, pathStart)];
  const { href = url, origin = url } = requestUrl(url) ?? {};
  return [href, origin];
}

function siteName(url: string): string | undefined {
  return parseUrl(url)?.hostname.replace(/^www\./, "");
}

/** One run through a site's sitemaps. */
class Walk {
  readonly #access: SiteAccess;
  readonly #problems: Problems;
  readonly #signal: AbortSignal;
  readonly #since: number;
  /** The site that was asked for, and where it redirects under its own name. */
  readonly #ownOrigins = new Set<string>();
  /** For each other origin, the sitemaps that its robots.txt names. */
  readonly #namedBy = new Map<string, ReadonlySet<string> | Obstacle>();
  readonly #files = new Set<string>();
  readonly #pages = new Set<string>();
  #fileCount = 0;
  #longUrlCharacters = 0;
  #isStopped = false;

  constructor(access: SiteAccess, problems: Problems, signal: AbortSignal, since: number) {
    this.#access = access;
    this.#problems = problems;
    this.#signal = signal;
    this.#since = since;
  }

  async *run({ href, origin, pathname, search }: URL): AsyncGenerator<SitemapEntry[]> {
    this.#ownOrigins.add(origin);
    const isSite = !search && (pathname === "/" || pathname === "/robots.txt");
    const found = isSite
      ? await this.#access.sitemapsOf(origin, this.#signal, true)
      : ({ kind: "listed", urls: [href] } as const);
    if (found.kind === "obstacle") this.#problems.report(found.code, found.message, `${origin}/robots.txt`);
    else if (found.urls.length > 0) for (const url of found.urls) yield* this.#visit(url, [], 0);
    else
      yield* this.#visit(
        `${origin}/sitemap.xml`,
        [],
        0,
        " (robots.txt names no sitemap, so this usual address was tried)",
      );
    this.#problems.throwIfUnheard();
  }

  /** `trail` has the addresses that led here: a robots.txt that names an index vouches for its children too. */
  async *#visit(
    address: string,
    trail: readonly string[],
    depth: number,
    hint = "",
  ): AsyncGenerator<SitemapEntry[]> {
    const [href, origin] = identify(address);
    if (this.#isStopped || this.#files.has(href)) return;
    if (depth > MAX_DEPTH)
      return this.#problems.report("too-deep", `indexes are nested more than ${MAX_DEPTH} deep`, href);
    if (++this.#fileCount > MAX_FILES)
      return this.#stop("too-many-files", `the site has more than ${MAX_FILES} sitemaps`, href);
    this.#files.add(href);
    const file = await this.#access.open(href, this.#signal);
    if (file.kind === "obstacle") return this.#problems.report(file.code, file.message + hint, href);
    // The whole file is taken first, so that a slow consumer neither times it out nor keeps the host's turn.
    const body = await downloaded(file.body);
    this.#signal.throwIfAborted();
    if (file.url !== href && this.#files.has(file.url)) return;
    this.#files.add(file.url);
    if (this.#ownOrigins.has(origin) && siteName(file.url) === siteName(href))
      this.#ownOrigins.add(identify(file.url)[1]);

    const names = [...trail, href, file.url];
    const children: string[] = [];
    const standings = new Map<string, boolean>();
    for await (const entries of readEntries(textOf(body), file.url, this.#problems)) {
      const pages: SitemapEntry[] = [];
      for (const entry of entries) {
        if (!isModifiedSince(entry, this.#since)) continue;
        if (entry.url.length > USUAL_URL_LENGTH) this.#longUrlCharacters += entry.url.length;
        if (this.#longUrlCharacters > MAX_LONG_URL_CHARACTERS) {
          yield pages;
          return this.#stop(
            "too-many-entries",
            `too many addresses are over ${USUAL_URL_LENGTH} characters`,
            file.url,
          );
        }
        if (entry.kind === "sitemap") {
          if (children.length <= MAX_FILES) children.push(entry.url);
          continue;
        }
        const [page, pageOrigin] = identify(entry.url);
        if (this.#pages.has(page)) continue;
        if (!standings.has(pageOrigin)) standings.set(pageOrigin, await this.#mayList(pageOrigin, names));
        if (!standings.get(pageOrigin)) continue;
        const answer = this.#access.isAllowed(page, this.#signal);
        const verdict = answer instanceof Promise ? await answer : answer;
        if (typeof verdict === "object") {
          standings.set(pageOrigin, false);
          this.#problems.report(verdict.code, verdict.message, file.url);
        } else if (this.#pages.add(page).size > MAX_PAGES) {
          yield pages;
          return this.#stop("too-many-entries", `the site has more than ${MAX_PAGES} pages`, file.url);
        } else if (verdict) pages.push(entry);
      }
      yield pages;
    }
    for (const child of children) yield* this.#visit(child, names, depth + 1);
  }

  /** Whether the file may list this origin's pages. The protocol lets another site consent in its robots.txt. */
  async #mayList(origin: string, names: readonly string[]): Promise<boolean> {
    if (this.#ownOrigins.has(origin)) return true;
    let named = this.#namedBy.get(origin);
    if (!named && this.#namedBy.size < MAX_OTHER_ORIGINS) {
      const found = await this.#access.sitemapsOf(origin, this.#signal);
      named = found.kind === "listed" ? new Set(found.urls.map((url) => identify(url)[0])) : found;
      this.#namedBy.set(origin, named);
    }
    const urls = named && "has" in named ? named : undefined;
    if (names.some((name) => urls?.has(name))) return true;
    const why = urls
      ? "its robots.txt does not name this sitemap"
      : ((named as Obstacle | undefined)?.message ?? "too many other sites are listed");
    this.#problems.report("other-origin", `the pages of ${origin} are left out: ${why}`, names.at(-1));
    return false;
  }

  #stop(code: SitemapProblemCode, message: string, url: string): void {
    this.#isStopped = true;
    this.#problems.report(code, message, url);
  }
}

function readSince(since: WalkSitemapOptions["since"]): number {
  const time = Number(typeof since === "string" ? parseDate(since) : (since ?? -Infinity));
  const isDate =
    since === undefined ||
    since === null ||
    since instanceof Date ||
    /^(?:string|number)$/.test(typeof since);
  return !isDate || Number.isNaN(time) ? invalidOption("since", "a date", since) : time;
}

/** The pages of a site's sitemaps, or of one sitemap and its children, each once. */
export function walkSitemaps(
  access: SiteAccess,
  address: string | URL,
  options?: WalkSitemapOptions | null,
): AsyncIterableIterator<SitemapEntry> {
  const { since, onProblem, signal } = knownOptions(options, ["since", "onProblem", "signal"]);
  requireSignal(signal);
  const start =
    requestUrl(urlText(address)) ?? invalidArgument("The URL", "an absolute HTTP(S) URL", address);
  const stopper = new AbortController();
  const walk = new Walk(access, new Problems(onProblem), stopper.signal, readSince(since));
  async function* batches(): AsyncGenerator<SitemapEntry[]> {
    const stopListening = onAbort(signal, () => stopper.abort(signal?.reason));
    try {
      yield* walk.run(start);
    } finally {
      stopListening();
    }
  }
  return oneByOne(batches(), { signal, onReturn: () => stopper.abort() });
}
