import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../../support/errors.js';
import type { Core } from '../core.js';

/** Anyone may ask, so one answer serves for this long. */
const REUSE_MS = 1000;
const PATIENCE_MS = 3000;
/** A page may show an answer that is this old. */
const RECENT_MS = 10_000;

/** Throws, with the cause and the cure, if something keeps the site from judging. It may repair what it finds. */
type HealthCheck = () => unknown;

/** Whether the site can judge now. */
export class HealthService {
  readonly #checks: readonly HealthCheck[];
  #latest: Promise<string[]> | undefined;
  #lastAnswer: { problems: string[]; at: number } | undefined;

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

  /** The same for a page, which should not wait for a check if one has ended lately. The next is started meanwhile. */
  async recentProblems(): Promise<string[]> {
    const last = this.#lastAnswer;
    const next = this.problems();
    return last !== undefined && performance.now() - last.at < RECENT_MS ? last.problems : next;
  }

  async #check(): Promise<string[]> {
    const outcomes = await Promise.allSettled(this.#checks.map(async (check) => check()));
    void setTimeout(REUSE_MS, undefined, { ref: false }).then(() => {
      this.#latest = undefined;
    });
    const problems = [
      ...new Set(outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? messageOf(outcome.reason) : []))),
    ];
    this.#lastAnswer = { problems, at: performance.now() };
    return problems;
  }
}
