import type { CheckResult, SolutionResult, VerifyResult } from '../../author/verify/result.js';
import { printableLine } from '../../support/text.js';
import { counted, formatDuration } from '../../support/units.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import { linesOf, paintVerdict, type Style } from './style.js';

export const STATUS_SIGNS = { ok: '✓', warning: '!', failed: '✗', skipped: '-' } as const;

const paintStatus = (status: CheckResult['status'], { paint }: Style): Style['paint'] =>
  ({ ok: paint.green, warning: paint.yellow, failed: paint.red, skipped: paint.dim })[status];

/** The tests that a solution fails, and how many it was run on. */
export const catchesOf = ({ tests }: VerifyResult, { verdicts }: SolutionResult): { names: string[]; run: number } => ({
  names: tests.filter((_, index) => !['AC', 'SKIPPED', 'JE'].includes(verdicts[index]!)).map(({ name }) => name),
  run: verdicts.filter((verdict) => verdict !== 'SKIPPED').length,
});

export const conclusionOf = ({ problem, sound, checks }: VerifyResult): string => {
  const count = (status: CheckResult['status']): number => checks.filter((check) => check.status === status).length;
  const tally = [
    [count('failed'), 'failed'],
    [count('warning'), 'with warnings'],
    [count('ok'), 'ok'],
    [count('skipped'), 'skipped'],
  ].filter(([number]) => number !== 0);
  const parts = tally.map((part) => part.join(' ')).join(', ');
  return `${printableLine(problem)} is ${sound ? 'sound' : 'not sound'}. Of ${counted(checks.length, 'check')}: ${parts}.`;
};

const renderSolutions = (result: VerifyResult, style: Style): string[] => {
  const rows = result.solutions.map((solution) => {
    const { names, run } = catchesOf(result, solution);
    const { name, verdict, slowestMs } = solution;
    const caught = names.length === 0 ? ['', ''] : [`${names.length}/${run}`, printableLine(names[0]!)];
    return [
      printableLine(name),
      paintVerdict(verdict, style)(verdict),
      run === 0 ? '' : formatDuration(slowestMs),
      ...caught,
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
