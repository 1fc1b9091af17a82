import type { Problem, Test } from '../model/problem.js';
import type { TestResult } from '../model/result.js';
import { roundPoints } from '../model/verdicts.js';
import { flatStanding } from './score-flat.js';
import type { Score, Standing } from './score-standing.js';
import { treeStanding } from './score-tree.js';

export type Scoring = Pick<Problem, 'groups' | 'scoreTree'>;

export const openStanding = ({ groups, scoreTree }: Scoring, tests: readonly Test[]): Standing =>
  scoreTree === undefined ? flatStanding(groups, tests) : treeStanding(scoreTree, groups, tests);

/** 0 if a package sets no bound. */
export const maxScoreOf = ({ groups, scoreTree }: Scoring): number =>
  roundPoints(scoreTree?.root.points ?? groups.reduce((sum, { points }) => sum + points, 0));

/** `results` are those of `tests`, in the same order. */
export const scoreOf = (scoring: Scoring, tests: readonly Test[], results: readonly TestResult[]): Score => {
  const standing = openStanding(scoring, tests);
  for (const [index, test] of tests.entries()) {
    standing.record(test, results[index]!);
  }
  return standing.score();
};
