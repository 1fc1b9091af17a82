import type { Failure, JudgeResult, TestResult } from '../../model/result.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted, formatDuration, formatSize, KIB } from '../../support/units.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { gutterOf, renderExcerpt } from './excerpt.js';
import { indent, paragraphs, table } from './layout.js';
import { linesOf, paintVerdict, type Style, verdictSign } from './style.js';

const MAX_OTHER_FAILURES = 10;

const hasFailed = ({ verdict }: TestResult): boolean => verdict !== 'AC' && verdict !== 'SKIPPED';

const usage = (cpuMs: number, memoryKiB: number, { limits }: JudgeResult): string =>
  `${formatDuration(cpuMs)} of ${formatDuration(limits.timeMs)}, ` +
  `${formatSize(memoryKiB * KIB)} of ${formatSize(limits.memoryKiB * KIB)}`;

const points = (score: number): number => Number(score.toFixed(2));

/** One test on one line, for a log. */
export const renderTestLine = ({ name, verdict, cpuMs, memoryKiB }: TestResult, style: Style): string =>
  `${paintVerdict(verdict, style)(verdict.padEnd(3))} ${formatDuration(cpuMs).padStart(7)} ` +
  `${formatSize(memoryKiB * KIB).padStart(8)}  ${printableLine(name)}`;

const renderEvidence = (failure: Failure, style: Style): string[] => {
  const { bold, dim } = style.paint;
  const { input, expected, actual, stderr } = failure;
  const gutter = gutterOf(input, expected, actual);
  const errors = indent(linesOf(stderr), dim(`${' '.repeat(gutter)} │ `));
  return paragraphs(
    [
      ...[bold('Input'), ...renderExcerpt(input, 'red', style, gutter)],
      ...[bold('Expected'), ...renderExcerpt(expected, 'green', style, gutter)],
      ...[bold('Output'), ...renderExcerpt(actual, 'red', style, gutter)],
      ...(errors.length > 0 ? [bold('Standard error'), ...errors] : []),
    ],
    table([
      [dim('Full input'), printableLine(failure.inputPath)],
      [dim('Full answer'), printableLine(failure.answerPath)],
    ]),
  );
};

const renderFailure = (test: TestResult, result: JudgeResult, style: Style): string[] => [
  [
    `${verdictSign(test.verdict, style)} ${style.paint.bold(printableLine(test.name))}`,
    paintVerdict(test.verdict, style)(test.verdict),
    style.paint.dim(usage(test.cpuMs, test.memoryKiB, result)),
  ].join('  '),
  ...indent(paragraphs(linesOf(test.message), test.failure ? renderEvidence(test.failure, style) : [])),
];

const renderOtherFailures = (tests: readonly TestResult[], style: Style): string[] => {
  const rows = tests
    .slice(0, MAX_OTHER_FAILURES)
    .map(({ name, verdict, message }) => [
      `${verdictSign(verdict, style)} ${printableLine(name)}`,
      paintVerdict(verdict, style)(verdict),
      shorten(printableLine(message), 100),
    ]);
  const rest = tests.length - rows.length;
  return [...table(rows), ...(rest > 0 ? [style.paint.dim(`  and ${counted(rest, 'more failure')}`)] : [])];
};

const renderGroups = ({ groups, verdict }: JudgeResult, style: Style): string[] => {
  if (groups.length < 2 || verdict === 'CE' || verdict === 'JE') {
    return [];
  }
  const rows = groups.map((group) => [
    `${verdictSign(group.verdict, style)} ${printableLine(group.name)}`,
    `${points(group.score)}/${points(group.maxScore)}`,
    group.verdict === 'AC' ? '' : paintVerdict(group.verdict, style)(VERDICT_NAMES[group.verdict]),
  ]);
  return table(rows, [1]);
};

const renderTally = (result: JudgeResult): string[] => {
  const ran = result.tests.filter(({ verdict }) => verdict !== 'SKIPPED');
  const failed = ran.filter(hasFailed).length;
  const most = (field: 'cpuMs' | 'memoryKiB'): number => ran.reduce((peak, test) => Math.max(peak, test[field]), 0);
  const skipped = result.tests.length - ran.length;
  const counts = [
    `${counted(ran.length - failed, 'test')} passed`,
    failed && `${failed} failed`,
    skipped && `${skipped} skipped`,
  ];
  return ran.length === 0
    ? []
    : [`${counts.filter(Boolean).join(', ')} · at most ${usage(most('cpuMs'), most('memoryKiB'), result)}`];
};

const renderTranscript = (test: TestResult | undefined, { paint }: Style): string[] =>
  test?.transcript === undefined
    ? []
    : [
        `${paint.bold(`Transcript of ${printableLine(test.name)}`)}  ${paint.dim('< to the program, > from it')}`,
        ...indent(linesOf(test.transcript)),
      ];

/** The first failure in full, the others in brief, and the verdict last, where the eye lands. */
export const renderJudgeResult = (result: JudgeResult, style: Style): string[] => {
  const { verdict, score, maxScore } = result;
  const failures = result.tests.filter(hasFailed);
  const first = failures.find((test) => test.verdict === verdict);
  const headline = [
    paintVerdict(verdict, style).bold(`${verdict} ${VERDICT_NAMES[verdict]}`),
    score === null ? 'not scored' : `${points(score)}/${points(maxScore)} points`,
    style.paint.dim(printableLine(`${result.problem}, ${result.language}`)),
  ];
  const compiler = verdict === 'CE' ? linesOf(result.compileOutput) : [];
  const isExplained = first !== undefined || (result.compileOutput.includes(result.message) && compiler.length > 0);
  return paragraphs(
    compiler,
    first ? renderFailure(first, result, style) : [],
    renderTranscript(first ?? result.tests[0], style),
    renderOtherFailures(
      failures.filter((test) => test !== first),
      style,
    ),
    renderGroups(result, style),
    [
      headline.join(' · '),
      ...(isExplained ? [] : linesOf(result.message)),
      ...renderTally(result).map((line) => style.paint.dim(line)),
    ],
  );
};
