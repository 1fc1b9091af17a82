/** Starts tasks several at a time, for when starting them has a cost that they can share. */
export interface Bursts {
  /** Bursts grow up to this size, so that a loop that ends early wastes little. */
  most: number;
  /** The width grows, slowly, by up to this much, so that work does not run out while a burst is started. */
  lead?: number;
  around(start: () => void): void;
}

const ONE_BY_ONE: Bursts = { most: 1, around: (start) => start() };

/**
 * Runs about `width` tasks ahead and yields their results in order, so that the width never changes what a loop over
 * them sees. Leaving the loop waits for the tasks under way, and drops their results and errors.
 */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  width: number,
  task: (item: Item) => Promise<Result>,
  { most, lead = 0, around }: Bursts = ONE_BY_ONE,
): AsyncGenerator<Result, void> {
  const rest = items[Symbol.iterator]();
  const pending: Promise<Result>[] = [];
  let [isDone, started] = [false, 0];
  const startBurst = (): void => {
    for (let left = Math.min(most, 1 + (started >> 1)); left > 0 && !isDone; left--) {
      const next = rest.next();
      isDone = next.done === true;
      if (!isDone) {
        started++;
        pending.push(task(next.value));
        pending.at(-1)!.catch(() => undefined);
      }
    }
  };
  try {
    while (!isDone || pending.length > 0) {
      if (!isDone && pending.length < width + Math.min(lead, started >> 5)) {
        around(startBurst);
      } else {
        yield await pending.shift()!;
      }
    }
  } finally {
    await Promise.allSettled(pending);
  }
}
