import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Submission } from '../../model/submission.js';
import { hasOwnAnswers, plainProblemOf, type SmallestInput, takesNewInputs } from '../../search/smallest-input.js';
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
import type { Core } from './core.js';
import { isInstalled } from './languages.js';
import { teamAndOrganisers } from './live/sources.js';
import type { ServedProblem } from './problems/catalog.js';
import { ServiceError } from './service-error.js';

export type SearchState =
  SmallestInput | { type: 'offered' | 'searching' | 'failed' } | { type: 'waiting'; place: number };

/** Each search draws other inputs, so one that found nothing is worth another. */
export const mayAsk = ({ type }: SearchState): boolean => type === 'offered' || type === 'failed' || type === 'none';

export const isUnderWay = ({ type }: SearchState): boolean => type === 'waiting' || type === 'searching';

interface Search {
  submission: SubmissionRow;
  ending: Promise<void>;
}

interface Offer {
  problem: ServedProblem;
  /** The submission that gives the answers, if the problem has no solution of its own. */
  referenceId: number | undefined;
}

const FAILURES = ['WA', 'RTE', 'TLE', 'MLE', 'OLE'];
const BUDGET = { timeMs: 10_000, shrinkMs: 10_000 };
const OPENING_MS = 3000;
const TOTAL_MS = 60_000;
/** For the task to stop its programs and answer. */
const GRACE_MS = 10_000;
/** A search has a sandbox of its own, and so takes a core beside those that judge. */
const JOBS_PER_SEARCH = 4;

/** The smallest input that a submission fails on, for users who are practising. */
export class FailingInputService {
  readonly #core: Core;
  readonly #store: FailingInputStore;
  /** By the id of the user who asked, in the order of their turns. */
  readonly #searches = new Map<number, Search>();
  /** By the user's id, the submission of their last search if that broke down. */
  readonly #brokenIds = new Map<number, number>();
  readonly #inTurn: LimitFunction;
  readonly #stop = new AbortController();

  constructor(core: Core) {
    this.#core = core;
    this.#store = new FailingInputStore(core.db.connection);
    this.#inTurn = pLimit(Math.ceil(core.judging.session.runtime.sandbox.jobs / JOBS_PER_SEARCH));
    core.onClose(() => {
      this.#stop.abort();
      return Promise.all([...this.#searches.values()].map(({ ending }) => ending));
    });
  }

  /** For a submission that the user may see. Undefined if no search is on offer, whatever an earlier one found. */
  async stateOf(user: User, submission: SubmissionRow): Promise<SearchState | undefined> {
    const offer = await this.#offerFor(user, submission);
    if (offer === undefined) {
      return undefined;
    }
    const index = this.#indexOf(submission);
    if (index !== -1) {
      const place = index + 1 - this.#inTurn.concurrency;
      return place > 0 ? { type: 'waiting', place } : { type: 'searching' };
    }
    const stored = await this.#store.find(submission.id, offer.problem.version);
    const hasBroken = this.#brokenIds.get(user.id) === submission.id && stored?.type !== 'found';
    return hasBroken ? { type: 'failed' } : (stored ?? { type: 'offered' });
  }

  /** Resolves once the search is queued. Does nothing if it is under way already, or has found one. */
  async start(user: User, submission: SubmissionRow): Promise<void> {
    const state = await this.stateOf(user, submission);
    if (state === undefined) {
      throw new ServiceError('forbidden', 'A failing input cannot be searched for on this submission.');
    }
    if (!mayAsk(state) || this.#indexOf(submission) !== -1) {
      return;
    }
    const other = this.#searches.get(user.id);
    if (other !== undefined) {
      throw new ServiceError('conflict', `Wait for the search on submission ${other.submission.id} to end.`);
    }
    this.#brokenIds.delete(user.id);
    this.#searches.set(user.id, { submission, ending: this.#inTurn(() => this.#takeTurn(user, submission)) });
    this.#publish(submission);
  }

  #indexOf({ id }: SubmissionRow): number {
    return [...this.#searches.values()].findIndex(({ submission }) => submission.id === id);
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

  async #offerFor(user: User, submission: SubmissionRow): Promise<Offer | undefined> {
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
    if (problem === undefined || !takesNewInputs(problem)) {
      return undefined;
    }
    if (hasOwnAnswers(problem)) {
      return { problem, referenceId: undefined };
    }
    const referenceId = await this.#store.findOrganisersSolution(id, problem.version);
    return referenceId === undefined ? undefined : { problem, referenceId };
  }

  /** Never rejects. */
  async #takeTurn(user: User, submission: SubmissionRow): Promise<void> {
    const { signal } = this.#stop;
    try {
      // The problem may have joined a contest during the wait.
      const offer = signal.aborted ? undefined : await this.#offerFor(user, submission);
      if (offer !== undefined) {
        await this.#store.save(submission.id, offer.problem.version, await this.#search(offer, submission.id));
      }
    } catch (error) {
      this.#brokenIds.set(user.id, submission.id);
      if (!signal.aborted) {
        this.#core.warn(`The search for an input that submission ${submission.id} fails on: ${messageOf(error)}`);
      }
    }
    // Those who wait move up a place.
    const changed = [...this.#searches.values()];
    this.#searches.delete(user.id);
    for (const each of changed) {
      this.#publish(each.submission);
    }
  }

  /** It takes no turn at the judge: behind its user's submissions, it would hold up everyone else's search. */
  async #search({ problem, referenceId }: Offer, id: number): Promise<SmallestInput> {
    const { judging, options } = this.#core;
    await repairAll(guardsOfTests(problem.tests));
    const input: SearchInput = {
      problem: plainProblemOf(problem),
      submission: await this.#read(id),
      reference: referenceId === undefined ? undefined : await this.#read(referenceId),
      seed: randomUUID(),
      config: options.config,
      hiddenPaths: judging.session.runtime.sandbox.hiddenPaths,
      budget: BUDGET,
      totalMs: TOTAL_MS,
    };
    const limits = { title: 'The search', timeMs: TOTAL_MS + GRACE_MS, heapBytes: GIB };
    return runTask<SearchInput, SmallestInput>('smallest-input', input, { ...limits, signal: this.#stop.signal });
  }

  async #read(id: number): Promise<Submission> {
    const { db, judging } = this.#core;
    return judging.submissionOf(required(await db.submissions.findWithSource(id), `submission ${id}`));
  }

  #publish({ userId, contest: contestId }: SubmissionRow): void {
    const { contests, live } = this.#core;
    const contest = contests.find(contestId);
    for (const audience of teamAndOrganisers(contest, userId)) {
      live.publish('submissions', audience, contest?.id);
    }
  }
}
