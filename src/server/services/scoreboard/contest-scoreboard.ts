import type { Scoreboard } from '../../model/grade-results.js';
import type { Attempt } from '../../scoreboard/attempt.js';
import { buildScoreboard } from '../../scoreboard/scoreboard.js';
import type { SubmissionRow } from '../db/submissions.js';
import type { User } from '../db/users.js';
import { type Contest, isDuring, minuteOf, rankingOf } from './contest.js';

/** `submissions` come oldest first. Results from `frozenSince` on are dropped here, so that nothing can depend on them. */
export const scoreboardOf = (
  users: readonly User[],
  problems: readonly string[],
  submissions: readonly SubmissionRow[],
  contest: Contest | undefined,
  frozenSince?: Date,
): Scoreboard => {
  const attemptOf = ({ user, problem, createdAt, verdict, score }: SubmissionRow): Attempt => {
    const isHidden = frozenSince !== undefined && createdAt >= frozenSince.getTime();
    return {
      contestant: user,
      problem,
      minute: minuteOf(contest, createdAt),
      verdict: isHidden ? null : verdict,
      score: isHidden ? null : score,
    };
  };
  const contestants = users.filter(({ role }) => role === 'contestant').map(({ name }) => name);
  const attempts = submissions.filter(({ createdAt }) => isDuring(contest, createdAt)).map(attemptOf);
  return buildScoreboard(rankingOf(contest), contestants, problems, attempts);
};
