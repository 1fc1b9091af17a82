import type { CheckResult, SolutionResult, VerifyResult } from '../../author/verify/result.js';
import { isFailure } from '../../model/verdicts.js';
import { printableLine } from '../../support/text.js';
import { counted, formatDuration } from '../../support/units.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import { linesOf, paintVerdict, type Style } from './style.js';

export const STATUS_SIGNS = { ok: '✓', warning: '!', failed: '✗', skipped: '-' } as const;

const paintStatus = (status: CheckResult['status'], { paint }: Style): Style['paint'] =>
  ({ ok: paint.green, warning: paint.yellow, failed: paint.red, skipped: paint.dim })[status];

/** The tests that a solution fails, and how many it was run on. */
export const failedTestsOf = (
  { tests }: VerifyResult,
  { verdicts }: SolutionResult,
): { names: string[]; runCount: number } => {
  const failed = tests.filter((_, index) => {
    const verdict = verdicts[index];
    return verdict !== undefined && verdict !== 'JE' && isFailure({ verdict });
  });
  return {
    names: failed.map(({ name }) => name),
    runCount: verdicts.filter((verdict) => verdict !== 'SKIPPED').length,
  };
};

export const conclusionOf = ({ problem, sound, checks }: VerifyResult): string => {
  const count = (status: CheckResult['status']): number => checks.filter((check) => check.status === status).length;
  const counts = [
    [count('failed'), 'failed'],
    [count('warning'), 'with warnings'],
    [count('ok'), 'ok'],
    [count('skipped'), 'skipped'],
  ].filter(([number]) => number !== 0);
  const parts = counts.map((part) => part.join(' ')).join(', ');
  return `${printableLine(problem)} is ${sound ? 'sound' : 'not sound'}. Of ${counted(checks.length, 'check')}: ${parts}.`;
};

const renderSolutions = (result: VerifyResult, style: Style): string[] => {
  const rows = result.solutions.map((solution) => {
    const { names, runCount } = failedTestsOf(result, solution);
    const { name, verdict, slowestMs } = solution;
    const [first] = names;
    const failures = first === undefined ? ['', ''] : [`${names.length}/${runCount}`, printableLine(first)];
    return [
      printableLine(name),
      paintVerdict(verdict, style)(verdict),
      runCount === 0 ? '' : formatDuration(slowestMs),
      ...failures,
    ];
  });
  const heading = ['Solution', 'Got', 'Time', 'Fails', 'First on'].map((text) => style.paint.dim(text));
  return rows.length === 0 ? [] : table([heading, ...rows], [2, 3]);
};

const renderFindings = ({ name, findings }: CheckResult, style: Style): string[][] =>
  findings.map(({ level, message }) => {
    const [first = '', ...rest] = linesOf(message);
    return [paintStatus(level, style).bold(`${name}: ${level}`), ...indent([...wrap(first, style.width - 2), ...rest])];
  });

export const renderVerifyResult = (result: VerifyResult, style: Style): string[] => {
  const checks = result.checks.map(({ name, status, summary }) => {
    const paint = paintStatus(status, style);
    return [`${paint(STATUS_SIGNS[status])} ${name}`, paint(status), printableLine(summary)];
  });
  return paragraphs(
    renderSolutions(result, style),
    ...result.checks.flatMap((check) => renderFindings(check, style)),
    table(checks),
    [paintStatus(result.sound ? 'ok' : 'failed', style).bold(conclusionOf(result))],
  );
};
