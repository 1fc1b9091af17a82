import { AssizeError } from '../../support/errors.js';

export type Ranking = 'icpc' | 'ioi';

export interface Contest {
  start: Date;
  end: Date;
  /** By default, `icpc`. */
  ranking?: Ranking | undefined;
  /** From then on, contestants do not see how others fare until the organiser reveals it. */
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

/** Submissions count from the first moment, and before the second. The scoreboard and the reports must agree on it. */
export const countingPeriod = (contest: Contest | undefined): [number, number] => [
  contest?.start.getTime() ?? 0,
  contest?.end.getTime() ?? Number.POSITIVE_INFINITY,
];

export const checkContest = ({ start, end, freeze }: Contest): void => {
  if (!(start < end)) {
    throw new AssizeError('usage', 'The contest must end after it starts. Check --start and --end.');
  }
  if (freeze !== undefined && !(freeze >= start && freeze <= end)) {
    throw new AssizeError('usage', 'The freeze must fall between the start and the end. Check --freeze.');
  }
};
