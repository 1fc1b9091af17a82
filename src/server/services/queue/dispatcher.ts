import { setImmediate, setTimeout } from 'node:timers/promises';
import { isOutputs } from '../../../model/submission.js';
import { runAs } from '../../../sandbox/owner.js';
import { MachineFault, messageOf } from '../../../support/errors.js';
import { inBatches } from '../../../support/in-batches.js';
import { required } from '../../../support/required.js';
import { onAbort } from '../../../support/signals.js';
import type { SubmissionRow, SubmissionStore } from '../../db/submissions.js';
import { teamOf } from '../contests/rules.js';
import type { ContestService } from '../contests/service.js';
import type { Judging } from '../judging.js';
import type { ProblemCatalog, ServedProblem } from '../problems/catalog.js';
import { FairQueue, type Job } from './fair-queue.js';

/** All rejudges are queued under this id, which no user has, and so get one user's share of the judge. */
export const REJUDGE_OWNER = 0;
/** The wait before each further try of a submission that the machine failed on. */
const RETRY_WAITS_MS = [1000, 5000];
/** How long a failure counts against the site's health, unless a later submission is judged. */
const FAILURE_COUNTS_MS = 60_000;
/** How many submissions of a rejudge are queued before the server answers other requests. */
const BATCH_SIZE = 500;

export type QueuedSubmission = Pick<SubmissionRow, 'id' | 'userId' | 'contest' | 'problem' | 'language'>;

export interface QueuedJob extends Job {
  queuedAt: number;
  /** Other work, such as a run on a user's own input, has none. */
  submission?: QueuedSubmission;
}

type SubmissionJob = Required<QueuedJob>;

/**
 * Feeds stored submissions to the judge. A submission stays unfinished in the database until its result is saved, so
 * whatever a crash interrupts is judged after the restart, and nothing that was finished is judged again.
 */
export class Dispatcher {
  readonly queue: FairQueue<QueuedJob>;
  readonly #store: SubmissionStore;
  readonly #judging: Judging;
  readonly #catalog: ProblemCatalog;
  readonly #contests: ContestService;
  readonly #warn: (message: string) => void;
  readonly #stop = new AbortController();
  /** Submissions that cannot be judged yet, by the reason. They take no place in the queue. */
  readonly #held = new Map<string, SubmissionJob[]>();
  readonly #waitingIds = new Set<number>();
  readonly #runningIds = new Set<number>();
  /** The problems that a submission waits for. The others to them stay in the queue, and leave room for other work. */
  readonly #opening = new Set<string>();
  readonly #unsaved = new Set<number>();
  #lastFailure: { message: string; at: number } | undefined;

  constructor(
    store: SubmissionStore,
    judging: Judging,
    catalog: ProblemCatalog,
    warn: (message: string) => void,
    contests: ContestService,
  ) {
    this.#store = store;
    this.#judging = judging;
    this.#catalog = catalog;
    this.#contests = contests;
    this.#warn = warn;
    this.queue = new FairQueue(() => judging.capacity());
    catalog.on('change', () => {
      const held = [...this.#held.values()].flat();
      this.#held.clear();
      this.#queueOrHold(held);
    });
  }

  /** Whose share of the judge a user's work takes. A team has one share, under the lowest id of its members. */
  ownerOf({ userId, contest: contestId }: Pick<SubmissionRow, 'userId' | 'contest'>): number {
    const contest = this.#contests.find(contestId);
    return contest === undefined ? userId : Math.min(...teamOf(contest, userId));
  }

  /** Queues a submission that is stored as queued. */
  add(submission: QueuedSubmission): void {
    this.#queueAll([submission], () => this.ownerOf(submission));
  }

  /** Queues what was unfinished when the server last stopped. Those whose problem is missing wait for it. */
  async resume(unfinished: readonly SubmissionRow[]): Promise<void> {
    this.#warnOfUnjudgeable(unfinished);
    const interrupted = unfinished.filter(({ status }) => status === 'running').map(({ id }) => id);
    await this.#store.setStatus(interrupted, 'queued');
    this.#queueAll(unfinished, (row) => (row.judgements > 0 ? REJUDGE_OWNER : this.ownerOf(row)));
  }

  /** Marks submissions as queued, and queues them. Those that cannot be judged cause a warning and stay as they are. */
  async requeue(submissions: readonly SubmissionRow[], owner: number): Promise<void> {
    this.#warnOfUnjudgeable(submissions);
    const judgeable = submissions.filter((submission) => this.#whyNotJudgeable(submission) === undefined);
    for (const batch of inBatches(judgeable, BATCH_SIZE)) {
      await this.#store.setStatus(
        batch.map(({ id }) => id),
        'queued',
      );
      this.#queueAll(batch, () => owner);
      await setImmediate();
    }
  }

  /**
   * Calls `work` in the owner's turn. Every program that it runs, by any executor, counts against the owner's share.
   * Its signal aborts with the given one, and when the server stops. `work` must not wait for another turn.
   */
  async runInTurn<Result>(
    owner: number,
    work: (signal: AbortSignal) => Promise<Result>,
    given?: AbortSignal,
  ): Promise<Result> {
    const sources = [this.#stop.signal, given];
    for (const source of sources) {
      source?.throwIfAborted();
    }
    const controller = new AbortController();
    const { signal } = controller;
    const listeners = sources.map((source) => onAbort(source, () => controller.abort(source?.reason)));
    try {
      return await new Promise<Result>((resolve, reject) => {
        const job = {
          owner,
          queuedAt: Date.now(),
          isReady: () => true,
          run: () => runAs(String(owner), () => work(signal)).then(resolve, reject),
        };
        onAbort(signal, () => this.queue.remove(job) && reject(signal.reason));
        this.queue.add([job]);
      });
    } finally {
      for (const stopListening of listeners) {
        stopListening();
      }
    }
  }

  /** The submissions that were given up, and whose JE could not even be saved. They stay unfinished in the database. */
  get unsaved(): ReadonlySet<number> {
    return this.#unsaved;
  }

  /** Why submissions wait outside the queue, and how many for each reason. For organisers. */
  get held(): { reason: string; count: number }[] {
    return [...this.#held].map(([reason, jobs]) => ({ reason, count: jobs.length }));
  }

  /** Throws if the latest judgement failed through the machine's fault, and not long ago. */
  checkHealth(): void {
    if (this.#lastFailure !== undefined && performance.now() - this.#lastFailure.at < FAILURE_COUNTS_MS) {
      throw new MachineFault(this.#lastFailure.message);
    }
  }

  async stop(): Promise<void> {
    const stopped = this.queue.stop();
    this.#stop.abort();
    await stopped;
  }

  #whyNotJudgeable({ problem, language }: QueuedSubmission): string | undefined {
    if (this.#catalog.find(problem) === undefined) {
      return this.#catalog.has(problem)
        ? `Submissions to ${problem} cannot be judged until it is ready. Its page says what it lacks.`
        : `Submissions to ${problem} cannot be judged, since it is not served. Upload it, or add it with --problem.`;
    }
    if (!isOutputs({ language }) && !this.#judging.languages.some(({ id }) => id === language)) {
      return `Submissions in ${language} cannot be judged, since the config has no such language. Add it, and start the server again.`;
    }
    return undefined;
  }

  #warnOfUnjudgeable(submissions: readonly QueuedSubmission[]): void {
    for (const reason of new Set(submissions.flatMap((submission) => this.#whyNotJudgeable(submission) ?? []))) {
      this.#warn(reason);
    }
  }

  /** A submission that is already waiting keeps its place. */
  #queueAll<Row extends QueuedSubmission>(rows: readonly Row[], ownerOf: (row: Row) => number): void {
    const jobs = rows.filter(({ id }) => !this.#waitingIds.has(id)).map((row) => this.#jobOf(row, ownerOf(row)));
    for (const { id } of rows) {
      this.#waitingIds.add(id);
      this.#unsaved.delete(id);
    }
    this.#queueOrHold(jobs);
  }

  #queueOrHold(jobs: readonly SubmissionJob[]): void {
    const judgeable: SubmissionJob[] = [];
    for (const job of jobs) {
      const reason = this.#whyNotJudgeable(job.submission);
      if (reason === undefined) {
        judgeable.push(job);
      } else {
        const held = this.#held.get(reason) ?? [];
        held.push(job);
        this.#held.set(reason, held);
      }
    }
    this.queue.add(judgeable);
  }

  #jobOf({ id, userId, contest, problem, language }: QueuedSubmission, owner: number): SubmissionJob {
    const submission = { id, userId, contest, problem, language };
    return {
      owner,
      submission,
      queuedAt: Date.now(),
      isReady: () => !this.#opening.has(problem) && !this.#runningIds.has(id),
      run: async () => {
        this.#waitingIds.delete(id);
        this.#runningIds.add(id);
        await this.#judge(submission, owner);
        this.#runningIds.delete(id);
      },
    };
  }

  async #open(problem: string): Promise<ServedProblem> {
    this.#opening.add(problem);
    try {
      return await this.#catalog.open(problem);
    } finally {
      this.#opening.delete(problem);
      this.queue.startWaiting();
    }
  }

  /** Resolves to why the machine failed, as with a full disk, or to undefined once a result is saved. */
  async #judgeOnce({ id, problem: problemId }: QueuedSubmission, owner: number): Promise<string | undefined> {
    try {
      const problem = await this.#open(problemId);
      await this.#store.setStatus([id], 'running');
      const submission = required(await this.#store.findWithSource(id), `submission ${id}`);
      const result = await runAs(String(owner), () => this.#judging.judge(problem, submission, this.#stop.signal));
      if (result.machineFault) {
        return result.message;
      }
      await this.#store.saveJudgement(id, { result, problemVersion: problem.version });
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  async #judge(submission: QueuedSubmission, owner: number): Promise<void> {
    const { signal } = this.#stop;
    for (let retries = 0; !signal.aborted; retries++) {
      const cause = await this.#judgeOnce(submission, owner);
      if (cause === undefined || signal.aborted) {
        this.#lastFailure = undefined;
        return;
      }
      this.#lastFailure = { message: cause, at: performance.now() };
      const waitMs = RETRY_WAITS_MS[retries];
      if (waitMs === undefined) {
        return this.#giveUp(submission, cause);
      }
      this.#warn(`Submission ${submission.id} will be tried again: ${cause}`);
      // One AbortSignal per waiter, or Node warns of too many listeners.
      await setTimeout(waitMs, undefined, { signal: AbortSignal.any([signal]) }).catch(() => undefined);
    }
  }

  /** Needs none of the problem's files, since they may be what failed. */
  async #giveUp({ id, problem: problemId, language }: QueuedSubmission, cause: string): Promise<void> {
    try {
      const problem = required(this.#catalog.find(problemId), `the problem ${problemId}`);
      const result = this.#judging.resultOfMachineFault(problem, language, cause);
      await this.#store.setStatus([id], 'running');
      await this.#store.saveJudgement(id, { result, problemVersion: problem.version });
      this.#warn(`Submission ${id} gets JE: ${cause} Once that is fixed, rejudge it from the organiser's page.`);
    } catch (error) {
      this.#unsaved.add(id);
      this.#warn(`Submission ${id} stays unjudged until a rejudge or a restart: ${messageOf(error)}`);
    }
  }
}
