export interface StoreTime {
  /** The store's own clock, in milliseconds. */
  readonly now: number;
  /** If the store knows that it has lost its contents, as in a restart: when. */
  readonly lostAt?: number | undefined;
  /** If the store cannot tell its first use from a loss: when it was last found empty. */
  readonly emptyAt?: number | undefined;
}

export interface StoreEntry {
  readonly value: string;
  /** After this long the entry is gone. */
  readonly ttlMs: number;
  /** For this long it must not be evicted. */
  readonly pinMs?: number | undefined;
}

/** Where clients keep robots.txt files and pacing state. Clients that share one are polite together. */
export interface Store {
  /**
   * Reads a key and, if `change` returns an entry, writes it, as one atomic step. `change` may be called again
   * after a conflict; the last call counts. Rejects if the store cannot be reached.
   */
  update(
    key: string,
    change: (value: string | undefined, time: StoreTime) => StoreEntry | undefined,
  ): Promise<void>;
}
