import { setTimeout } from 'node:timers/promises';
import { MachineFault } from './errors.js';

/** The wait before each further try. A lost file is back at once, and a full disk may be freed as other runs end. */
const WAITS_MS = [0, 50, 250];

/** Calls `work` again after a MachineFault, up to four times in all. The last fault is final, so that retries do not multiply. */
export const retryMachineFaults = async <Result>(
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> => {
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof MachineFault) || error.isFinal) {
        throw error;
      }
      const waitMs = WAITS_MS[retries];
      if (waitMs === undefined) {
        throw new MachineFault(error.message, { isFinal: true, cause: error.cause });
      }
      await setTimeout(waitMs);
      signal?.throwIfAborted();
    }
  }
};
