// A contest's times as one reader is shown them: a contestant's with their extra time, an organiser's with everyone's.
import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';
import { extraMsOf, type Phase, phaseOf } from './rules.js';

const contestantIdOf = (user: User | undefined): number | undefined =>
  user === undefined || isOrganiser(user) ? undefined : user.id;

export const phaseFor = (contest: Contest, user: User | undefined): Phase => phaseOf(contest, contestantIdOf(user));

/** Undefined if the contest is always open. */
export const clockOf = (contest: Contest, user: User | undefined): { start: number; end: number } | undefined =>
  contest.schedule && {
    start: contest.schedule.start,
    end: contest.schedule.end + extraMsOf(contest, contestantIdOf(user)),
  };
