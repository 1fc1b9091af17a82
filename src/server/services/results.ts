import { tally } from '../../grade/tally.js';
import type { GradeResults } from '../../model/grade-results.js';
import { counted } from '../../support/units.js';
import { countingPeriod } from './contest.js';
import type { SiteParts } from './site.js';

/** The contestants' judged submissions as `grade` would have them, for the same reports. */
export const resultsOf = ({ problems, submissions, users, contest }: SiteParts): GradeResults => {
  const [start, end] = countingPeriod(contest);
  const counting = submissions
    .all()
    .filter(
      ({ role, problem, createdAt }) =>
        role === 'contestant' && createdAt >= start && createdAt < end && problems.some(({ id }) => id === problem),
    );
  const judged = counting.filter(({ verdict }) => verdict !== null);
  const attempts = judged.map(({ id, user, filename }) => ({
    ...{ contestant: user, file: `${id}/${filename}`, ...submissions.resultOf(id)! },
    sources: [{ path: filename, text: submissions.sourceOf(id) }],
  }));
  const names = users
    .all()
    .filter(({ role }) => role === 'contestant')
    .map(({ name }) => name);
  const results = tally(problems, attempts, [], 'best', names);
  const waiting = counting.filter(({ status }) => status !== 'done').length;
  return {
    ...results,
    warnings: [
      ...results.warnings,
      ...(waiting > 0 ? [`${counted(waiting, 'submission')} had yet to be judged.`] : []),
    ],
  };
};
