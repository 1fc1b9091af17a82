import type { Ranking } from '../../../scoreboard/rankings/index.js';
import { AssizeError } from '../../../support/errors.js';

/** The main contest, as the flags of `serve` give it. */
export interface ContestOptions {
  start: Date;
  end: Date;
  /** By default, `icpc`. */
  ranking?: Ranking | undefined;
  /** From this time, contestants do not see others' new results until the organiser reveals them. */
  freeze?: Date | undefined;
}

export const checkContestOptions = ({ start, end, freeze }: ContestOptions): void => {
  if (!(start < end)) {
    throw new AssizeError('usage', 'The contest must end after it starts. Check --start and --end.');
  }
  if (freeze !== undefined && !(freeze >= start && freeze <= end)) {
    throw new AssizeError('usage', 'The freeze must fall between the start and the end. Check --freeze.');
  }
};
