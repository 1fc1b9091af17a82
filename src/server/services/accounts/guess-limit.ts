import pLimit, { type LimitFunction } from 'p-limit';
import { ExpiringMap } from './expiring-map.js';
import { HASHES_AT_ONCE } from './secrets.js';

/** An attempt that was not checked. */
export class TooManyAttempts extends Error {
  readonly waitSeconds: number;

  constructor(waitSeconds: number) {
    super(`Too many attempts. Try again in ${waitSeconds} s.`);
    this.waitSeconds = waitSeconds;
  }
}

/** How many attempts may be unanswered. These bound the memory that a flood takes. */
const MAX_OPEN = { name: 200, address: 1000, site: 5000 };
const BUSY_WAIT_SECONDS = 10;

/** For each key: a queue of attempts, and a count of failures in the minute since the first. */
class KeyedLimit {
  readonly #queues = new Map<string, { run: LimitFunction; open: number }>();
  readonly #failures = new ExpiringMap<string, { count: number }>(60_000);
  readonly #limits: { failures: number; atOnce: number; open: number };

  constructor(limits: { failures: number; atOnce: number; open: number }) {
    this.#limits = limits;
  }

  /** Runs `check` in its turn. It has failed if it resolves to undefined. */
  async attempt<Result>(key: string, check: () => Promise<Result | undefined>): Promise<Result | undefined> {
    const queue = this.#queues.get(key) ?? { run: pLimit(this.#limits.atOnce), open: 0 };
    if (queue.open >= this.#limits.open) {
      throw new TooManyAttempts(BUSY_WAIT_SECONDS);
    }
    this.#queues.set(key, queue);
    queue.open++;
    try {
      return await queue.run(() => this.#count(key, check));
    } finally {
      if (--queue.open === 0) {
        this.#queues.delete(key);
      }
    }
  }

  async #count<Result>(key: string, check: () => Promise<Result | undefined>): Promise<Result | undefined> {
    const failures = this.#failures.get(key) ?? { count: 0 };
    if (failures.count >= this.#limits.failures) {
      throw new TooManyAttempts(Math.max(1, Math.ceil(((this.#failures.expiryOf(key) ?? 0) - Date.now()) / 1000)));
    }
    // It is a failure until it proves otherwise, so that attempts checked at once cannot pass the limit.
    if (failures.count++ === 0) {
      this.#failures.set(key, failures);
    }
    let hasFailed = false;
    try {
      const result = await check();
      hasFailed = result === undefined;
      return result;
    } finally {
      if (!hasFailed && --failures.count === 0 && this.#failures.get(key) === failures) {
        this.#failures.delete(key);
      }
    }
  }
}

/**
 * Limits wrong passwords. A whole class may share an address, so its attempts wait their turn and only failures count.
 * A name is limited for each address, since otherwise anyone could lock its owner out.
 */
export class GuessLimit {
  readonly #byName: KeyedLimit;
  readonly #byAddress: KeyedLimit;
  #open = 0;

  constructor(perMinute: number) {
    this.#byName = new KeyedLimit({ failures: perMinute, atOnce: 1, open: MAX_OPEN.name });
    this.#byAddress = new KeyedLimit({ failures: 10 * perMinute, atOnce: HASHES_AT_ONCE, open: MAX_OPEN.address });
  }

  /** `check` resolves to undefined for a wrong guess. Rejects with TooManyAttempts instead of calling it. */
  async attempt<Result>(
    address: string,
    nameKey: string,
    check: () => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    if (this.#open >= MAX_OPEN.site) {
      throw new TooManyAttempts(BUSY_WAIT_SECONDS);
    }
    this.#open++;
    try {
      return await this.#byName.attempt(`${address} ${nameKey}`, () => this.#byAddress.attempt(address, check));
    } finally {
      this.#open--;
    }
  }
}
