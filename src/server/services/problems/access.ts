import { suggest } from '../../../support/suggest.js';
import { shorten } from '../../../support/text.js';
import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';
import { isDisqualified, labelAt, mayEnter, phaseOf, takesPart } from '../contests/rules.js';
import { type ContestService, MAIN_CONTEST } from '../contests/service.js';
import { ServiceError } from '../service-error.js';
import type { ProblemCatalog, ProblemSummary } from './catalog.js';

export interface ContestProblem extends ProblemSummary {
  /** A, B, C and so on. */
  label: string;
}

/** A problem, and the contest that a user has opened it in. Only an organiser can open one outside any contest. */
export interface OpenedProblem {
  problem: ProblemSummary;
  contest: Contest | undefined;
}

type ErrorIfUnknown = 'not-found' | 'invalid';

const notStarted = (): ServiceError => new ServiceError('forbidden', 'The contest has not started.');

const findById = (problems: readonly ProblemSummary[], id: string, errorIfUnknown: ErrorIfUnknown): ProblemSummary => {
  const problem =
    problems.find((known) => known.id === id) ?? problems.find((known) => known.id.toLowerCase() === id.toLowerCase());
  if (problem === undefined) {
    const ids = problems.map((known) => known.id);
    const advice = ids.length === 0 ? '' : ` ${suggest(id, ids)}`;
    throw new ServiceError(errorIfUnknown, `Unknown problem "${shorten(id, 60)}".${advice}`);
  }
  return problem;
};

/** Which problems a user may open, and submit to. Every route that shows anything of a problem asks here. */
export class ProblemAccess {
  readonly #catalog: ProblemCatalog;
  readonly #contests: ContestService;

  constructor(catalog: ProblemCatalog, contests: ContestService) {
    this.#catalog = catalog;
    this.#contests = contests;
  }

  /** All of a contest's problems, whoever may see them. A problem that is not ready is left out, and keeps its label. */
  allIn(contest: Contest): ContestProblem[] {
    return contest.problems.flatMap((id, index) => {
      const problem = this.#catalog.find(id);
      return problem === undefined ? [] : { ...problem, label: labelAt(index) };
    });
  }

  /** Before the start a contestant sees no problem, not even its name. Nor in practice, while it awaits another start. */
  listIn(user: User, contest: Contest): ContestProblem[] {
    return this.#listIn(user, contest, this.#withheldIds());
  }

  /** Those of all contests. An organiser also gets the problems that are in none. */
  list(user: User): ProblemSummary[] {
    const withheld = this.#withheldIds();
    const inContests = this.#contests.list(user).flatMap((contest) => this.#listIn(user, contest, withheld));
    const problems = isOrganiser(user) ? [...inContests, ...this.#catalog.all()] : inContests;
    return [...new Map(problems.map((problem) => [problem.id, problem])).values()];
  }

  /** For what is the same in every contest, such as a statement. */
  get(user: User, id: string, errorIfUnknown: ErrorIfUnknown = 'not-found'): ProblemSummary {
    const problems = this.list(user);
    const awaitsStart = (): boolean => this.#contests.list(user).some((contest) => phaseOf(contest) === 'before');
    if (problems.length === 0 && !isOrganiser(user) && awaitsStart()) {
      throw notStarted();
    }
    return findById(problems, id, errorIfUnknown);
  }

  /** Without a contest's id, the contest is one in which the user can submit to the problem, if there is any. */
  open(
    user: User,
    id: string,
    contestId: string | undefined,
    errorIfUnknown: ErrorIfUnknown = 'not-found',
  ): OpenedProblem {
    if (contestId === undefined) {
      const problem = this.get(user, id, errorIfUnknown);
      return { problem, contest: this.#likeliestContest(user, problem) };
    }
    const contest = this.#contests.enter(user, contestId, errorIfUnknown);
    if (!isOrganiser(user) && phaseOf(contest) === 'before') {
      throw notStarted();
    }
    return { problem: findById(this.listIn(user, contest), id, errorIfUnknown), contest };
  }

  /** The running contests with this problem that the user takes part in. */
  runningFor(user: User, problemId: string): Contest[] {
    return this.#contestsWith(problemId).filter(
      (contest) => takesPart(contest, user) && phaseOf(contest, user.id) === 'running',
    );
  }

  /** The reason, for the user, or undefined if they may submit. */
  whyNotSubmit(user: User, { problem, contest }: OpenedProblem): string | undefined {
    if (isOrganiser(user) || contest === undefined) {
      return undefined;
    }
    if (isDisqualified(contest, user.id)) {
      return 'You are disqualified from this contest.';
    }
    const phase = phaseOf(contest, user.id);
    if (phase === 'running') {
      return undefined;
    }
    if (phase === 'over' && !contest.practice) {
      return 'The contest is over.';
    }
    if (phaseOf(contest) === 'running') {
      return 'The contest is over. Practice opens once everyone has finished.';
    }
    // Otherwise a contestant could try a solution at no penalty.
    const [running] = this.runningFor(user, problem.id);
    return running && `This problem is part of ${running.title}, which is running. Submit it there.`;
  }

  /** Whether a contest with this problem has yet to end. Until then, nobody is told more about its secret tests. */
  isInPlay(problemId: string): boolean {
    return this.#contestsWith(problemId).some((contest) => ['before', 'running'].includes(phaseOf(contest)));
  }

  /** The problems of the contests that have yet to start. */
  #withheldIds(): Set<string> {
    return new Set(this.#contests.all().flatMap((contest) => (phaseOf(contest) === 'before' ? contest.problems : [])));
  }

  #listIn(user: User, contest: Contest, withheld: ReadonlySet<string>): ContestProblem[] {
    const phase = phaseOf(contest, user.id);
    if (!isOrganiser(user) && (!mayEnter(contest, user) || phase === 'before')) {
      return [];
    }
    const problems = this.allIn(contest);
    return isOrganiser(user) || phase === 'running' ? problems : problems.filter(({ id }) => !withheld.has(id));
  }

  #contestsWith(problemId: string): Contest[] {
    return this.#contests.all().filter(({ problems }) => problems.includes(problemId));
  }

  #likeliestContest(user: User, problem: ProblemSummary): Contest | undefined {
    const withheld = this.#withheldIds();
    const contests = this.#contests
      .list(user)
      .filter((contest) => this.#listIn(user, contest, withheld).some(({ id }) => id === problem.id));
    const open = contests.filter((contest) => this.whyNotSubmit(user, { problem, contest }) === undefined);
    const choices = open.length > 0 ? open : contests;
    return choices.find(({ id }) => id === MAIN_CONTEST) ?? choices[0];
  }
}
