// What a contest's times and participants mean. The pages, the APIs, the scoreboard and the reports share these rules.
import type { Contest, Participant } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';

/** `practice` is the only phase of a contest that is always open. */
export type Phase = 'practice' | 'before' | 'running' | 'over';

/** The users who share a row of the scoreboard with this one, and this one. */
export const teamOf = ({ participants }: Contest, userId: number): readonly number[] =>
  participants.get(userId)?.team?.memberIds ?? [userId];

const participantsInTeamOf = (contest: Contest, userId: number): Participant[] =>
  teamOf(contest, userId).flatMap((id) => contest.participants.get(id) ?? []);

/** A team has the most extra time that any of its members has. Without a user, it is the most that anyone has. */
export const extraMsOf = (contest: Contest, userId: number | undefined): number =>
  userId === undefined
    ? contest.maxExtraMs
    : Math.max(0, ...participantsInTeamOf(contest, userId).map(({ extraMs }) => extraMs));

/** A team is disqualified with any of its members. */
export const isDisqualified = (contest: Contest, userId: number): boolean =>
  participantsInTeamOf(contest, userId).some((participant) => participant.isDisqualified);

/** The phase for one user. Without a user, the contest is running until everyone's extra time is up. */
export const phaseOf = (contest: Contest, userId?: number, now: number = Date.now()): Phase => {
  const { schedule } = contest;
  if (schedule === undefined) {
    return 'practice';
  }
  if (now < schedule.start) {
    return 'before';
  }
  return now < schedule.end + extraMsOf(contest, userId) ? 'running' : 'over';
};

/** Whether a submission that this user made at `time` counts. */
export const isInTime = (contest: Contest, userId: number, time: number): boolean =>
  ['practice', 'running'].includes(phaseOf(contest, userId, time));

/** Whole minutes from the start. A contest that is always open has no clock, so there it is 0. */
export const minuteOf = ({ schedule }: Contest, time: number): number =>
  schedule === undefined ? 0 : Math.floor((time - schedule.start) / 60_000);

/**
 * When the freeze began, if it is in force. It outlasts the contest, until an organiser reveals the results. A contest
 * that is extended after that is frozen again.
 */
export const frozenSince = (contest: Contest): number | undefined => {
  const freeze = contest.schedule?.freeze;
  if (freeze === undefined || Date.now() < freeze) {
    return undefined;
  }
  return phaseOf(contest) === 'over' && contest.revealed?.freeze === freeze ? undefined : freeze;
};

export const takesPart = (contest: Contest, user: Pick<User, 'id' | 'role'>): boolean =>
  user.role === 'contestant' && (contest.registration === 'everyone' || contest.participants.has(user.id));

export const isRanked = (contest: Contest, user: Pick<User, 'id' | 'role'>): boolean =>
  takesPart(contest, user) && !isDisqualified(contest, user.id);

/** Whether the user may know that the contest exists. */
export const maySee = (contest: Contest, user: User): boolean =>
  isOrganiser(user) || takesPart(contest, user) || contest.registration === 'open';

/** Whether the user may see its problems and scoreboard, once it has started. After an open contest, everyone may. */
export const mayEnter = (contest: Contest, user: User): boolean =>
  isOrganiser(user) || takesPart(contest, user) || (contest.registration === 'open' && phaseOf(contest) === 'over');

/** A row of the scoreboard: a team, or a user who has none. */
export interface Entrant {
  /** Unique in the contest, and never reused. */
  id: string;
  name: string;
}

export const entrantOf = ({ participants }: Contest, user: Pick<User, 'id' | 'name'>): Entrant => {
  const team = participants.get(user.id)?.team;
  return team === undefined ? { id: `u${user.id}`, name: user.name } : { id: `t${team.id}`, name: team.name };
};

/** A, B, … Z, AA, AB and so on. */
export const labelAt = (index: number): string =>
  (index < 26 ? '' : labelAt(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
