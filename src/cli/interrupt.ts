import { constants } from 'node:os';

const GRACE_MS = 3000;

export class Interruption extends Error {
  override name = 'AbortError';
  /** As a shell reports it: 130 for Ctrl-C. */
  readonly status: number;

  constructor(signal: NodeJS.Signals) {
    super('Interrupted.');
    this.status = 128 + constants.signals[signal];
  }
}

/** Aborts on Ctrl-C or a request to end, so that the library cleans up. A second one, or a slow clean-up unless `isPatient`, exits. */
export const watchInterrupts = (isPatient: boolean): AbortSignal => {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      const interruption = new Interruption(signal);
      if (controller.signal.aborted) {
        process.exit(interruption.status);
      }
      controller.abort(interruption);
      if (!isPatient) {
        setTimeout(() => process.exit(interruption.status), GRACE_MS).unref();
      }
    });
  }
  return controller.signal;
};
