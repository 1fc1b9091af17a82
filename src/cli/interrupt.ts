import { constants } from 'node:os';

const GRACE_MS = 3000;

export class Interruption extends Error {
  override name = 'AbortError';
  /** The exit status, as a shell reports a signal: 130 for Ctrl-C. */
  readonly status: number;

  constructor(signal: NodeJS.Signals) {
    super('Interrupted.');
    this.status = 128 + constants.signals[signal];
  }
}

/**
 * A signal that aborts on Ctrl-C, SIGTERM or SIGHUP, so that the library can clean up. The process exits at once on a
 * second interrupt, and after a grace period unless `waitsForCleanUp`.
 */
export const watchInterrupts = (waitsForCleanUp: boolean): AbortSignal => {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      const interruption = new Interruption(signal);
      if (controller.signal.aborted) {
        process.exit(interruption.status);
      }
      controller.abort(interruption);
      if (!waitsForCleanUp) {
        setTimeout(() => process.exit(interruption.status), GRACE_MS).unref();
      }
    });
  }
  return controller.signal;
};
