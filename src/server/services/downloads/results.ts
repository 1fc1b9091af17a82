import { withLargeFieldsAt, withoutLargeFields } from '../../../grade/results-file.js';
import { tally } from '../../../grade/tally.js';
import type { GradedProblem, GradeResults } from '../../../model/grade-results.js';
import type { JsonLinesFile } from '../../../support/json-lines.js';
import { counted } from '../../../support/units.js';
import type { ReadOnlyDatabase } from '../../db/read-only.js';
import type { SubmissionRow } from '../../db/submissions.js';
import { scoreboardOf } from '../scoreboard/contest-scoreboard.js';
import { type CountedWork, withContents } from './counted-work.js';

const fileOf = ({ id, filename }: SubmissionRow): string => `${id}/${filename}`;

/** A contest's results as `grade` would have them, for the same reports. Tests and sources are kept in `spool`. */
export const readContestResults = async (
  db: ReadOnlyDatabase,
  { contest, users, submissions }: CountedWork,
  problems: GradedProblem[],
  spool: JsonLinesFile,
): Promise<GradeResults> => {
  const maxScores = new Map(problems.map(({ id, maxScore }) => [id, maxScore]));
  const attempts = [];
  for await (const submission of withContents(db, submissions)) {
    const { contestant, problem, filename, source, result } = submission;
    if (result !== null) {
      const whole = { ...result, sources: [{ path: filename, text: source }] };
      // Where the machine failed, the result does not know what the attempt might have scored.
      const maxScore = result.score === null ? (maxScores.get(problem) ?? 0) : result.maxScore;
      const file = fileOf(submission);
      attempts.push({ contestant, file, ...withoutLargeFields(whole), problem, maxScore, line: spool.append(whole) });
    }
  }
  const scoreboard = scoreboardOf(users, [...maxScores.keys()], submissions, contest);
  const results = tally(problems, attempts, [], 'best', scoreboard);
  const pending = submissions
    .filter(({ status }) => status !== 'done')
    .map((submission) => ({
      contestant: submission.contestant,
      problem: submission.problem,
      file: fileOf(submission),
    }));
  if (pending.length > 0) {
    results.warnings.push(`${counted(pending.length, 'submission')} had yet to be judged.`);
  }
  return {
    ...results,
    submissions: results.submissions.map(({ line, ...small }) => withLargeFieldsAt(small, spool, line)),
    pending,
  };
};
