import { tally } from '../../../grade/tally.js';
import type { GradeResults } from '../../../model/grade-results.js';
import type { ProblemSpec } from '../../../model/problem.js';
import { counted } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { SubmissionWithContents } from '../../db/submissions.js';
import type { User } from '../../db/users.js';
import { entrantOf } from '../contests/rules.js';
import { counts, scoreboardOf } from '../scoreboard/contest-scoreboard.js';

/** The contestants' judged submissions as `grade` would have them, for the same reports. `submissions` come oldest first. */
export const resultsOf = (
  users: readonly User[],
  problems: readonly ProblemSpec[],
  submissions: readonly SubmissionWithContents[],
  contest: Contest,
): GradeResults => {
  const ids = problems.map(({ id }) => id);
  const counting = submissions.filter((submission) => counts(contest, submission) && ids.includes(submission.problem));
  const attempts = counting.flatMap(({ id, userId, user, filename, source, result }) =>
    result === null
      ? []
      : {
          contestant: entrantOf(contest, { id: userId, name: user }).name,
          file: `${id}/${filename}`,
          ...result,
          sources: [{ path: filename, text: source }],
        },
  );
  const results = tally(problems, attempts, [], 'best', scoreboardOf(users, ids, counting, contest));
  const waiting = counting.filter(({ status }) => status !== 'done').length;
  if (waiting === 0) {
    return results;
  }
  return { ...results, warnings: [...results.warnings, `${counted(waiting, 'submission')} had yet to be judged.`] };
};
