import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../../support/errors.js';
import type { Core } from '../core.js';

/** Anyone may ask, so one answer serves for this long. */
const REUSE_MS = 1000;
const PATIENCE_MS = 3000;

/** Throws, with the cause and the cure, if something keeps the site from judging. It may repair what it finds. */
type HealthCheck = () => unknown;

/** Whether the site can judge now. */
export class HealthService {
  readonly #checks: readonly HealthCheck[];
  #latest: Promise<string[]> | undefined;

  constructor({ db, judging, catalog, dispatcher }: Core) {
    this.#checks = [
      () => db.checkHealth(),
      async () => {
        await judging.session.executor.checkHealth();
        await catalog.checkHealth();
      },
      () => dispatcher.checkHealth(),
    ];
  }

  /** What is wrong, for organisers only: it may name paths and tests. */
  async problems(): Promise<string[]> {
    this.#latest ??= this.#check();
    const slow = setTimeout(PATIENCE_MS, ['The judge is making lost files again, or waiting for Redis.'], {
      ref: false,
    });
    return Promise.race([this.#latest, slow]);
  }

  async #check(): Promise<string[]> {
    const outcomes = await Promise.allSettled(this.#checks.map(async (check) => check()));
    void setTimeout(REUSE_MS, undefined, { ref: false }).then(() => {
      this.#latest = undefined;
    });
    return [
      ...new Set(outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? messageOf(outcome.reason) : []))),
    ];
  }
}
