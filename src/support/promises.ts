/**
 * Like Promise.all, but when one fails it calls `onFailure` and waits for the rest before it throws, so that nothing
 * is still writing when the caller cleans up. The error is that of the earliest in the list.
 */
export const settleAll = async <Result>(
  promises: readonly Promise<Result>[],
  onFailure?: () => void,
): Promise<Result[]> => {
  for (const promise of promises) {
    promise.catch(() => onFailure?.());
  }
  return (await Promise.allSettled(promises)).map((outcome) => {
    if (outcome.status === 'rejected') {
      throw outcome.reason;
    }
    return outcome.value;
  });
};
