import type { Ranking } from '../../scoreboard/rankings/index.js';
import { AssizeError } from '../../support/errors.js';

export interface Contest {
  start: Date;
  end: Date;
  /** By default, `icpc`. */
  ranking?: Ranking | undefined;
  /** From this time, contestants do not see others' new results until the organiser reveals them. */
  freeze?: Date | undefined;
}

export type Phase = 'practice' | 'before' | 'running' | 'over';

export const phaseOf = (contest: Contest | undefined, now: number = Date.now()): Phase => {
  if (contest === undefined) {
    return 'practice';
  }
  if (now < contest.start.getTime()) {
    return 'before';
  }
  return now < contest.end.getTime() ? 'running' : 'over';
};

/** Whether a submission made at `time` counts. The scoreboard and the reports share this rule. */
export const isDuring = (contest: Contest | undefined, time: number): boolean =>
  ['practice', 'running'].includes(phaseOf(contest, time));

/** Whole minutes from the start. Practice has no clock, so there it is always 0. */
export const minuteOf = (contest: Contest | undefined, time: number): number =>
  contest === undefined ? 0 : Math.floor((time - contest.start.getTime()) / 60_000);

/** Practice is ranked by points. */
export const rankingOf = (contest: Contest | undefined): Ranking =>
  contest === undefined ? 'ioi' : (contest.ranking ?? 'icpc');

export const checkContest = ({ start, end, freeze }: Contest): void => {
  if (!(start < end)) {
    throw new AssizeError('usage', 'The contest must end after it starts. Check --start and --end.');
  }
  if (freeze !== undefined && !(freeze >= start && freeze <= end)) {
    throw new AssizeError('usage', 'The freeze must fall between the start and the end. Check --freeze.');
  }
};
