/**
 * The items of each batch in turn. A generator that yields each one costs several times as much, and cannot be told
 * to stop while it waits: `onReturn` is called at once.
 */
export function oneByOne<Item>(
  batches: AsyncGenerator<readonly Item[]>,
  { signal, onReturn }: { signal?: AbortSignal; onReturn?: () => void } = {},
): AsyncIterableIterator<Item> {
  let batch: readonly Item[] = [];
  let position = 0;
  let isDone = false;
  /** Callers that ask while a batch is awaited share that wait, and are then served in order. */
  let loading: Promise<void> | undefined;

  async function load(): Promise<void> {
    try {
      const { done = false, value = [] } = await batches.next();
      if (!isDone) [batch, position, isDone] = [value, 0, done];
    } catch (error) {
      if (!isDone) throw error;
    } finally {
      loading = undefined;
    }
  }

  async function nextAfterLoading(): Promise<IteratorResult<Item>> {
    signal?.throwIfAborted();
    while (position === batch.length && !isDone) {
      loading ??= load();
      await loading;
      signal?.throwIfAborted();
    }
    return position < batch.length
      ? { done: false, value: batch[position++] as Item }
      : { done: true, value: undefined };
  }

  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next: () =>
      position < batch.length && !signal?.aborted
        ? Promise.resolve({ done: false, value: batch[position++] as Item })
        : nextAfterLoading(),
    async return() {
      [batch, position, isDone] = [[], 0, true];
      onReturn?.();
      await batches.return(undefined);
      return { done: true, value: undefined };
    },
  };
}
