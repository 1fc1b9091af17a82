import { listNames, quoted } from '../../../support/text.js';
import { formatLength } from '../../../support/units.js';
import type { Contest, ContestStore, Participant } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { keyOfName } from '../accounts/names.js';
import { isOrganiser } from '../accounts/roles.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';
import { takesPart, teamOf } from './rules.js';
import {
  applyChanges,
  checkTeamNames,
  movedUserIds,
  type ParticipantChanges,
  type UserChanges,
  withRows,
} from './teams.js';

const MAX_ENTRIES = 10_000;

/** One line of a list of participants. */
export interface ParticipantEntry extends ParticipantChanges {
  /** Of an account. */
  name: string;
}

export interface NamedParticipant extends Participant {
  name: string;
}

const describeEntry = ({ name, team, organisation, extraMs, isDisqualified }: ParticipantEntry): string => {
  const details = [
    team === '' ? 'no team' : team && `team ${quoted(team)}`,
    organisation ? `of ${quoted(organisation)}` : '',
    extraMs === undefined ? '' : `${formatLength(extraMs)} extra`,
    isDisqualified === undefined ? '' : `${isDisqualified ? '' : 'not '}disqualified`,
  ];
  return [name, ...details].filter(Boolean).join(', ');
};

/** For the log. */
export const describeEntries = (entries: readonly ParticipantEntry[]): string =>
  listNames(entries.map(describeEntry), 20, '; ');

/** Organisers are left out: a class list often has its teacher, who never takes part. */
export const findUsers = (entries: readonly ParticipantEntry[], users: readonly User[]): UserChanges[] => {
  if (entries.length > MAX_ENTRIES) {
    throw new ServiceError('invalid', 'A list may have at most 10,000 participants. Add them in parts.');
  }
  const byKey = new Map(users.map((user) => [keyOfName(user.name), user]));
  const found = new Map<number, UserChanges>();
  const unknown: string[] = [];
  for (const { name, ...changes } of entries) {
    const user = byKey.get(keyOfName(name));
    if (user === undefined) {
      unknown.push(quoted(name));
    } else if (found.has(user.id) && JSON.stringify(found.get(user.id)) !== JSON.stringify({ ...changes, user })) {
      throw new ServiceError('invalid', `${user.name} is listed twice, with different details. Keep one.`);
    } else if (!isOrganiser(user)) {
      found.set(user.id, { ...changes, user });
    }
  }
  if (unknown.length > 0) {
    throw new ServiceError(
      'invalid',
      `There is no account named ${listNames(unknown, 10)}. Correct the list, or make the accounts first.`,
    );
  }
  return [...found.values()];
};

const named = ({ participants }: Contest, { id, name }: User): NamedParticipant => ({
  ...(participants.get(id) ?? { userId: id, team: undefined, extraMs: 0, isDisqualified: false }),
  name,
});

/** Who takes part in a contest, in which team and for how long. */
export class ParticipantService {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** By name. `search` is a part of a name, a team or an organisation. */
  async list(contest: Contest, search = ''): Promise<NamedParticipant[]> {
    const key = keyOfName(search);
    const matches = ({ name, team }: NamedParticipant): boolean =>
      key === '' || [name, team?.name, team?.organisation].some((text) => text && keyOfName(text).includes(key));
    return (await this.#core.db.users.all())
      .filter((user) => takesPart(contest, user))
      .map((user) => named(contest, user))
      .filter(matches);
  }

  /** The members of the user's team, by name, or the user alone. */
  async membersWith(contest: Contest, userId: number): Promise<NamedParticipant[]> {
    const users = await this.#core.db.users.findByIds(teamOf(contest, userId));
    return users.filter((user) => takesPart(contest, user)).map((user) => named(contest, user));
  }

  /**
   * Adds participants, or changes those who are there. Resolves to their names. Submissions go with their author to a
   * new team, which can then read them, so that is refused unless `mayMoveSubmissions` is set.
   */
  save(id: string, entries: readonly ParticipantEntry[], { mayMoveSubmissions = false } = {}): Promise<string[]> {
    return this.#core.contests.edit(id, async (contest, store) => {
      const users = await this.#core.db.users.all();
      const changes = findUsers(entries, users);
      const rows = applyChanges(contest.participants, changes);
      const after = withRows(contest.participants, rows);
      checkTeamNames(contest, { participants: after }, users);
      if (!mayMoveSubmissions) {
        await this.#checkMoves(store, id, movedUserIds(contest.participants, after), users);
      }
      await store.saveParticipants(id, rows);
      return changes.map(({ user }) => user.name);
    });
  }

  /** Whether a name is that of an account. */
  async accountTest(): Promise<(name: string) => boolean> {
    const keys = new Set((await this.#core.db.users.all()).map(({ name }) => keyOfName(name)));
    return (name) => keys.has(keyOfName(name));
  }

  /** Their submissions are kept. If everyone takes part, this only clears their team, extra time and disqualification. */
  remove(id: string, userId: number): Promise<void> {
    return this.#core.contests.edit(id, async (contest, store) => {
      const after = new Map(contest.participants);
      after.delete(userId);
      checkTeamNames(contest, { participants: after }, await this.#core.db.users.findByIds([userId]));
      await store.removeParticipant(id, userId);
    });
  }

  async #checkMoves(store: ContestStore, id: string, moved: readonly number[], users: readonly User[]): Promise<void> {
    const submitters = moved.length === 0 ? new Set() : await store.submitterIds(id);
    const ids = new Set(moved.filter((userId) => submitters.has(userId)));
    const names = users.filter((user) => ids.has(user.id)).map(({ name }) => name);
    if (names.length > 0) {
      throw new ServiceError(
        'conflict',
        `This changes the team of ${listNames(names, 10)}, whose submissions would then count for the new team, and be open to it. Allow submissions to move if you mean that.`,
      );
    }
  }
}
