import { eitherSignal } from './signals.js';

export interface InOrderOptions {
  /** About how many tasks are under way at once. */
  width: number;
  /** Tasks start in batches that grow up to this size, for work that is cheaper in bulk. By default, one by one. */
  batch?: number | undefined;
  /** In a long loop the width grows, slowly, by up to this much. A loop that ends early then wastes little. */
  extraWidth?: number | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Runs tasks ahead of their turn and yields their results in order, so that the width never changes what a loop over
 * them sees. Leaving the loop aborts the tasks under way, waits for them, and drops their results and errors.
 */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  task: (item: Item, signal: AbortSignal) => Promise<Result>,
  { width, batch = 1, extraWidth = 0, signal }: InOrderOptions,
): AsyncGenerator<Result> {
  const stop = new AbortController();
  const taskSignal = eitherSignal(stop.signal, signal);
  const iterator = items[Symbol.iterator]();
  const pending: Promise<Result>[] = [];
  let isExhausted = false;
  let started = 0;

  const startBatch = (): void => {
    for (let left = Math.min(batch, 1 + Math.floor(started / 2)); left > 0; left--) {
      const next = iterator.next();
      if (next.done) {
        isExhausted = true;
        return;
      }
      const result = task(next.value, taskSignal);
      // A failure is thrown in its turn, and must not count as unhandled until then.
      result.catch(() => undefined);
      pending.push(result);
      started++;
    }
  };

  try {
    for (;;) {
      while (!isExhausted && pending.length < width + Math.min(extraWidth, Math.floor(started / 32))) {
        startBatch();
      }
      const next = pending.shift();
      if (next === undefined) {
        return;
      }
      yield await next;
    }
  } finally {
    stop.abort();
    await Promise.allSettled(pending);
  }
}
