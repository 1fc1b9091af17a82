// A contest's scoreboard as a function of its data. The kept scoreboard and the downloads share these rules.
import type { Scoreboard } from '../../../model/grade-results.js';
import type { Attempt } from '../../../scoreboard/attempt.js';
import { buildScoreboard } from '../../../scoreboard/scoreboard.js';
import type { Contest } from '../../db/contests.js';
import type { SubmissionRow } from '../../db/submissions.js';
import type { User } from '../../db/users.js';
import { isInTime, isRanked, minuteOf } from '../contests/rules.js';
import { entrantsOf } from './entrants.js';

/** All that a scoreboard needs of a submission. */
export type ScoredSubmission = Pick<
  SubmissionRow,
  'userId' | 'problem' | 'createdAt' | 'verdict' | 'score' | 'groupScores'
>;

/** Whether a submission to a contest's problem counts. */
export const counts = (contest: Contest, { userId, role, createdAt }: SubmissionRow): boolean =>
  isRanked(contest, { id: userId, role }) && isInTime(contest, userId, createdAt);

/**
 * Those of an entrant's submissions that were in time. Results from `frozenSince` on are dropped here, so that nothing
 * can depend on them.
 */
export const attemptsOf = (
  contest: Contest,
  contestant: string,
  submissions: readonly ScoredSubmission[],
  frozenSince = Number.POSITIVE_INFINITY,
): (Attempt & { createdAt: number })[] =>
  submissions
    .filter(({ userId, createdAt }) => isInTime(contest, userId, createdAt))
    .map(({ problem, createdAt, verdict, score, groupScores }) => {
      const isShown = createdAt < frozenSince;
      return {
        contestant,
        problem,
        createdAt,
        minute: minuteOf(contest, createdAt),
        verdict: isShown ? verdict : null,
        score: isShown ? score : null,
        subtasks: isShown && contest.bestSubtask && groupScores ? JSON.parse(groupScores) : undefined,
      };
    });

/** `users` are all accounts. `submissions` are the contest's, the oldest first. */
export const scoreboardOf = (
  users: readonly User[],
  problems: readonly string[],
  submissions: readonly ScoredSubmission[],
  contest: Contest,
  frozenSince?: number,
): Scoreboard => {
  const entrants = entrantsOf(contest, users);
  const names = new Map(entrants.flatMap(({ name, memberIds }) => memberIds.map((id) => [id, name])));
  const attempts = submissions.flatMap((submission) => {
    const name = names.get(submission.userId);
    return name === undefined ? [] : attemptsOf(contest, name, [submission], frozenSince);
  });
  const contestants = entrants.map(({ name }) => name);
  return buildScoreboard(contest.ranking, contestants, problems, attempts, contest.bestSubtask);
};
