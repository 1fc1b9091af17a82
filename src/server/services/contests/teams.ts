// What a list of names, teams and extra times does to a contest's participants.
import { groupBy } from '../../../support/group-by.js';
import { printableLine, quoted } from '../../../support/text.js';
import { DAY_MS } from '../../../support/units.js';
import type { Contest, ParticipantRow } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { keyOfName, normaliseName } from '../accounts/names.js';
import { ServiceError } from '../service-error.js';

export const MAX_NAME_LENGTH = 100;
const MAX_EXTRA_MS = 366 * DAY_MS;

/** What is left out stays as it is. An empty team or organisation is none. */
export interface ParticipantChanges {
  team?: string | undefined;
  organisation?: string | undefined;
  extraMs?: number | undefined;
  isDisqualified?: boolean | undefined;
}

export interface UserChanges extends ParticipantChanges {
  user: User;
}

type Participants = ReadonlyMap<number, ParticipantRow>;

/** A title, or the name of a team or an organisation, as it is stored. `what` starts the error. */
export const cleanName = (text: string, what: string): string => {
  const name = normaliseName(text);
  if (name.length > MAX_NAME_LENGTH || printableLine(name) !== name) {
    throw new ServiceError(
      'invalid',
      `${what} ${quoted(name)} must have at most ${MAX_NAME_LENGTH} characters, all of them printable.`,
    );
  }
  return name;
};

/** Only a team has an organisation, so someone with an organisation and no team is a team of one, under their name. */
const teamNameOf = ({ user, team, organisation }: UserChanges, before: ParticipantRow | undefined): string =>
  cleanName(team ?? before?.team?.name ?? '', 'The team') || (organisation?.trim() ? user.name : '');

const organisationOf = (team: string, members: readonly UserChanges[], before: string | undefined): string => {
  const given = members.flatMap(({ organisation }) =>
    organisation === undefined ? [] : cleanName(organisation, 'The organisation'),
  );
  const [first, second] = new Set(given.filter((name) => name !== ''));
  if (first !== undefined && second !== undefined) {
    throw new ServiceError(
      'invalid',
      `The team ${quoted(team)} is in both ${quoted(first)} and ${quoted(second)}. Give it one organisation, or give each team its own name.`,
    );
  }
  return first ?? given[0] ?? before ?? '';
};

/** The rows to write. Team names that differ only in case or spacing are one team. */
export const applyChanges = (before: Participants, changes: readonly UserChanges[]): ParticipantRow[] => {
  const teams = groupBy(before.values(), ({ team }) => keyOfName(team?.name ?? ''));
  const named = changes.map((change) => ({ ...change, team: teamNameOf(change, before.get(change.user.id)) }));
  return [...groupBy(named, ({ team }) => keyOfName(team))].flatMap(([key, members]) => {
    const ids = new Set(members.map(({ user }) => user.id));
    const oldMembers = teams.get(key) ?? [];
    // The spelling changes only if the whole team is listed.
    const name = oldMembers.find(({ userId }) => !ids.has(userId))?.team?.name ?? members[0]?.team ?? '';
    const organisation = organisationOf(name, members, oldMembers[0]?.team?.organisation) || undefined;
    return members.map(({ user, extraMs, isDisqualified }) => {
      if (extraMs !== undefined && !(extraMs >= 0 && extraMs <= MAX_EXTRA_MS)) {
        throw new ServiceError('invalid', `The extra time of ${user.name} must be between none and a year.`);
      }
      return {
        userId: user.id,
        team: key === '' ? undefined : { name, organisation },
        extraMs: extraMs ?? before.get(user.id)?.extraMs ?? 0,
        isDisqualified: isDisqualified ?? before.get(user.id)?.isDisqualified ?? false,
      };
    });
  });
};

export const withRows = (before: Participants, rows: readonly ParticipantRow[]): Participants =>
  new Map([...before, ...rows.map((row) => [row.userId, row] as const)]);

type Entrants = Pick<Contest, 'registration'> & { participants: Participants };

/** The participants who have the name of a team that they are not in. */
const namedLikeTeams = ({ registration, participants }: Entrants, users: readonly User[]): User[] => {
  const names = new Set([...participants.values()].flatMap(({ team }) => team?.name ?? []));
  const keys = new Set([...names].map(keyOfName));
  return (keys.size === 0 ? [] : users).filter(({ id, name, role }) => {
    const key = keyOfName(name);
    const takesPart = role === 'contestant' && (registration === 'everyone' || participants.has(id));
    return takesPart && keys.has(key) && keyOfName(participants.get(id)?.team?.name ?? '') !== key;
  });
};

/**
 * Refuses a change that gives two rows of a scoreboard one name. An account that was made after the team may have done so
 * already, which must not stop other changes.
 */
export const checkTeamNames = (before: Entrants, changes: Partial<Entrants>, users: readonly User[]): void => {
  const clashing = namedLikeTeams({ ...before, ...changes }, users);
  const known = new Set(clashing.length === 0 ? [] : namedLikeTeams(before, clashing));
  const user = clashing.find((one) => !known.has(one));
  if (user !== undefined) {
    throw new ServiceError(
      'invalid',
      `A team cannot be called ${quoted(user.name)}, since a participant outside it has that name. An organiser can rename the team.`,
    );
  }
};

/** The users who leave their team for other company. Renaming a team, or joining someone, moves nobody who stays. */
export const movedUserIds = (before: Participants, after: Participants): number[] => {
  const membersIn = (participants: Participants): ((userId: number) => string) => {
    const teams = groupBy(participants.values(), ({ team }) => team?.name ?? '');
    return (userId) => {
      const name = participants.get(userId)?.team?.name;
      const members = name === undefined ? [{ userId }] : (teams.get(name) ?? []);
      return String(members.map((member) => member.userId).sort());
    };
  };
  const membersBefore = membersIn(before);
  const membersAfter = membersIn(after);
  return [...after.values()]
    .filter(({ userId, team }) => team?.name !== before.get(userId)?.team?.name)
    .map(({ userId }) => userId)
    .filter((userId) => membersBefore(userId) !== membersAfter(userId));
};
