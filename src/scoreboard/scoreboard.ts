import type { Scoreboard, ScoreboardCell } from '../model/grade-results.js';
import { roundPoints } from '../model/verdicts.js';
import { type Attempt, indexAttempts, type Outcome } from './attempt.js';
import { type Ranking, rankingRuleOf } from './rankings/index.js';
import type { RankingRule, UnrankedRow } from './rankings/ranking-rule.js';
import { withRanks } from './ranks.js';

const isDecided = (attempt: Attempt): attempt is Attempt & Outcome =>
  attempt.verdict !== null && attempt.verdict !== 'JE';

const cellOf = (attempts: readonly Attempt[], rule: RankingRule): ScoreboardCell => {
  const solve = attempts.find(({ verdict }) => verdict === 'AC');
  const untilSolved = solve === undefined ? attempts : attempts.slice(0, attempts.indexOf(solve) + 1);
  const decided = untilSolved.filter(isDecided);
  return {
    tries: decided.filter(({ verdict }) => verdict !== 'CE').length,
    pending: untilSolved.length - decided.length,
    // From all attempts: with partial scores, an accepted one can still be improved on.
    score: rule.countedAttempt(attempts.filter(isDecided))?.score ?? 0,
    solvedAt: solve?.minute ?? null,
  };
};

const rowOf = (name: string, cells: ScoreboardCell[], rule: RankingRule): UnrankedRow => ({
  name,
  solved: cells.filter(({ solvedAt }) => solvedAt !== null).length,
  penalty: cells.reduce((sum, cell) => sum + rule.penaltyOf(cell), 0),
  score: roundPoints(cells.reduce((sum, { score }) => sum + score, 0)),
  cells,
});

/** `attempts` come oldest first. Those by other people, or at other problems, are left out. */
export const buildScoreboard = (
  ranking: Ranking,
  contestants: readonly string[],
  problems: readonly string[],
  attempts: readonly Attempt[],
): Scoreboard => {
  const rule = rankingRuleOf(ranking);
  const attemptsOf = indexAttempts(attempts);
  const rows = contestants.map((name) => {
    const cells = problems.map((problem) => cellOf(attemptsOf(name, problem), rule));
    return rowOf(name, cells, rule);
  });
  return { ranking, rows: withRanks(rows, rule.compare) };
};
