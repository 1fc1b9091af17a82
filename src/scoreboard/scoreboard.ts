import type { Scoreboard, ScoreboardCell } from '../model/grade-results.js';
import { roundPoints } from '../model/verdicts.js';
import { type Attempt, indexAttempts, type Outcome } from './attempt.js';
import { type Ranking, rankingRuleOf } from './rankings/index.js';
import type { RankingRule, UnrankedRow } from './rankings/ranking-rule.js';
import { withRanks } from './ranks.js';

/** Shared, since most cells of a large scoreboard are empty. */
const EMPTY_CELL: ScoreboardCell = Object.freeze({ tries: 0, pending: 0, score: 0, solvedAt: null });

const isDecided = (attempt: Attempt): attempt is Attempt & Outcome =>
  attempt.verdict !== null && attempt.verdict !== 'JE';

/** `attempts` are those at one problem, with the oldest first. */
export const cellOf = (attempts: readonly Attempt[], rule: RankingRule): ScoreboardCell => {
  if (attempts.length === 0) {
    return EMPTY_CELL;
  }
  const solve = attempts.find(({ verdict }) => verdict === 'AC');
  const untilSolved = solve === undefined ? attempts : attempts.slice(0, attempts.indexOf(solve) + 1);
  const decided = untilSolved.filter(isDecided);
  // All attempts: with partial scores, an accepted one can still be improved on.
  const scored = attempts.filter(isDecided);
  return {
    tries: decided.filter(({ verdict }) => verdict !== 'CE').length,
    pending: untilSolved.length - decided.length,
    score: rule.combinedScore?.(scored) ?? rule.countedAttempt(scored)?.score ?? 0,
    solvedAt: solve?.minute ?? null,
  };
};

/** `attempts` has a list for each problem, with the oldest first. */
export const rowOf = (name: string, attempts: readonly (readonly Attempt[])[], rule: RankingRule): UnrankedRow => {
  const cells = attempts.map((atProblem) => cellOf(atProblem, rule));
  return {
    name,
    solved: cells.filter(({ solvedAt }) => solvedAt !== null).length,
    penalty: cells.reduce((sum, cell) => sum + rule.penaltyOf(cell), 0),
    score: roundPoints(cells.reduce((sum, { score }) => sum + score, 0)),
    cells,
  };
};

/** `attempts` come oldest first. Those by other people, or at other problems, are left out. */
export const buildScoreboard = (
  ranking: Ranking,
  contestants: readonly string[],
  problems: readonly string[],
  attempts: readonly Attempt[],
  bestSubtask = false,
): Scoreboard => {
  const rule = rankingRuleOf(ranking, bestSubtask);
  const attemptsOf = indexAttempts(attempts);
  const rows = contestants.map((name) => {
    const own = problems.map((problem) => attemptsOf(name, problem));
    return rowOf(name, own, rule);
  });
  return { ranking, ...(rule.combinedScore && { bestSubtask: true }), rows: withRanks(rows, rule.compare) };
};
