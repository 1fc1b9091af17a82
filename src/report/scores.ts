import type { CountingRule, GradedSubmission, GradeResults, IgnoredFile } from '../model/grade-results.js';
import { roundPoints } from '../model/verdicts.js';
import { splitByContestant } from './split-results.js';

export const COUNTING_RULES: Readonly<Record<CountingRule, string>> = {
  best: 'Of several attempts at a problem, the best one counts.',
  last: 'Of several attempts at a problem, the last one counts.',
};

/** A score is null where the judge failed, which must not read as zero. */
export const formatScore = (score: number | null): string => (score === null ? 'unknown' : String(score));

export const maxTotalOf = ({ problems }: GradeResults): number =>
  roundPoints(problems.reduce((sum, { maxScore }) => sum + maxScore, 0));

export interface ScoreRow {
  name: string;
  total: number | null;
  /** For each problem in order, the attempt that counts, if there is any. */
  countedAttempts: (GradedSubmission | undefined)[];
  ignored: IgnoredFile[];
}

/** A row for each contestant, in their order. */
export const scoreRowsOf = (results: GradeResults): ScoreRow[] =>
  splitByContestant(results).map(({ contestants: [contestant], submissions, ignored }) => ({
    name: contestant.name,
    total: contestant.total,
    countedAttempts: results.problems.map(({ id }) =>
      submissions.find(({ problem, counts }) => counts && problem === id),
    ),
    ignored,
  }));
