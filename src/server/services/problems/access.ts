import type { ProblemSpec } from '../../model/problem.js';
import { suggest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import type { User } from '../db/users.js';
import { isOrganiser } from './accounts/roles.js';
import { type Contest, phaseOf } from './contest.js';
import { ServiceError } from './service-error.js';

/** Which problems a user may see. */
export class ProblemService {
  readonly #problems: readonly ProblemSpec[];
  readonly #contest: Contest | undefined;

  constructor(problems: readonly ProblemSpec[], contest: Contest | undefined) {
    this.#problems = problems;
    this.#contest = contest;
  }

  /** Before the start a contestant sees no problem, not even its name. */
  list(user: User): readonly ProblemSpec[] {
    return isOrganiser(user) || phaseOf(this.#contest) !== 'before' ? this.#problems : [];
  }

  get(user: User, id: string, errorIfUnknown: 'not-found' | 'invalid' = 'not-found'): ProblemSpec {
    const problems = this.list(user);
    if (problems.length === 0) {
      throw new ServiceError('forbidden', 'The contest has not started.');
    }
    const problem =
      problems.find((known) => known.id === id) ??
      problems.find((known) => known.id.toLowerCase() === id.toLowerCase());
    if (problem === undefined) {
      const ids = problems.map((known) => known.id);
      throw new ServiceError(errorIfUnknown, `Unknown problem "${shorten(id, 60)}". ${suggest(id, ids)}`);
    }
    return problem;
  }
}
