import type { Clarification } from '../db/clarifications.js';
import type { Contest } from '../db/contests.js';
import type { User } from '../db/users.js';
import { isOrganiser } from './accounts/roles.js';
import { teamOf } from './contests/rules.js';
import type { Core } from './core.js';

/** A contestant sees public answers, and their own team's questions. */
export const maySeeClarification = (user: User, contest: Contest, { isPublic, askerId }: Clarification): boolean =>
  isOrganiser(user) || isPublic || (askerId !== null && teamOf(contest, user.id).includes(askerId));

/** Contestants' questions, and organisers' answers and announcements. */
export class ClarificationService {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** The newest first. */
  async list(user: User, contest: Contest): Promise<Clarification[]> {
    const all = await this.#core.db.clarifications.all(contest.id);
    return all.filter((clarification) => maySeeClarification(user, contest, clarification));
  }
}
