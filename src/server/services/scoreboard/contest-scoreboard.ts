import type { Scoreboard } from '../../../model/grade-results.js';
import type { Attempt } from '../../../scoreboard/attempt.js';
import { buildScoreboard } from '../../../scoreboard/scoreboard.js';
import type { Contest } from '../../db/contests.js';
import type { SubmissionRow } from '../../db/submissions.js';
import type { User } from '../../db/users.js';
import { entrantOf, isInTime, isRanked, minuteOf } from '../contests/rules.js';

/** Whether a submission to a contest's problem counts. The scoreboard and the downloads share this rule. */
export const counts = (contest: Contest, { userId, role, createdAt }: SubmissionRow): boolean =>
  isRanked(contest, { id: userId, role }) && isInTime(contest, userId, createdAt);

/** `submissions` come oldest first. Results from `frozenSince` on are dropped here, so that nothing can depend on them. */
export const scoreboardOf = (
  users: readonly User[],
  problems: readonly string[],
  submissions: readonly SubmissionRow[],
  contest: Contest,
  frozenSince?: number,
): Scoreboard => {
  const attemptOf = ({ userId, user, problem, createdAt, verdict, score }: SubmissionRow): Attempt => {
    const isHidden = frozenSince !== undefined && createdAt >= frozenSince;
    return {
      contestant: entrantOf(contest, { id: userId, name: user }).name,
      problem,
      minute: minuteOf(contest, createdAt),
      verdict: isHidden ? null : verdict,
      score: isHidden ? null : score,
    };
  };
  const names = users.filter((user) => isRanked(contest, user)).map((user) => entrantOf(contest, user).name);
  const attempts = submissions.filter((submission) => counts(contest, submission)).map(attemptOf);
  return buildScoreboard(contest.ranking, [...new Set(names)], problems, attempts);
};
