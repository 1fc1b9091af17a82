import { setTimeout } from 'node:timers/promises';
import type { JudgeResult } from '../../model/result.js';
import { messageOf } from '../../support/errors.js';
import type { Submission, Submissions } from '../db/submissions.js';
import { FairQueue } from './fair-queue.js';

export interface Judging {
  /** It changes as workers come and go. */
  capacity(): number;
  /** Why a stored submission cannot be judged with the server's present settings, if so. */
  obstacleTo(submission: Submission): string | undefined;
  judge(submission: Submission, signal: AbortSignal): Promise<JudgeResult>;
  onError(message: string): void;
}

/** Rejudging shares one line, and so gets one user's share of the judge. */
export const REJUDGE_LANE = 0;
const RETRY_MS = 5000;

/**
 * Feeds stored submissions to the judge. The database is the queue of record: a submission stays unfinished there until its
 * result is saved, so whatever a crash interrupts is judged after the restart, and nothing that was finished is.
 */
export class Dispatcher {
  readonly queue = new FairQueue();
  readonly #submissions: Submissions;
  readonly #judging: Judging;
  readonly #running = new Map<number, Promise<void>>();
  readonly #stop = new AbortController();

  constructor(submissions: Submissions, judging: Judging) {
    this.#submissions = submissions;
    this.#judging = judging;
  }

  /** Marks stored submissions as waiting, and queues them. Those that cannot be judged are told of, and stay as they are. */
  requeue(submissions: readonly Submission[], lane?: number): void {
    const obstacles = submissions.map((submission) => this.#judging.obstacleTo(submission));
    for (const obstacle of new Set(obstacles.filter((found) => found !== undefined))) {
      this.#judging.onError(obstacle);
    }
    const waiting = submissions.filter((_, index) => obstacles[index] === undefined);
    this.#submissions.setStatus(
      waiting.map(({ id }) => id),
      'queued',
    );
    for (const { id, userId } of waiting) {
      this.enqueue(lane ?? userId, id);
    }
  }

  enqueue(lane: number, id: number): void {
    this.queue.add(lane, id);
    this.#fill();
  }

  #fill(): void {
    while (this.#running.size < this.#judging.capacity() && !this.#stop.signal.aborted) {
      const id = this.queue.take((waiting) => this.#running.has(waiting));
      if (id === undefined) {
        return;
      }
      this.#running.set(
        id,
        this.#judge(id).finally(() => {
          this.#running.delete(id);
          this.#fill();
        }),
      );
    }
  }

  /** A failure here is the machine's, such as a full disk or a lost Redis, so the submission waits and is tried again. */
  async #judge(id: number): Promise<void> {
    const { signal } = this.#stop;
    try {
      this.#submissions.setStatus([id], 'running');
      this.#submissions.finish(id, await this.#judging.judge(this.#submissions.find(id)!, signal));
    } catch (error) {
      if (!signal.aborted) {
        this.#judging.onError(`Submission ${id} will be tried again: ${messageOf(error)}`);
        // A signal of its own, since many may wait at once.
        await setTimeout(RETRY_MS, undefined, { signal: AbortSignal.any([signal]) }).catch(() => undefined);
        this.queue.add(REJUDGE_LANE, id);
      }
    }
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#running.values());
  }
}
