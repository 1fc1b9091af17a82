import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../../support/errors.js';
import type { Core } from '../core.js';

/** Anyone may ask, so one answer serves for this long. */
const REUSE_MS = 1000;
const PATIENCE_MS = 3000;
const PAGE_PATIENCE_MS = 50;

/** Throws, with the cause and the cure, if something keeps the site from judging. It may repair what it finds. */
type HealthCheck = () => unknown;

/** Whether the site can judge now. */
export class HealthService {
  readonly #checks: readonly HealthCheck[];
  /** By check, what it found when it last ended. */
  readonly #findings: (string | undefined)[] = [];
  #latest: Promise<void> | undefined;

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
    return (await this.#checkWithin(PATIENCE_MS))
      ? this.#found()
      : ['The judge is making lost files again, or waiting for Redis.'];
  }

  /** The same for a page, which does not wait for a slow check, but shows what that found the last time. */
  async recentProblems(): Promise<string[]> {
    await this.#checkWithin(PAGE_PATIENCE_MS);
    return this.#found();
  }

  #found(): string[] {
    return [...new Set(this.#findings.filter((finding) => finding !== undefined))];
  }

  /** Resolves to whether all checks ended in time. */
  #checkWithin(ms: number): Promise<boolean> {
    this.#latest ??= this.#checkAll();
    return Promise.race([this.#latest.then(() => true), setTimeout(ms, false, { ref: false })]);
  }

  async #checkAll(): Promise<void> {
    const run = async (check: HealthCheck, index: number): Promise<void> => {
      try {
        await check();
        this.#findings[index] = undefined;
      } catch (error) {
        this.#findings[index] = messageOf(error);
      }
    };
    await Promise.all(this.#checks.map(run));
    void setTimeout(REUSE_MS, undefined, { ref: false }).then(() => {
      this.#latest = undefined;
    });
  }
}
