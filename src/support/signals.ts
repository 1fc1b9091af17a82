/** Aborts when either does. */
export const eitherSignal = (own: AbortSignal, given: AbortSignal | undefined): AbortSignal =>
  AbortSignal.any(given === undefined ? [own] : [own, given]);

const watches = new WeakMap<AbortSignal, { callbacks: Set<() => void>; listener(): void }>();

/**
 * Calls `callback` on an abort, until the returned function is called. All callbacks share one listener, since Node
 * prints a warning at a signal's eleventh, and the signal may be the caller's own.
 */
export const onAbort = (signal: AbortSignal | undefined, callback: () => void): (() => void) => {
  if (signal === undefined) {
    return () => undefined;
  }
  if (!watches.has(signal)) {
    const callbacks = new Set<() => void>();
    const listener = (): void => {
      for (const each of callbacks) {
        each();
      }
    };
    watches.set(signal, { callbacks, listener });
    signal.addEventListener('abort', listener);
  }
  const { callbacks, listener } = watches.get(signal)!;
  callbacks.add(callback);
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0) {
      watches.delete(signal);
      signal.removeEventListener('abort', listener);
    }
  };
};
