import type { Scoreboard } from '../../../model/grade-results.js';
import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';
import { entrantOf, frozenSince } from '../contests/rules.js';
import type { Core } from '../core.js';
import { scoreboardOf } from './contest-scoreboard.js';

/** The scoreboard that each user may see. */
export class ScoreboardService {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Its cells are in the order of `ProblemAccess.listIn`. */
  async get(user: User, contest: Contest): Promise<Scoreboard> {
    const { db, problems } = this.#core;
    const ids = problems.listIn(user, contest).map(({ id }) => id);
    const users = await db.users.all();
    const submissions = await db.submissions.all({ contest: contest.id });
    return scoreboardOf(users, ids, submissions, contest, isOrganiser(user) ? undefined : frozenSince(contest));
  }

  /** Undefined if the user is not ranked. */
  async ownRow(user: User, contest: Contest): Promise<Scoreboard['rows'][number] | undefined> {
    const { rows } = await this.get(user, contest);
    return rows.find(({ name }) => name === entrantOf(contest, user).name);
  }
}
