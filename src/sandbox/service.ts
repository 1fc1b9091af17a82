// A service is a long-lived program, such as the module host. Besides its standard streams it inherits two descriptors
// from the judge: a socket for its requests and replies, and a file that the judge can read while the service is busy.
import type { Duplex } from 'node:stream';
import type { RunRequest, RunResult } from './run.js';
import type { Runner } from './runner.js';

export type ServiceRequest = RunRequest & Required<Pick<RunRequest, 'service'>>;

/** A service does not keep the judge alive, and is killed when the judge exits in any way. */
export interface Service {
  socket: Duplex;
  /** Settles once all that the program sent has been read. Rejects if it was stopped, or if the sandbox failed. */
  ended: Promise<RunResult>;
  /** Kills the program, and waits until nothing is left. */
  stop(): Promise<void>;
}

export const runService = (runner: Runner, request: ServiceRequest): Service => {
  runner.unref();
  return {
    socket: runner.serviceSocket,
    ended: runner.run(request, undefined).finally(() => runner.close()),
    stop: () => runner.close(),
  };
};
