/** The nonces of signatures that have passed, in bounded memory. */
export class Nonces {
  /** Nonce to `created`, oldest first. */
  readonly #seen = new Map<string, number>();
  readonly #capacity: number;
  /** A signature created up to this time may be one that was forgotten. */
  #forgottenUpTo = Number.NEGATIVE_INFINITY;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Checks and records in one step. */
  use(nonce: string, created: number): "new" | "repeated" | "too-old" {
    if (this.#seen.has(nonce)) return "repeated";
    if (created <= this.#forgottenUpTo) return "too-old";
    this.#seen.set(nonce, created);
    if (this.#seen.size > this.#capacity) {
      for (const [oldest, time] of this.#seen) {
        if (this.#seen.size <= this.#capacity * 0.9) break;
        this.#seen.delete(oldest);
        this.#forgottenUpTo = Math.max(this.#forgottenUpTo, time);
      }
    }
    return "new";
  }
}
