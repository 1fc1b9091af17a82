import { ATTEMPT_SELECTORS } from '../attempt.js';
import type { RankingRule, UnrankedRow } from './ranking-rule.js';

export const PENALTY_MINUTES = 20;

const lastSolveOf = ({ cells }: UnrankedRow): number =>
  cells.reduce((last, { solvedAt }) => Math.max(last, solvedAt ?? 0), 0);

export const icpc: RankingRule = {
  description: `Ranked by problems solved, then by penalty: the minute of each first accepted attempt, plus ${PENALTY_MINUTES} for each rejected attempt before it.`,
  shows: 'solves',
  countedAttempt: (attempts) => attempts.find(({ verdict }) => verdict === 'AC') ?? ATTEMPT_SELECTORS.best(attempts),
  penaltyOf: ({ solvedAt, tries }) => (solvedAt === null ? 0 : solvedAt + PENALTY_MINUTES * (tries - 1)),
  compare: (a, b) => b.solved - a.solved || a.penalty - b.penalty || lastSolveOf(a) - lastSolveOf(b),
};
