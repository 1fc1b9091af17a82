import { ATTEMPT_SELECTORS } from '../attempt.js';
import type { RankingRule } from './ranking-rule.js';

export const ioi: RankingRule = {
  description: 'Ranked by points. Of several attempts at a problem, the best one counts.',
  shows: 'points',
  countedAttempt: ATTEMPT_SELECTORS.best,
  penaltyOf: () => 0,
  compare: (a, b) => b.score - a.score,
};
