import type { Scoreboard } from '../../model/grade-results.js';
import type { Database } from '../db/database.js';
import type { User } from '../db/users.js';
import { isOrganiser } from './accounts/roles.js';
import { type Contest, phaseOf } from './contest.js';
import { scoreboardOf } from './contest-scoreboard.js';
import type { ProblemService } from './problems.js';
import { ServiceError } from './service-error.js';

/** The scoreboard that each user may see, and its freeze. */
export class ScoreboardService {
  readonly #db: Database;
  readonly #problems: ProblemService;
  readonly #contest: Contest | undefined;
  /** The last frozen scoreboard and the last full one, by `isFrozen`. */
  readonly #cache = new Map<boolean, { key: string; scoreboard: Scoreboard }>();

  constructor(db: Database, problems: ProblemService, contest: Contest | undefined) {
    this.#db = db;
    this.#problems = problems;
    this.#contest = contest;
  }

  /** When the freeze began, if it is in force. It outlasts the contest, until the organiser reveals the results. */
  async frozenSince(): Promise<Date | undefined> {
    const freeze = this.#contest?.freeze;
    if (freeze === undefined || Date.now() < freeze.getTime()) {
      return undefined;
    }
    // A contest that is extended after its results were revealed is frozen again.
    const isRevealed =
      phaseOf(this.#contest) === 'over' && (await this.#db.settings.get('revealed')) === String(freeze.getTime());
    return isRevealed ? undefined : freeze;
  }

  async reveal(): Promise<void> {
    if (phaseOf(this.#contest) !== 'over') {
      throw new ServiceError('conflict', 'The results can be revealed once the contest is over.');
    }
    await this.#db.settings.set('revealed', String(this.#contest?.freeze?.getTime()));
  }

  async get(user: User): Promise<Scoreboard> {
    const frozenSince = isOrganiser(user) ? undefined : await this.frozenSince();
    const isFrozen = frozenSince !== undefined;
    const problems = this.#problems.list(user).map(({ id }) => id);
    // The revision is read before the rows, so that rows are never cached under a revision newer than they are.
    const key = `${await this.#db.revision()} ${problems.length}`;
    const cached = this.#cache.get(isFrozen);
    if (cached?.key === key) {
      return cached.scoreboard;
    }
    const users = await this.#db.users.all();
    const submissions = await this.#db.submissions.all();
    const scoreboard = scoreboardOf(users, problems, submissions, this.#contest, frozenSince);
    this.#cache.set(isFrozen, { key, scoreboard });
    return scoreboard;
  }
}
