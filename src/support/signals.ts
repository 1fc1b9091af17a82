/** A signal that aborts when either of these does. */
export const eitherSignal = (own: AbortSignal, given: AbortSignal | undefined): AbortSignal =>
  AbortSignal.any(given === undefined ? [own] : [own, given]);

interface SharedListener {
  callbacks: Set<() => void>;
  listener(): void;
}

const sharedListeners = new WeakMap<AbortSignal, SharedListener>();

const addSharedListener = (signal: AbortSignal): SharedListener => {
  const callbacks = new Set<() => void>();
  const listener = (): void => {
    for (const callback of callbacks) {
      callback();
    }
  };
  sharedListeners.set(signal, { callbacks, listener });
  signal.addEventListener('abort', listener);
  return { callbacks, listener };
};

/**
 * Calls `callback` on an abort, until the returned function is called. All callbacks share one listener, since Node
 * prints a warning when a signal has more than ten, and the signal may be the caller's own.
 */
export const onAbort = (signal: AbortSignal | undefined, callback: () => void): (() => void) => {
  if (signal === undefined) {
    return () => undefined;
  }
  const { callbacks, listener } = sharedListeners.get(signal) ?? addSharedListener(signal);
  callbacks.add(callback);
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0) {
      sharedListeners.delete(signal);
      signal.removeEventListener('abort', listener);
    }
  };
};
