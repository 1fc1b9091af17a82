import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import { quoted } from '../../../support/text.js';
import type { Contest, ContestSettings, ContestStore } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';
import { ServiceError } from '../service-error.js';
import { mayEnter, maySee, phaseOf, takesPart } from './rules.js';
import { checkTeamNames } from './teams.js';

/** The contest that `--problem`, `--start` and `--end` describe. An address that names no contest means this one. */
export const MAIN_CONTEST = 'main';

const PHASE_ORDER = ['running', 'before', 'practice', 'over'];

/** Running ones first, and within a phase the one whose start is nearest to now. */
const compareContests = (a: Contest, b: Contest): number => {
  const distanceOf = ({ schedule }: Contest): number => (schedule ? Math.abs(schedule.start - Date.now()) : 0);
  return PHASE_ORDER.indexOf(phaseOf(a)) - PHASE_ORDER.indexOf(phaseOf(b)) || distanceOf(a) - distanceOf(b);
};

/** The contests, and who may see them. Only the server changes them, so they are kept in memory. Emits `change` with an id. */
export class ContestService extends EventEmitter<{ change: [string] }> {
  readonly #store: ContestStore;
  readonly #contests: Map<string, Contest>;
  readonly #oneAtATime = pLimit(1);

  static async open(store: ContestStore): Promise<ContestService> {
    return new ContestService(store, await store.all());
  }

  private constructor(store: ContestStore, contests: readonly Contest[]) {
    super();
    this.#store = store;
    this.#contests = new Map(contests.map((contest) => [contest.id, contest]));
  }

  all(): Contest[] {
    return [...this.#contests.values()];
  }

  find(id: string | null): Contest | undefined {
    return id === null ? undefined : this.#contests.get(id);
  }

  /** Those that the user may know of. */
  list(user: User): Contest[] {
    return this.all()
      .filter((contest) => maySee(contest, user))
      .sort(compareContests);
  }

  /** A contest that the user may not know of is reported as missing. Without an id, it is the main one or else the first. */
  get(user: User, id: string | undefined, errorIfUnknown: 'not-found' | 'invalid' = 'not-found'): Contest {
    const contest = this.#contests.get(id ?? MAIN_CONTEST);
    if (contest !== undefined && maySee(contest, user)) {
      return contest;
    }
    const [first] = id === undefined ? this.list(user) : [];
    if (first === undefined) {
      throw new ServiceError(errorIfUnknown, `There is no contest ${id === undefined ? 'yet' : quoted(id)}.`);
    }
    return first;
  }

  /** As `get`, for a user who wants its problems, scoreboard or clarifications. */
  enter(user: User, id: string | undefined, errorIfUnknown?: 'not-found' | 'invalid'): Contest {
    const contest = this.get(user, id, errorIfUnknown);
    if (!mayEnter(contest, user)) {
      throw new ServiceError('forbidden', 'Register for the contest first.');
    }
    return contest;
  }

  /** Writes to contests are made one at a time, so that what `work` has checked stays true. */
  change<Result>(id: string, work: (store: ContestStore) => Promise<Result>): Promise<Result> {
    return this.#oneAtATime(async () => {
      const result = await work(this.#store);
      await this.#reload(id);
      return result;
    });
  }

  /** As `change`, for a contest that must exist. `work` is given it as it is by then. */
  edit<Result>(id: string, work: (contest: Contest, store: ContestStore) => Promise<Result>): Promise<Result> {
    return this.change(id, (store) => work(this.#existing(id), store));
  }

  /** Unlike `change`, it does not read all the participants again, since thousands may register within minutes. */
  register(user: User, id: string): Promise<void> {
    return this.#oneAtATime(async () => {
      const contest = this.#existing(id);
      if (takesPart(contest, user)) {
        return;
      }
      if (isOrganiser(user) || contest.registration !== 'open') {
        throw new ServiceError('forbidden', 'You cannot register for this contest.');
      }
      if (phaseOf(contest, user.id) === 'over') {
        throw new ServiceError('forbidden', 'The contest is over.');
      }
      const participant = { userId: user.id, team: undefined, extraMs: 0, isDisqualified: false };
      const participants = new Map(contest.participants).set(user.id, participant);
      checkTeamNames(contest, { participants }, [user]);
      await this.#store.saveParticipants(id, [participant]);
      this.#contests.set(id, { ...contest, participants });
      this.emit('change', id);
    });
  }

  /** Checks nothing. What an organiser sends goes through `ContestEditor`. */
  save(settings: ContestSettings): Promise<void> {
    return this.change(settings.id, (store) => store.save(settings, []));
  }

  reveal({ id }: Contest): Promise<void> {
    return this.edit(id, async (contest, store) => {
      if (phaseOf(contest) !== 'over') {
        throw new ServiceError('conflict', 'The results can be revealed once the contest is over.');
      }
      await store.reveal(id);
    });
  }

  /** Call it when users have been given another role, since an organiser is in no team and has no extra time. */
  reloadForRoles(userIds: readonly number[]): Promise<void> {
    return this.#oneAtATime(async () => {
      for (const id of await this.#store.idsListing(userIds)) {
        await this.#reload(id);
      }
    });
  }

  #existing(id: string): Contest {
    const contest = this.find(id);
    if (contest === undefined) {
      throw new ServiceError('not-found', `There is no contest ${quoted(id)}.`);
    }
    return contest;
  }

  async #reload(id: string): Promise<void> {
    const contest = await this.#store.find(id);
    if (contest === undefined) {
      this.#contests.delete(id);
    } else {
      this.#contests.set(id, contest);
    }
    this.emit('change', id);
  }
}
