import { type Decision, decide } from "../../decide.js";
import type { DownloadFile, FileType } from "../../http/download.js";
import type { DownloadCache, Opened } from "../../http/download-cache.js";
import { MAX_REDIRECTS } from "../../http/redirects.js";
import { parseRobotsTxt, type RobotsTxt } from "../../robots/robots-txt.js";
import { toStoredRobotsTxt } from "../../robots/stored.js";
import { foreignFormat } from "../../robots/syntax/formats.js";
import type { Purpose, Signal } from "../../usage/statements.js";
import { TDMREP_PURPOSES } from "../../usage/tdmrep.js";
import { weighSignals } from "../../usage/weigh.js";
import { type Clearance, type Refusal, storeFailure } from "../admission.js";
import type { CallOptions, CheckResult, RobotsDownload } from "../types.js";
import { type Reservations, TDMREP_FILE } from "./reservations.js";
import { crawlDelayMs, judge, openSite, type Reader, type Site } from "./site.js";
import { cacheByOrigin, type FileSettings, type Unavailable } from "./site-files.js";

/** RFC 9309 §2.3. */
const ROBOTS_PATH = "/robots.txt";
const MAX_HELD_BYTES = 64 * 1024 * 1024;
const NO_SIGNALS: readonly Signal[] = [];

export interface RobotsSettings extends Reader, FileSettings {
  readonly obeysCrawlDelay: boolean;
}

function readRules(bytes: Uint8Array, maxBytes: number): ReturnType<FileType["read"]> {
  const { text, truncated } = toStoredRobotsTxt(bytes, maxBytes);
  const format = foreignFormat(text);
  // The file has rules that cannot be read, so "allowed" would be a guess.
  if (format && parseRobotsTxt(text, { maxBytes: Infinity }).groups.length === 0)
    throw new Error(`it is ${format} data, not UTF-8 text`);
  return { body: text, truncated: truncated || undefined };
}

function needsTdmRep(purpose: Purpose | undefined): boolean {
  return purpose !== undefined && TDMREP_PURPOSES.includes(purpose);
}

/** Adds what tdmrep.json says to a decision, in which any refusal wins. */
function withReservations(decision: Decision, reservations: readonly Signal[]): Decision {
  if (reservations.length === 0) return decision;
  const said: string[] = [];
  const stated = weighSignals(reservations, decision.crawl, said);
  const changed = TDMREP_PURPOSES.filter(
    (use) => stated[use] && stated[use] !== decision.usage[use] && decision.usage[use] !== "disallowed",
  );
  const isChanged = (reason: string): boolean => changed.some((use) => reason.startsWith(`${use}:`));
  return {
    ...decision,
    usage: { ...decision.usage, ...Object.fromEntries(changed.map((use) => [use, stated[use]])) },
    reasons: [...decision.reasons.filter((reason) => !isChanged(reason)), ...said.filter(isChanged)],
  };
}

/** Answers from each site's robots.txt and, for a purpose that it governs, its tdmrep.json. */
export class Sites {
  readonly #settings: RobotsSettings;
  readonly #download: DownloadFile;
  readonly #robotsType: FileType;
  readonly #sites: DownloadCache<Site | Unavailable>;
  readonly #reservations: DownloadCache<Reservations | Unavailable>;

  constructor(settings: RobotsSettings, download: DownloadFile) {
    const { maxBytes } = settings;
    this.#settings = settings;
    this.#download = download;
    this.#robotsType = {
      maxBytes,
      maxRedirects: MAX_REDIRECTS,
      isOptional: true,
      // `download` hands over the bytes, whatever they are.
      read: () => ({ body: "" }),
    };
    this.#sites = cacheByOrigin(
      {
        path: ROBOTS_PATH,
        keyType: "file",
        type: { ...this.#robotsType, read: (bytes) => readRules(bytes, maxBytes) },
        maxHeldBytes: MAX_HELD_BYTES,
        open: (url, state, validUntil) => openSite(url, state, validUntil, settings),
      },
      settings,
      download,
    );
    this.#reservations = cacheByOrigin(TDMREP_FILE, settings, download);
  }

  async #load<Value extends Opened>(
    cache: DownloadCache<Value>,
    origin: string,
    call: CallOptions,
  ): Promise<Value | Unavailable> {
    try {
      return await cache.load(origin, call);
    } catch (error) {
      call.signal?.throwIfAborted();
      return {
        kind: "unavailable",
        validUntil: 0,
        heldBytes: 0,
        result: storeFailure(error, this.#settings.clock.now()),
      };
    }
  }

  /** What `clear` would say, if this process has the files. */
  checkCached(origin: string, url: string, purpose: Purpose | undefined): CheckResult | undefined {
    const site = this.#sites.cached(origin);
    if (site?.kind !== "open") return undefined;
    if (!needsTdmRep(purpose)) return judge(site, url, purpose, NO_SIGNALS);
    const file = this.#reservations.cached(origin);
    return file?.kind === "open" ? judge(site, url, purpose, file.tdmRep.signals(url)) : undefined;
  }

  async clear(
    { origin, href: url }: URL,
    purpose: Purpose | undefined,
    call: CallOptions,
  ): Promise<Clearance | Refusal> {
    const settings = this.#settings;
    const site = this.#sites.cached(origin) ?? (await this.#load(this.#sites, origin, call));
    if (site.kind === "unavailable") return { kind: "refused", result: { ...site.result } };
    let reservations = NO_SIGNALS;
    let result = judge(site, url, purpose, reservations);
    if (needsTdmRep(purpose)) {
      let file = this.#reservations.cached(origin);
      // A URL that robots.txt has refused is no reason to ask the site for more.
      if (result.verdict === "allowed") file ??= await this.#load(this.#reservations, origin, call);
      if (file?.kind === "open") {
        reservations = file.tdmRep.signals(url);
        result = judge(site, url, purpose, reservations);
      } else if (file && result.verdict === "allowed") result = { ...file.result, usage: result.usage };
    }
    if (result.verdict !== "allowed") return { kind: "refused", result };
    const { agent, clock, obeysCrawlDelay } = settings;
    return {
      kind: "cleared",
      result,
      crawlDelayMs: obeysCrawlDelay ? crawlDelayMs(site, clock.now()) : 0,
      failingSince: site.failingSince,
      decide: ({ headers, meta }) =>
        withReservations(
          decide({ url, agent, robots: site.rules, meta, headers, now: clock.now() }),
          reservations,
        ),
    };
  }

  async robots(origin: string, call: CallOptions): Promise<RobotsTxt | undefined> {
    const site = this.#sites.cached(origin) ?? (await this.#load(this.#sites, origin, call));
    return site.kind === "open" ? site.robots : undefined;
  }

  async download(origin: string, { signal, proxy }: CallOptions): Promise<RobotsDownload> {
    const url = origin + ROBOTS_PATH;
    const result = await this.#download(this.#robotsType, { url, abandoned: signal, proxy });
    if (result.kind === "answer")
      return {
        outcome: "answered",
        url,
        status: result.copy.status,
        bytes: new Uint8Array(result.bytes ?? []),
      };
    if (result.kind === "refused") return { outcome: "failed", url, message: result.message };
    return { outcome: "unreachable", url, status: result.status, message: result.cause };
  }
}
