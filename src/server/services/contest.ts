import { AssizeError } from '../../support/errors.js';

export type Ranking = 'icpc' | 'ioi';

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

/** A submission counts if `start <= its time < end`. The scoreboard and the reports share this rule. */
export const countingPeriod = (contest: Contest | undefined): [start: number, end: number] => [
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
