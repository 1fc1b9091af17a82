import { EventEmitter } from 'node:events';
import type { Redis } from 'ioredis';
import { listWorkers, type Presence } from './roll.js';

const LOOK_MS = 1000;

/** How long to wait for a worker that may be starting, and for one that was there, or for Redis, to come back. */
export const PATIENCE_MS = { start: 4000, return: 60_000 };

/** A caller's view of Redis and the workers, renewed each second. It emits `look` each time, and a job's id when it has a reply. */
export class Lookout extends EventEmitter {
  workers: readonly Presence[] = [];
  readonly #redis: Redis;
  readonly #isPatient: boolean;
  readonly #seenAt = new Map<string, number>();
  /** Its clock, which stands while Redis is away or this process is busy: neither says anything about the workers. */
  #watchedMs = 0;
  #unansweredMs = 0;
  #isLooking = false;
  readonly #timer: NodeJS.Timeout;

  /** It has a connection of its own, so that a long upload does not pass for silence. */
  constructor(redis: Redis, isPatient: boolean) {
    super();
    this.setMaxListeners(0);
    this.#redis = redis.duplicate().on('error', () => undefined);
    this.#isPatient = isPatient;
    this.#timer = setInterval(() => {
      this.#unansweredMs += LOOK_MS;
      if (!this.#isLooking) {
        this.look().catch(() => undefined);
      }
      this.emit('look');
    }, LOOK_MS);
  }

  get #isWaitingForAny(): boolean {
    return this.#isPatient && this.workers.length === 0;
  }

  async look(): Promise<void> {
    this.#isLooking = true;
    try {
      this.workers = await listWorkers(this.#redis);
    } finally {
      this.#isLooking = false;
    }
    this.#unansweredMs = 0;
    this.#watchedMs += this.#isWaitingForAny ? 0 : LOOK_MS;
    for (const language of this.workers.flatMap(({ languages }) => languages)) {
      this.#seenAt.set(language, this.#watchedMs);
    }
  }

  /** The look before this one has had no answer. */
  get isRedisSilent(): boolean {
    return this.#unansweredMs > LOOK_MS;
  }

  /** By its answers, since a frozen server or a cut cable leaves the connection open. */
  get isRedisGone(): boolean {
    return this.#unansweredMs > PATIENCE_MS.return;
  }

  lacksWorkerFor(language: string): boolean {
    const seenAt = this.#seenAt.get(language);
    const deadline = seenAt === undefined ? PATIENCE_MS.start : seenAt + PATIENCE_MS.return;
    return !this.#isWaitingForAny && this.#watchedMs > deadline;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#redis.disconnect();
  }
}
