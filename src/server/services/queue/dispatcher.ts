import { setTimeout } from 'node:timers/promises';
import { isOutputs } from '../../../model/submission.js';
import { MachineFault, messageOf } from '../../../support/errors.js';
import { required } from '../../../support/required.js';
import type { SubmissionRow, SubmissionStore } from '../../db/submissions.js';
import type { Judging } from '../judging.js';
import type { ProblemCatalog } from '../problems/catalog.js';
import { FairQueue } from './fair-queue.js';

/** All rejudges and retries are queued under this id, which no user has, and so get one user's share of the judge. */
export const REJUDGE_OWNER = 0;
/** The wait before each further try of a submission that the machine failed on. */
const RETRY_WAITS_MS = [1000, 5000];
/** How long a failure counts against the site's health, unless a later submission is judged. */
const FAILURE_COUNTS_MS = 60_000;

/**
 * Feeds stored submissions to the judge. A submission stays unfinished in the database until its result is saved, so
 * whatever a crash interrupts is judged after the restart, and nothing that was finished is judged again.
 */
export class Dispatcher {
  readonly queue = new FairQueue();
  readonly #store: SubmissionStore;
  readonly #judging: Judging;
  readonly #catalog: ProblemCatalog;
  readonly #warn: (message: string) => void;
  readonly #running = new Map<number, Promise<void>>();
  readonly #stop = new AbortController();
  readonly #unsaved = new Set<number>();
  #lastFailure: { message: string; at: number } | undefined;

  constructor(store: SubmissionStore, judging: Judging, catalog: ProblemCatalog, warn: (message: string) => void) {
    this.#store = store;
    this.#judging = judging;
    this.#catalog = catalog;
    this.#warn = warn;
  }

  /** Queues a submission that is stored as queued. */
  enqueue(owner: number, id: number): void {
    this.#unsaved.delete(id);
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

  /** The submissions that were given up, and whose JE could not even be saved. They stay unfinished in the database. */
  get unsaved(): ReadonlySet<number> {
    return this.#unsaved;
  }

  /** Throws if the latest judgement failed through the machine's fault, and not long ago. */
  checkHealth(): void {
    if (this.#lastFailure !== undefined && performance.now() - this.#lastFailure.at < FAILURE_COUNTS_MS) {
      throw new MachineFault(this.#lastFailure.message);
    }
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#running.values());
  }

  #whyNotJudgeable({ problem, language }: SubmissionRow): string | undefined {
    if (this.#catalog.find(problem) === undefined) {
      return `Submissions to ${problem} cannot be judged, since it is not served. Add it with --problem.`;
    }
    if (!isOutputs({ language }) && !this.#judging.languages.some(({ id }) => id === language)) {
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

  /** Resolves to why the machine failed, as with a full disk, or to undefined once a result is saved. */
  async #judgeOnce(id: number, signal: AbortSignal): Promise<string | undefined> {
    try {
      await this.#store.setStatus([id], 'running');
      const submission = required(await this.#store.findWithSource(id), `submission ${id}`);
      const problem = await this.#catalog.open(submission.problem);
      const result = await this.#judging.judge(problem, submission, signal);
      if (result.machineFault) {
        return result.message;
      }
      await this.#store.saveJudgement(id, { result, problemVersion: problem.version });
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  async #judge(id: number): Promise<void> {
    const { signal } = this.#stop;
    for (let retries = 0; !signal.aborted; retries++) {
      const cause = await this.#judgeOnce(id, signal);
      if (cause === undefined || signal.aborted) {
        this.#lastFailure = undefined;
        return;
      }
      this.#lastFailure = { message: cause, at: performance.now() };
      const waitMs = RETRY_WAITS_MS[retries];
      if (waitMs === undefined) {
        return this.#giveUp(id, cause);
      }
      this.#warn(`Submission ${id} will be tried again: ${cause}`);
      // One AbortSignal per waiter, or Node warns of too many listeners.
      await setTimeout(waitMs, undefined, { signal: AbortSignal.any([signal]) }).catch(() => undefined);
    }
  }

  async #giveUp(id: number, cause: string): Promise<void> {
    try {
      const submission = required(await this.#store.findRow(id), `submission ${id}`);
      const problem = await this.#catalog.open(submission.problem);
      const result = this.#judging.resultOfMachineFault(problem, submission.language, cause);
      await this.#store.saveJudgement(id, { result, problemVersion: problem.version });
      this.#warn(`Submission ${id} gets JE: ${cause} Once that is fixed, rejudge it from the organiser's page.`);
    } catch (error) {
      this.#unsaved.add(id);
      this.#warn(`Submission ${id} stays unjudged until a rejudge or a restart: ${messageOf(error)}`);
    }
  }
}
