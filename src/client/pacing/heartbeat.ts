import { HEARTBEAT_MS } from "./policy.js";

interface Beating {
  beat(): void;
}

/** One timer for all the leases of a client, most of which end before it fires. It keeps no process alive. */
export class Heartbeat {
  readonly #leases = new Set<Beating>();
  #timer: ReturnType<typeof setInterval> | undefined;

  add(lease: Beating): void {
    this.#leases.add(lease);
    if (this.#timer) return;
    this.#timer = setInterval(() => this.#beat(), HEARTBEAT_MS);
    this.#timer.unref?.();
  }

  delete(lease: Beating): void {
    this.#leases.delete(lease);
  }

  #beat(): void {
    for (const lease of this.#leases) lease.beat();
    if (this.#leases.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
