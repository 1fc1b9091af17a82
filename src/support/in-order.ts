/**
 * Runs up to `width` tasks ahead and yields their results in order, so that the width never changes what a loop over
 * them sees. Leaving the loop waits for the tasks under way, and drops their results and errors.
 */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  width: number,
  task: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  try {
    for (const item of items) {
      const started = task(item);
      started.catch(() => undefined);
      pending.push(started);
      if (pending.length >= width) {
        yield await pending.shift()!;
      }
    }
    while (pending.length > 0) {
      yield await pending.shift()!;
    }
  } finally {
    await Promise.allSettled(pending);
  }
}
