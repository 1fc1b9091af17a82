import type { ScoreboardCell, ScoreboardRow } from '../../model/grade-results.js';
import type { Attempt, AttemptSelector } from '../attempt.js';

export type UnrankedRow = Omit<ScoreboardRow, 'rank'>;

export interface RankingRule {
  /** For the readers of a report. */
  description: string;
  /** What a scoreboard shows: points, or solved problems with their times and the penalty. */
  shows: 'points' | 'solves';
  countedAttempt: AttemptSelector;
  /** A problem's score, where it is not that of the counted attempt. */
  combinedScore?(attempts: readonly Pick<Attempt, 'score' | 'subtasks'>[]): number | undefined;
  /** In minutes. */
  penaltyOf(cell: ScoreboardCell): number;
  /** Negative if `a` ranks above `b`, and 0 if they share a rank. */
  compare(a: UnrankedRow, b: UnrankedRow): number;
}
