import { MIB } from '../../support/units.js';

export interface ServerLimits {
  /** Past it, 413. A source is at most 1 MiB in any case. */
  requestBytes: number;
  /** For each user. Past it, 429. */
  submissionsPerMinute: number;
  /** Failed ones, for each name from each address; ten times as many for an address in all. Past it, 429. */
  signInsPerMinute: number;
  /** Submissions that wait. Past it, 503. One user may take a tenth of it, or at least 30 places; past that, 429. */
  queueLength: number;
}

export const DEFAULT_SERVER_LIMITS: ServerLimits = {
  requestBytes: 2 * MIB,
  submissionsPerMinute: 30,
  signInsPerMinute: 10,
  queueLength: 5000,
};

const MINUTE_MS = 60_000;

/** Counts what each key did in the last minute. */
export class RateLimit {
  readonly #most: number;
  readonly #times = new Map<string, number[]>();

  constructor(most: number) {
    this.#most = most;
  }

  /** How many seconds `key` must wait. Zero if it need not. */
  waitFor(key: string): number {
    const oldest = this.#times.get(key)?.at(-this.#most) ?? Number.NEGATIVE_INFINITY;
    return Math.max(0, Math.ceil((oldest + MINUTE_MS - performance.now()) / 1000));
  }

  add(key: string): void {
    const now = performance.now();
    const times = this.#times.get(key) ?? [];
    // Keys stay in the order of their last use, so the stale ones are at the front.
    this.#times.delete(key);
    this.#times.set(key, [...times.filter((time) => time > now - MINUTE_MS), now]);
    for (const [other, used] of this.#times) {
      if ((used.at(-1) ?? 0) > now - MINUTE_MS) {
        break;
      }
      this.#times.delete(other);
    }
  }

  /** Takes back the last `add`. */
  forgive(key: string): void {
    this.#times.get(key)?.pop();
  }
}
