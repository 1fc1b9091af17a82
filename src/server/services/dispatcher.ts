import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../support/errors.js';
import { required } from '../../support/required.js';
import type { SubmissionRow, SubmissionStore } from '../db/submissions.js';
import { FairQueue } from './fair-queue.js';
import type { Judging } from './judging.js';

/** All rejudges and retries are queued under this id, which no user has, and so get one user's share of the judge. */
export const REJUDGE_OWNER = 0;
const RETRY_MS = 5000;

/**
 * Feeds stored submissions to the judge. A submission stays unfinished in the database until its result is saved, so
 * whatever a crash interrupts is judged after the restart, and nothing that was finished is judged again.
 */
export class Dispatcher {
  readonly queue = new FairQueue();
  readonly #store: SubmissionStore;
  readonly #judging: Judging;
  readonly #warn: (message: string) => void;
  readonly #running = new Map<number, Promise<void>>();
  readonly #stop = new AbortController();

  constructor(store: SubmissionStore, judging: Judging, warn: (message: string) => void) {
    this.#store = store;
    this.#judging = judging;
    this.#warn = warn;
  }

  /** Queues a submission that is stored as queued. */
  enqueue(owner: number, id: number): void {
    this.queue.add(owner, id);
    this.#startWaiting();
  }

  /** Marks submissions as queued, and queues them. Those that cannot be judged cause a warning and stay as they are. */
  async requeue(submissions: readonly SubmissionRow[], owner?: number): Promise<void> {
    const judgeable: SubmissionRow[] = [];
    const warnings = new Set<string>();
    for (const submission of submissions) {
      const reason = this.#whyNotJudgeable(submission);
      if (reason === undefined) {
        judgeable.push(submission);
      } else {
        warnings.add(reason);
      }
    }
    for (const warning of warnings) {
      this.#warn(warning);
    }
    const ids = judgeable.map(({ id }) => id);
    await this.#store.setStatus(ids, 'queued');
    for (const { id, userId } of judgeable) {
      this.enqueue(owner ?? userId, id);
    }
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#running.values());
  }

  #whyNotJudgeable({ problem, language }: SubmissionRow): string | undefined {
    if (!this.#judging.problems.some(({ id }) => id === problem)) {
      return `Submissions to ${problem} cannot be judged, since it is not served. Add it with --problem.`;
    }
    if (!this.#judging.languages.some(({ id }) => id === language)) {
      return `Submissions in ${language} cannot be judged, since the config has no such language. Add it, and start the server again.`;
    }
    return undefined;
  }

  #startWaiting(): void {
    while (this.#running.size < this.#judging.capacity() && !this.#stop.signal.aborted) {
      const id = this.queue.take((waiting) => this.#running.has(waiting));
      if (id === undefined) {
        return;
      }
      this.#running.set(
        id,
        this.#judge(id).finally(() => {
          this.#running.delete(id);
          this.#startWaiting();
        }),
      );
    }
  }

  /** A failure here is the machine's, such as a full disk or a lost Redis, so the submission waits and is tried again. */
  async #judge(id: number): Promise<void> {
    const { signal } = this.#stop;
    try {
      await this.#store.setStatus([id], 'running');
      const submission = required(await this.#store.find(id), `submission ${id}`);
      await this.#store.saveResult(id, await this.#judging.judge(submission, signal));
    } catch (error) {
      if (!signal.aborted) {
        this.#warn(`Submission ${id} will be tried again: ${messageOf(error)}`);
        // One AbortSignal per waiter, or Node warns of too many listeners.
        await setTimeout(RETRY_MS, undefined, { signal: AbortSignal.any([signal]) }).catch(() => undefined);
        this.queue.add(REJUDGE_OWNER, id);
      }
    }
  }
}
