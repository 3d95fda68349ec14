import { invalidArgument } from "../../base/errors.js";
import { integerOption, knownOptions } from "../../base/options.js";
import { parseUrl, urlText } from "../../base/url.js";
import { onAbort, requireSignal } from "../../http/abort.js";
import { discardBody } from "../../http/body.js";
import type { Clock } from "../../http/clock.js";
import { oneByOne } from "../../sitemap/one-by-one.js";
import { hostKey } from "../../store/format.js";
import type { FetchResult, RobotsClient } from "../types.js";
import { type BatchHost, HostScheduler } from "./host-scheduler.js";
import type { FetchAllInput, FetchAllOptions, FetchAllResult } from "./types.js";

/** A longer wait for a turn is spent in the host's queue, where it keeps no other host from being served. */
const MAX_WAIT_MS = 100;
/** With a long Crawl-delay, one broken page would use up the give-up time. So a host must also fail this often. */
const FAILURES_TO_GIVE_UP = 3;

export interface BatchSettings {
  readonly fetch: RobotsClient["fetch"];
  readonly isBodyLost: (response: Response) => boolean;
  readonly clock: Clock;
  readonly maxConnections: number;
}

interface Job<Input> {
  readonly input: Input;
  readonly url: string;
  ticket: number;
  failingSince: number;
}

function keyOf(url: string): string {
  const parsed = parseUrl(url);
  return parsed ? hostKey(parsed) : "";
}

/** Such an answer speaks for the whole host, and not for one page. */
function asksForRest({ response }: FetchResult): boolean {
  return (
    response !== undefined &&
    (response.status === 429 || response.status === 503 || response.headers.has("retry-after"))
  );
}

/** One call of `fetchAll`. */
class Batch<Input extends FetchAllInput> {
  readonly #settings: BatchSettings;
  readonly #options: FetchAllOptions;
  readonly #concurrency: number;
  readonly #readAhead: number;
  readonly #giveUpAfterMs: number;
  readonly #scheduler: HostScheduler<Job<Input>>;
  readonly #stopper = new AbortController();
  /** One for each request in flight. Stopping must not cut off the bodies that the caller already has. */
  readonly #running = new Set<AbortController>();
  readonly #finished: FetchAllResult<Input>[] = [];
  /** Taken from the source, and not yet handed to the caller. */
  #held = 0;
  #tickets = 0;
  #source: "idle" | "reading" | "ended" = "idle";
  /** What the source threw. It comes after the results. */
  #sourceFailure: { error: unknown } | undefined;
  /** What a request threw, or the reason for aborting. It comes at once. */
  #failure: { error: unknown } | undefined;
  #wake: (() => void) | undefined;

  constructor(settings: BatchSettings, options: FetchAllOptions) {
    this.#settings = settings;
    this.#options = options;
    this.#concurrency = integerOption("concurrency", options.concurrency ?? 128, 1);
    this.#readAhead = integerOption("readAhead", options.readAhead ?? 10_000, 1);
    const { giveUpAfterMs = 600_000 } = options;
    this.#giveUpAfterMs =
      giveUpAfterMs === Infinity ? giveUpAfterMs : integerOption("giveUpAfterMs", giveUpAfterMs, 0);
    this.#scheduler = new HostScheduler(settings.maxConnections, settings.clock);
  }

  async *results(urls: Iterable<Input> | AsyncIterable<Input>): AsyncGenerator<FetchAllResult<Input>[]> {
    const { signal } = this.#options;
    const stopListening = onAbort(signal, () => this.stop(signal?.reason));
    const source = Symbol.asyncIterator in urls ? urls[Symbol.asyncIterator]() : urls[Symbol.iterator]();
    try {
      for (;;) {
        if (this.#failure) throw this.#failure.error;
        if (this.#source === "idle" && this.#held < this.#readAhead) void this.#readSource(source);
        const result = this.#finished.shift();
        if (result?.outcome === "fetched" && this.#settings.isBodyLost(result.response)) {
          // A large body does not outlast a slow consumer, so it is fetched again.
          this.#add(result.input, result.url);
        } else if (result) {
          this.#held--;
          this.#startJobs();
          yield [result];
        } else if (this.#source === "ended" && this.#held === 0) break;
        else
          await new Promise<void>((resolve) => {
            this.#wake = resolve;
          });
      }
      if (this.#sourceFailure) throw this.#sourceFailure.error;
    } finally {
      stopListening();
      this.stop(undefined);
      // A generator that is busy ends only after its next item, which may be far off.
      const closing = Promise.resolve(source.return?.()).catch(() => {});
      if (this.#source !== "reading") await closing;
    }
  }

  stop(error: unknown): void {
    this.#failure ??= { error };
    this.#stopper.abort();
    for (const request of this.#running) request.abort(error);
    for (const result of this.#finished.splice(0)) discardBody(result.response);
    this.#wake?.();
  }

  async #readSource(source: Iterator<Input> | AsyncIterator<Input>): Promise<void> {
    this.#source = "reading";
    try {
      while (this.#held < this.#readAhead && !this.#failure) {
        const { done, value: input } = await source.next();
        if (done) {
          this.#source = "ended";
          return;
        }
        this.#add(input, urlText(Object(input).url ?? input));
        this.#held++;
      }
      this.#source = "idle";
    } catch (error) {
      this.#sourceFailure = { error };
      this.#source = "ended";
    } finally {
      if (this.#source === "ended") this.#wake?.();
    }
  }

  #add(input: Input, url: string): void {
    this.#scheduler.add(keyOf(url), { input, url, ticket: this.#tickets++, failingSince: Infinity });
    this.#startJobs();
  }

  #startJobs(): void {
    while (!this.#failure && this.#running.size + this.#finished.length < this.#concurrency) {
      const next = this.#scheduler.take();
      if (!next) return;
      void this.#run(...next);
    }
  }

  async #run(host: BatchHost<Job<Input>>, job: Job<Input>): Promise<void> {
    const request = new AbortController();
    this.#running.add(request);
    try {
      const { headers } = this.#options;
      const result = await this.#settings.fetch(job.url, {
        headers,
        signal: request.signal,
        maxWaitMs: MAX_WAIT_MS,
      });
      if (result.outcome !== "retry-later") host.failures = result.response ? 0 : host.failures;
      else if (result.reason !== "wait-too-long")
        host.failures += asksForRest(result) ? FAILURES_TO_GIVE_UP : 1;
      if (this.#failure || this.#retry(job, result, host.failures)) discardBody(result.response);
      else {
        const gaveUp = result.reason === "wait-too-long" && {
          message: "the host would go on failing for longer than giveUpAfterMs",
        };
        this.#finished.push({ ...result, ...gaveUp, input: job.input });
        this.#wake?.();
      }
    } catch (error) {
      this.stop(error);
    }
    this.#running.delete(request);
    this.#scheduler.finish(host);
    this.#startJobs();
  }

  /** Queues the job again, unless it is done or has been given up. */
  #retry(
    job: Job<Input>,
    { outcome, reason, url, retryAt, failingSince = Infinity }: FetchResult,
    failures: number,
  ): boolean {
    if (outcome !== "retry-later") return false;
    const now = this.#settings.clock.now();
    const onlyWaited = reason === "wait-too-long";
    if (!onlyWaited) {
      job.failingSince = Math.min(job.failingSince, now);
      // The host's other URLs go first, as they may fare better.
      job.ticket = this.#tickets++;
    }
    // A long Crawl-delay is no failure, so it is waited out. Failures that others have seen are taken on trust.
    const isHostDown = !onlyWaited || failures === 0 || failures >= FAILURES_TO_GIVE_UP;
    if (retryAt > Math.min(job.failingSince, isHostDown ? failingSince : Infinity) + this.#giveUpAfterMs)
      return false;
    // After a redirect it is another host that must be waited for.
    const host = this.#scheduler.add(keyOf(url), job);
    const restMs = Math.max(retryAt - now - (onlyWaited ? MAX_WAIT_MS / 2 : 0), 1);
    void this.#scheduler.rest(host, restMs, this.#stopper.signal).then(() => this.#startJobs());
    return true;
  }
}

/** Fetches many URLs through one client, and gives one result for each as it finishes. */
export function fetchAll<Input extends FetchAllInput>(
  settings: BatchSettings,
  urls: Iterable<Input> | AsyncIterable<Input>,
  given?: FetchAllOptions | null,
): AsyncIterableIterator<FetchAllResult<Input>> {
  const options = knownOptions(given, ["concurrency", "readAhead", "giveUpAfterMs", "headers", "signal"]);
  requireSignal(options.signal);
  if (typeof urls !== "object" || !urls || !(Symbol.iterator in urls || Symbol.asyncIterator in urls))
    invalidArgument("The URLs", "a list or another iterable", urls);
  const batch = new Batch<Input>(settings, options);
  return oneByOne(batch.results(urls), { onReturn: () => batch.stop(undefined) });
}
