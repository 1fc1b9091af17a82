import type { Worker } from 'bullmq';
import { AssizeError } from '../../support/errors.js';

/** Keeps a worker from taking jobs while it cannot do them. One with a full disk would otherwise fail the whole queue. */
export class Readiness {
  readonly #workers: readonly Pick<Worker, 'pause' | 'resume'>[];
  readonly #checkIn: () => Promise<void>;
  readonly #warn: (message: string) => void;
  #isChecking = false;
  #isPaused = false;

  /** `checkIn` tells callers that the worker is there. It rejects with an AssizeError if the worker is unfit. */
  constructor(
    workers: readonly Pick<Worker, 'pause' | 'resume'>[],
    checkIn: () => Promise<void>,
    warn: (message: string) => void,
  ) {
    this.#workers = workers;
    this.#checkIn = checkIn;
    this.#warn = warn;
  }

  async renew(): Promise<void> {
    if (this.#isChecking) {
      return;
    }
    this.#isChecking = true;
    try {
      await this.#checkIn();
      this.#setPaused(false, 'Taking jobs again.');
    } catch (error) {
      // Any other error is a lost connection, which is reported elsewhere.
      if (error instanceof AssizeError) {
        this.#setPaused(true, `Taking no jobs for now. ${error.message}`);
      }
    } finally {
      this.#isChecking = false;
    }
  }

  #setPaused(isPaused: boolean, message: string): void {
    if (isPaused === this.#isPaused) {
      return;
    }
    this.#isPaused = isPaused;
    this.#warn(message);
    for (const worker of this.#workers) {
      void (isPaused ? worker.pause(true) : worker.resume());
    }
  }
}
