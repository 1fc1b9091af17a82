export interface Job {
  owner: number;
  /** A job that is not ready keeps its place. */
  isReady(): boolean;
  /** Must not reject. */
  run(): Promise<void>;
}

/** The least number of jobs that may run beyond the capacity. */
const MIN_EXTRA_JOBS = 8;

/**
 * Starts jobs up to a capacity, their owners taking turns. An owner with no job running may start one beyond the
 * capacity, and so waits for a job slot rather than for another owner's whole job.
 */
export class FairQueue<Item extends Job = Job> {
  readonly #capacity: () => number;
  /** In the order of the owners' turns. */
  readonly #waiting = new Map<number, Item[]>();
  readonly #running = new Map<Item, Promise<void>>();
  #size = 0;
  #isStopped = false;

  constructor(capacity: () => number) {
    this.#capacity = capacity;
  }

  /** How many jobs wait. */
  get size(): number {
    return this.#size;
  }

  sizeFor(owner: number): number {
    return this.#waiting.get(owner)?.length ?? 0;
  }

  /** By owner, each one's oldest first. */
  get waiting(): ReadonlyMap<number, readonly Item[]> {
    return this.#waiting;
  }

  get running(): Item[] {
    return [...this.#running.keys()];
  }

  add(jobs: readonly Item[]): void {
    for (const job of jobs) {
      const own = this.#waiting.get(job.owner) ?? [];
      own.push(job);
      this.#waiting.set(job.owner, own);
    }
    this.#size += jobs.length;
    this.startWaiting();
  }

  /** Returns whether the job was still waiting. */
  remove(job: Item): boolean {
    const own = this.#waiting.get(job.owner) ?? [];
    const index = own.indexOf(job);
    if (index === -1) {
      return false;
    }
    own.splice(index, 1);
    this.#size--;
    if (own.length === 0) {
      this.#waiting.delete(job.owner);
    }
    return true;
  }

  /** To be called when a job may have become ready. */
  startWaiting(): void {
    for (let job = this.#next(); job !== undefined; job = this.#next()) {
      this.#start(job);
    }
  }

  /** Starts no more jobs, and waits for those that run. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#running.values());
  }

  /** A ready job of the owner with the fewest running. */
  #next(): Item | undefined {
    const capacity = this.#capacity();
    if (this.#isStopped || this.#running.size >= capacity + Math.max(MIN_EXTRA_JOBS, capacity)) {
      return undefined;
    }
    const counts = new Map<number, number>();
    for (const { owner } of this.#running.keys()) {
      counts.set(owner, (counts.get(owner) ?? 0) + 1);
    }
    let next: Item | undefined;
    let fewest = this.#running.size < capacity ? Number.POSITIVE_INFINITY : 1;
    for (const [owner, jobs] of this.#waiting) {
      const count = counts.get(owner) ?? 0;
      const job = count < fewest ? jobs.find((waiting) => waiting.isReady()) : undefined;
      if (job !== undefined) {
        next = job;
        fewest = count;
      }
      if (fewest === 0) {
        break;
      }
    }
    return next;
  }

  #start(job: Item): void {
    this.remove(job);
    const rest = this.#waiting.get(job.owner);
    if (rest !== undefined) {
      this.#waiting.delete(job.owner);
      this.#waiting.set(job.owner, rest);
    }
    const running = job.run().finally(() => {
      this.#running.delete(job);
      this.startWaiting();
    });
    this.#running.set(job, running);
  }
}
