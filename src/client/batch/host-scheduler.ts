import type { Clock } from "../../http/clock.js";

/** Its multiples spread evenly between 0 and 1, however many are taken. */
const GOLDEN_RATIO = 0.618;

/** One host's share of a batch. */
export interface BatchHost<Job> {
  readonly key: string;
  readonly jobs: Job[];
  running: number;
  /** Requests that have failed since the last one that did not. */
  failures: number;
  isResting: boolean;
}

/** Keeps each host's jobs in the order of their tickets, and offers the hosts that may start one in rotation. */
export class HostScheduler<Job extends { readonly ticket: number }> {
  readonly #hosts = new Map<string, BatchHost<Job>>();
  readonly #ready = new Set<BatchHost<Job>>();
  readonly #maxPerHost: number;
  readonly #clock: Clock;

  constructor(maxPerHost: number, clock: Clock) {
    this.#maxPerHost = maxPerHost;
    this.#clock = clock;
  }

  add(key: string, job: Job): BatchHost<Job> {
    const host = this.#hosts.getOrInsertComputed(key, () => ({
      key,
      jobs: [],
      running: 0,
      failures: 0,
      isResting: false,
    }));
    const isLast = job.ticket > (host.jobs.at(-1)?.ticket ?? -1);
    if (isLast) host.jobs.push(job);
    else
      host.jobs.splice(
        host.jobs.findIndex(({ ticket }) => ticket > job.ticket),
        0,
        job,
      );
    this.#review(host);
    return host;
  }

  /** The next job that may start. Call `finish` with its host when it has ended. */
  take(): readonly [host: BatchHost<Job>, job: Job] | undefined {
    const [host] = this.#ready;
    if (!host) return undefined;
    // Broken pages come in runs. So that one run does not pass for a dead host, each failure moves on to another part.
    const place = Math.floor(((host.failures * GOLDEN_RATIO) % 1) * host.jobs.length);
    const job = (place === 0 ? host.jobs.shift() : host.jobs.splice(place, 1)[0]) as Job;
    host.running++;
    this.#ready.delete(host);
    this.#review(host);
    return [host, job];
  }

  finish(host: BatchHost<Job>): void {
    host.running--;
    this.#review(host);
  }

  /** Starts none of the host's jobs for a while. A rest that has begun is not lengthened. */
  async rest(host: BatchHost<Job>, ms: number, signal: AbortSignal): Promise<void> {
    if (host.isResting) return;
    host.isResting = true;
    this.#review(host);
    await this.#clock.sleep(ms, signal);
    host.isResting = false;
    this.#review(host);
  }

  #review(host: BatchHost<Job>): void {
    if (host.jobs.length > 0 && !host.isResting && host.running < this.#maxPerHost) this.#ready.add(host);
    else this.#ready.delete(host);
    if (host.jobs.length === 0 && host.running === 0 && !host.isResting) this.#hosts.delete(host.key);
  }
}
