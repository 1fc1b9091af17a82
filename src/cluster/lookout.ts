import { EventEmitter } from 'node:events';
import type { Connection } from './redis.js';
import { listWorkers, type Presence } from './roll.js';

const LOOK_MS = 1000;

/** How long to wait for a worker that may be starting, and for one that was there, or for Redis, to come back. */
export const PATIENCE_MS = { start: 4000, return: 60_000 };

/** A caller's view of Redis and the workers, renewed each second. It emits `look` each time, and a job's id when it has a reply. */
export class Lookout extends EventEmitter {
  workers: readonly Presence[] = [];
  readonly #connection: Connection;
  readonly #openedAt = performance.now();
  readonly #seenAt = new Map<string, number>();
  #answeredAt = performance.now();
  readonly #timer: NodeJS.Timeout;

  constructor(connection: Connection) {
    super();
    this.setMaxListeners(0);
    this.#connection = connection;
    this.#timer = setInterval(() => {
      if (connection.redis.status === 'ready') {
        this.look().catch(() => undefined);
      }
      this.emit('look');
    }, LOOK_MS);
  }

  async look(): Promise<void> {
    this.workers = await listWorkers(this.#connection.redis);
    this.#answeredAt = performance.now();
    for (const language of this.workers.flatMap(({ languages }) => languages)) {
      this.#seenAt.set(language, this.#answeredAt);
    }
  }

  get isRedisGone(): boolean {
    return this.#connection.redis.status !== 'ready' && performance.now() - this.#answeredAt > PATIENCE_MS.return;
  }

  /** Judged by the last look, so that time in which we were not looking does not count. */
  lacksWorkerFor(language: string): boolean {
    const seenAt = this.#seenAt.get(language);
    return this.#answeredAt > (seenAt === undefined ? this.#openedAt + PATIENCE_MS.start : seenAt + PATIENCE_MS.return);
  }

  close(): void {
    clearInterval(this.#timer);
  }
}
