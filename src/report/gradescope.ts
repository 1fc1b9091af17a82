import type { GradedProblem, GradedSubmission, GradeResults } from '../model/grade-results.js';
import { itemAt } from '../support/required.js';
import { printable, printableLine } from '../support/text.js';
import { formatDuration, formatSize, KIB } from '../support/units.js';
import { describeFailure, describeHints, joinParagraphs } from './plain-text.js';
import { type PublicTest, publicView } from './public.js';
import { describeRule, formatScore, scoreRowsOf } from './scores.js';
import { formatSolves } from './solves.js';
import { VERDICT_NAMES } from './verdict-labels.js';

const describeRun = ({ number, verdict, cpuMs, memoryKiB, sample }: PublicTest): string =>
  `Test ${number}${sample ? ' (sample)' : ''}: ${VERDICT_NAMES[verdict]}, ${formatDuration(cpuMs)}, ${formatSize(memoryKiB * KIB)}`;

const describeSample = (test: PublicTest): string =>
  test.sample && test.failure
    ? `Test ${test.number} (${test.name}): ${test.message}\n${describeFailure(test.failure)}`
    : '';

const describeSubmission = (submission: GradedSubmission | undefined): string => {
  if (submission === undefined) {
    return 'Nothing was judged for this problem.';
  }
  const { verdict, message, warnings, hints, compileOutput, groups, tests, score } = publicView(submission);
  const shownGroups = groups.length > 1 && score !== null ? groups : [];
  return joinParagraphs([
    [`${printableLine(submission.file)}: ${VERDICT_NAMES[verdict]}`, message, ...warnings].join('\n'),
    describeHints(hints),
    compileOutput,
    shownGroups
      .map((group) => `${group.name}: ${formatScore(group.verdict === 'JE' ? null : group.score)} of ${group.maxScore}`)
      .join('\n'),
    ...tests.map(describeSample),
    tests
      .filter((test) => test.verdict !== 'SKIPPED')
      .map(describeRun)
      .join('\n'),
  ]);
};

const testOf = ({ title, maxScore }: GradedProblem, submission: GradedSubmission | undefined) => ({
  name: printableLine(title),
  name_format: 'text',
  score: submission === undefined ? 0 : submission.score,
  max_score: maxScore,
  status: submission?.verdict === 'AC' ? 'passed' : 'failed',
  output: printable(describeSubmission(submission)),
  output_format: 'text',
  visibility: 'visible',
});

/** Gradescope's results.json for the one contestant in `results`, with a test for each problem. */
export const renderGradescope = (results: GradeResults): string => {
  const { total, countedAttempts, ignored, solves } = itemAt(scoreRowsOf(results), 0);
  const tests = results.problems.map((problem, index) => testOf(problem, countedAttempts[index]));
  const notes = [
    solves ? formatSolves(solves) : '',
    results.submissions.some(({ counts }) => !counts) ? describeRule(results) : '',
    ignored.map(({ file, reason }) => printableLine(`Ignored ${file}: ${reason}`)).join('\n'),
  ];
  // Without a score of its own Gradescope adds up the tests, so an unknown total has to leave both out.
  const explanation = [
    'The judge failed, so there is no score yet. Ask for this submission to be graded again.',
    ...tests.map(({ name, score, output }) => `${name}: ${formatScore(score)}\n${output}`),
  ];
  const document =
    total === null
      ? { output: joinParagraphs([...explanation, ...notes]), output_format: 'text' }
      : { score: total, output: joinParagraphs(notes), output_format: 'text', tests };
  return `${JSON.stringify(document, undefined, 2)}\n`;
};
