// A contestant's feedback as plain text, for Gradescope and Canvas.

import { describeDeadline, describeTiming } from '../grade/marks/describe.js';
import { type GradedSubmission, type GradeResults, maxTotalOf } from '../model/grade-results.js';
import { itemAt } from '../support/required.js';
import { printable, printableLine } from '../support/text.js';
import { formatDuration, formatSize, KIB } from '../support/units.js';
import { explainMark } from './marks.js';
import { describeFailure, describeHints, joinParagraphs } from './plain-text.js';
import { type FeedbackOptions, type PublicTest, publicView, titleOfTest } from './public.js';
import { describeRule, formatScore, type ScoreRow, scoreRowsOf } from './scores.js';
import { formatSolves } from './solves.js';
import { explainStanding } from './standing.js';
import { VERDICT_NAMES } from './verdict-labels.js';

const describeRun = (test: PublicTest): string =>
  `${titleOfTest(test)}: ${VERDICT_NAMES[test.verdict]}, ${formatDuration(test.cpuMs)}, ${formatSize(test.memoryKiB * KIB)}`;

const describeSample = (test: PublicTest): string =>
  test.sample && test.failure
    ? `Test ${test.number} (${test.name}): ${test.message}\n${describeFailure(test.failure)}`
    : '';

export const describeSubmission = (submission: GradedSubmission | undefined, options: FeedbackOptions): string => {
  if (submission === undefined) {
    return 'Nothing was judged for this problem.';
  }
  const { verdict, message, warnings, hints, compileOutput, groups, tests, score } = publicView(submission, options);
  const shownGroups = groups.length > 1 && score !== null ? groups : [];
  return joinParagraphs([
    [`${printableLine(submission.file)}: ${VERDICT_NAMES[verdict]}`, message, ...warnings].join('\n'),
    describeTiming(submission),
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

/** What there is to say beside the problems. */
export const feedbackNotes = (results: GradeResults, row: ScoreRow): string[] => [
  row.solves ? formatSolves(row.solves) : '',
  printable([...explainMark(row), ...explainStanding(row)].join('\n')),
  results.deadline ? describeDeadline(results.deadline) : '',
  results.submissions.some(({ counts }) => !counts) ? describeRule(results) : '',
  row.ignored.map(({ file, reason }) => printableLine(`Ignored ${file}: ${reason}`)).join('\n'),
];

/** For the one contestant in `results`. */
export const renderFeedbackText = (results: GradeResults, options: FeedbackOptions): string => {
  const row = itemAt(scoreRowsOf(results), 0);
  const problems = results.problems.flatMap(({ title, maxScore }, index) => {
    const score = row.finalScores[index];
    return [
      `== ${printableLine(title)}: ${formatScore(score === undefined ? 0 : score)} of ${maxScore}`,
      printable(describeSubmission(row.countedAttempts[index], options)),
    ];
  });
  const heading = `Feedback for ${printableLine(row.name)}: ${formatScore(row.finalTotal)} of ${maxTotalOf(results)}`;
  return `${joinParagraphs([heading, ...feedbackNotes(results, row), ...problems])}\n`;
};
