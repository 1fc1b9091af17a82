import { once } from 'node:events';

/** Node's own `aborted` holds its waiter weakly: once that is garbage-collected, an abort never resumes it. */
export const untilAborted = async (signal: AbortSignal): Promise<void> => {
  if (!signal.aborted) {
    await once(signal, 'abort');
  }
};
