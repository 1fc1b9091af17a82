import type { GradedSubmission, GradeResults } from '../../model/grade-results.js';
import type { TestVerdict } from '../../model/result.js';
import { printableLine } from '../../support/text.js';
import { ranAnyTest, testSetsOf } from '../test-sets.js';
import { describeUsage, peakUsageOf } from '../usage.js';
import { VERDICT_LETTERS } from '../verdict-labels.js';
import type { Overview, SubmissionSummary } from './page-data.js';

const peakOf = ({ tests, limits }: GradedSubmission): SubmissionSummary['peak'] => {
  const usage = peakUsageOf(tests);
  // A program that sleeps, or that is refused memory, breaks a limit while it is measured below it.
  const share = (measured: number, overLimit: TestVerdict): number =>
    Number(Math.max(measured, tests.some(({ verdict }) => verdict === overLimit) ? 1 : 0).toFixed(4));
  return {
    time: share(usage.cpuMs / limits.timeMs, 'TLE'),
    memory: share(usage.memoryKiB / limits.memoryKiB, 'MLE'),
    text: describeUsage(usage, limits),
  };
};

/** One contestant's attempts at one problem, given the index of each. */
export type AttemptsOf = (contestant: number, problem: number) => SubmissionSummary[];

export const summarizeResults = (results: GradeResults): { overview: Overview; attemptsOf: AttemptsOf } => {
  const { contestants, problems, submissions } = results;
  const contestantIndexes = new Map(contestants.map(({ name }, index) => [name, index]));
  const testSets = problems.map(({ id }) => testSetsOf(submissions, id));
  const testSetIndexes = new Map(
    testSets.flatMap((sets) => sets.flatMap((set, index) => set.results.map((result) => [result, index] as const))),
  );
  const summaries = submissions.map(
    (submission, id): SubmissionSummary => ({
      id,
      contestant: contestantIndexes.get(submission.contestant) ?? -1,
      problem: problems.findIndex((problem) => problem.id === submission.problem),
      testSet: testSetIndexes.get(submission),
      name: printableLine(submission.contestant),
      file: printableLine(submission.file),
      counts: submission.counts,
      bySubtask: results.scoreboard?.bestSubtask,
      verdict: submission.verdict,
      score: submission.score,
      letters: submission.tests.map(({ verdict }) => VERDICT_LETTERS[verdict]).join(''),
      peak: ranAnyTest(submission) ? peakOf(submission) : undefined,
    }),
  );

  const attempts = new Map<string, SubmissionSummary[]>();
  const attemptsOf: AttemptsOf = (contestant, problem) => attempts.get(`${contestant} ${problem}`) ?? [];
  for (const summary of summaries) {
    const { contestant, problem } = summary;
    attempts.set(`${contestant} ${problem}`, [...attemptsOf(contestant, problem), summary]);
  }
  for (const several of [...attempts.values()].filter(({ length }) => length > 1)) {
    for (const [index, summary] of several.entries()) {
      summary.attempt = index + 1;
    }
  }

  const testNames = testSets.map((sets) => sets.map((set) => set.testNames.map(printableLine)));
  return { overview: { testSets: testNames, submissions: summaries }, attemptsOf };
};
