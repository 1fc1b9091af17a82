import { EventEmitter } from 'node:events';
import type { Redis } from 'ioredis';
import type { WorkerStatus } from '../executor.js';
import { listWorkers } from './worker-registry.js';

const POLL_MS = 1000;
/** How long a worker that is gone stays in the list that organisers see. */
const LIST_GONE_MS = 600_000;

/** How long to wait for a worker that may be starting, and for a lost worker or Redis to come back. */
export const WAIT_MS = { start: 4000, return: 60_000 };

/** Polls Redis each second for the live workers, and emits `poll` each time. */
export class WorkerMonitor extends EventEmitter {
  /** Those that take jobs. */
  workers: readonly WorkerStatus[] = [];
  #statuses = new Map<string, WorkerStatus>();
  readonly #redis: Redis;
  readonly #waitsForWorkers: boolean;
  /** When each language last had a worker, by `#clockMs`. */
  readonly #seenAt = new Map<string, number>();
  /** This clock stands still while Redis is away or this process is busy, since neither says anything about the workers. */
  #clockMs = 0;
  #unansweredMs = 0;
  #isPolling = false;
  readonly #timer: NodeJS.Timeout;

  /** The monitor has a connection of its own, so that a long upload is not taken for silence. */
  constructor(redis: Redis, waitsForWorkers: boolean) {
    super();
    this.setMaxListeners(0);
    this.#redis = redis.duplicate().on('error', () => undefined);
    this.#waitsForWorkers = waitsForWorkers;
    this.#timer = setInterval(() => {
      this.#unansweredMs += POLL_MS;
      if (!this.#isPolling) {
        this.poll().catch(() => undefined);
      }
      this.emit('poll');
    }, POLL_MS);
  }

  get #isWaitingForAnyWorker(): boolean {
    return this.#waitsForWorkers && this.workers.length === 0;
  }

  async poll(): Promise<void> {
    this.#isPolling = true;
    try {
      this.#update(await listWorkers(this.#redis));
    } finally {
      this.#isPolling = false;
    }
    this.#unansweredMs = 0;
    this.#clockMs += this.#isWaitingForAnyWorker ? 0 : POLL_MS;
    for (const language of this.workers.flatMap(({ languages }) => languages)) {
      this.#seenAt.set(language, this.#clockMs);
    }
  }

  /** With those that are unfit, or lately gone. */
  get statuses(): WorkerStatus[] {
    return [...this.#statuses.values()];
  }

  #update(connected: Map<string, WorkerStatus>): void {
    this.workers = [...connected.values()].filter(({ failure }) => failure === undefined);
    for (const [id, status] of this.#statuses) {
      if (!connected.has(id) && Date.now() - status.seenAt < LIST_GONE_MS) {
        connected.set(id, { ...status, isGone: true });
      }
    }
    this.#statuses = connected;
  }

  /** The previous poll has had no answer. */
  get isRedisSilent(): boolean {
    return this.#unansweredMs > POLL_MS;
  }

  /** Judged by unanswered polls, since a frozen server or a cut cable leaves the connection open. */
  get isRedisGone(): boolean {
    return this.#unansweredMs > WAIT_MS.return;
  }

  /** Whether a language has had no worker for so long that its jobs should wait no more. */
  hasGivenUpOn(language: string): boolean {
    const seenAt = this.#seenAt.get(language);
    const deadline = seenAt === undefined ? WAIT_MS.start : seenAt + WAIT_MS.return;
    return !this.#isWaitingForAnyWorker && this.#clockMs > deadline;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#redis.disconnect();
  }
}
