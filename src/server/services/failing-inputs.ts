import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { offersSmallestInput, publicProblemOf, type SmallestInput } from '../../search/smallest-input.js';
import { messageOf } from '../../support/errors.js';
import { repairAll } from '../../support/file-guard.js';
import { required } from '../../support/required.js';
import { GIB } from '../../support/units.js';
import { guardsOfTests } from '../../testset/guard.js';
import { FailingInputStore } from '../db/failing-inputs.js';
import type { SubmissionRow } from '../db/submissions.js';
import type { User } from '../db/users.js';
import { runTask } from '../tasks/process/run-task.js';
import type { SearchInput } from '../tasks/smallest-input.js';
import { teamOf } from './contests/rules.js';
import type { Core } from './core.js';
import { isInstalled } from './languages.js';
import type { ServedProblem } from './problems/catalog.js';
import { ServiceError } from './service-error.js';

export type SearchState = SmallestInput | { type: 'offered' | 'searching' | 'failed' };

/** Each search draws other inputs, so one that found nothing is worth another. */
export const mayAsk = ({ type }: SearchState): boolean => type === 'offered' || type === 'failed' || type === 'none';

interface Search {
  submissionId: number;
  hasFailed: boolean;
}

const FAILURES = ['WA', 'RTE', 'TLE', 'MLE', 'OLE'];
const BUDGET = { timeMs: 10_000, shrinkMs: 10_000 };
const OPENING_MS = 3000;
const TOTAL_MS = 60_000;
/** For the task to stop its programs and answer. */
const GRACE_MS = 10_000;

/** The smallest input that a submission fails on, for users who are practising. */
export class FailingInputService {
  readonly #core: Core;
  readonly #store: FailingInputStore;
  /** By the user's id: the search that is under way, or the last one if it failed. */
  readonly #searches = new Map<number, Search>();
  /** A search has a sandbox of its own, and so takes a core beside those that judge. */
  readonly #oneAtATime = pLimit(1);

  constructor(core: Core) {
    this.#core = core;
    this.#store = new FailingInputStore(core.db.connection);
  }

  /** For a submission that the user may see. Undefined if no search is on offer, whatever an earlier one found. */
  async stateOf(user: User, submission: SubmissionRow): Promise<SearchState | undefined> {
    const problem = await this.#openIfOffered(user, submission);
    if (problem === undefined) {
      return undefined;
    }
    if (this.#isSearching(submission)) {
      return { type: 'searching' };
    }
    if (this.#searches.get(user.id)?.submissionId === submission.id) {
      return { type: 'failed' };
    }
    return (await this.#store.find(submission.id, problem.version)) ?? { type: 'offered' };
  }

  /** Resolves once the search is queued. Does nothing if it is under way already, or has found one. */
  async start(user: User, submission: SubmissionRow): Promise<void> {
    const state = await this.stateOf(user, submission);
    if (state === undefined) {
      throw new ServiceError('forbidden', 'A failing input cannot be searched for on this submission.');
    }
    if (!mayAsk(state) || this.#isSearching(submission)) {
      return;
    }
    const other = this.#searches.get(user.id);
    if (other?.hasFailed === false) {
      throw new ServiceError('conflict', `Wait for the search on submission ${other.submissionId} to end.`);
    }
    const search = { submissionId: submission.id, hasFailed: false };
    this.#searches.set(user.id, search);
    this.#publish(submission);
    void this.#oneAtATime(() => this.#search(user, submission))
      .then(
        () => this.#searches.delete(user.id),
        (error: unknown) => {
          search.hasFailed = true;
          if (!(error instanceof Error && error.name === 'AbortError')) {
            this.#core.warn(`The search for an input that submission ${submission.id} fails on: ${messageOf(error)}`);
          }
        },
      )
      .then(() => this.#publish(submission));
  }

  #isSearching({ id }: SubmissionRow): boolean {
    return [...this.#searches.values()].some(({ submissionId, hasFailed }) => submissionId === id && !hasFailed);
  }

  #maySubmit(user: User, { problem, contest }: SubmissionRow): boolean {
    const { problems } = this.#core;
    try {
      return problems.whyNotSubmit(user, problems.open(user, problem, contest ?? undefined)) === undefined;
    } catch (error) {
      if (error instanceof ServiceError) {
        return false;
      }
      throw error;
    }
  }

  async #openIfOffered(user: User, submission: SubmissionRow): Promise<ServedProblem | undefined> {
    const { problems, catalog, judging } = this.#core;
    const { status, verdict, problem: id } = submission;
    const language = judging.languages.find((known) => known.id === submission.language);
    const hasFailed = status === 'done' && FAILURES.includes(verdict ?? '');
    if (
      !hasFailed ||
      !language ||
      !isInstalled(language) ||
      problems.isInPlay(id) ||
      !this.#maySubmit(user, submission)
    ) {
      return undefined;
    }
    // A submission's page must not depend on a problem that is broken, or whose tests are being made again.
    const opening = catalog.open(id).catch(() => undefined);
    const problem = await Promise.race([opening, setTimeout(OPENING_MS, undefined, { ref: false })]);
    return problem && offersSmallestInput(problem) ? problem : undefined;
  }

  async #search(user: User, { id, contest, problem: problemId }: SubmissionRow): Promise<void> {
    const { db, catalog, judging, dispatcher, options } = this.#core;
    const problem = await catalog.open(problemId);
    await repairAll(guardsOfTests(problem.tests.filter(({ sample }) => sample)));
    const submission = await judging.submissionOf(
      required(await db.submissions.findWithSource(id), `submission ${id}`),
    );
    const input: SearchInput = {
      problem: publicProblemOf(problem, submission.language),
      submission,
      seed: randomUUID(),
      config: options.config,
      hiddenPaths: judging.session.runtime.sandbox.hiddenPaths,
      budget: BUDGET,
      totalMs: TOTAL_MS,
    };
    const limits = { title: 'The search', timeMs: TOTAL_MS + GRACE_MS, heapBytes: GIB };
    const outcome = await dispatcher.runInTurn(dispatcher.ownerOf({ userId: user.id, contest }), (signal) =>
      runTask<SearchInput, SmallestInput>('smallest-input', input, { ...limits, signal }),
    );
    await this.#store.save(id, problem.version, outcome);
  }

  #publish({ userId, contest: contestId }: SubmissionRow): void {
    const { contests, live } = this.#core;
    const contest = contests.find(contestId);
    for (const audience of ['organisers' as const, ...(contest === undefined ? [userId] : teamOf(contest, userId))]) {
      live.publish('submissions', audience, contest?.id);
    }
  }
}
