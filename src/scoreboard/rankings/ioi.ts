import { ATTEMPT_SELECTORS } from '../attempt.js';
import { bestSubtaskScore } from '../subtasks.js';
import type { RankingRule } from './ranking-rule.js';

export const ioi: RankingRule = {
  description: 'Ranked by points. Of several attempts at a problem, the best one counts.',
  shows: 'points',
  countedAttempt: ATTEMPT_SELECTORS.best,
  penaltyOf: () => 0,
  compare: (a, b) => b.score - a.score,
};

export const ioiByBestSubtask: RankingRule = {
  ...ioi,
  description: 'Ranked by points. Each subtask of a problem scores the best that any attempt got on it.',
  combinedScore: bestSubtaskScore,
};
