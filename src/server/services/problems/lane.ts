import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { onAbort } from '../../../support/signals.js';

/** After this long, a job no longer holds up the next. */
const PATIENCE_MS = 10_000;
const MAX_RUNNING = 4;

/** A job whose signal aborts while it waits is rejected at once, and never starts. */
export type Lane = <Result>(job: () => Promise<Result>, signal: AbortSignal) => Promise<Result>;

/** Runs jobs in order, and one at a time so that judging keeps the machine. Only slow jobs overlap. */
export const createLane = (): Lane => {
  const running = pLimit(MAX_RUNNING);
  const starting = pLimit(1);
  return <Result>(job: () => Promise<Result>, signal: AbortSignal) =>
    new Promise<Result>((resolve, reject) => {
      const stopListening = onAbort(signal, () => reject(signal.reason));
      const run = async (): Promise<Result> => {
        stopListening();
        signal.throwIfAborted();
        return job();
      };
      void running(async () => {
        let end: Promise<void> | undefined;
        await starting(() => {
          end = run().then(resolve, reject);
          return Promise.race([end, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
        });
        await end;
      });
    });
};
