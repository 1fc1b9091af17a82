import type { GradedSubmission, GradeResults, IgnoredFile } from '../../model/grade-results.js';
import type { Verdict } from '../../model/result.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { maxTotalOf, RULES, type ScoreRow, scoreRowsOf, showScore } from '../scores.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { renderHacks } from './hacks.js';
import { indent, paragraphs, table, widthOf, wrap } from './layout.js';
import { paintVerdict, type Style, verdictSign } from './style.js';

const MAX_ROWS = 40;
const MAX_IGNORED = 15;
const MAX_NAME = 32;

export interface PlannedSubmission {
  contestant: string;
  problem: string;
  language: string;
  file: string;
}

const showName = (name: string): string => shorten(printableLine(name), MAX_NAME);

const scoreCell = (cell: GradedSubmission | undefined, style: Style): string =>
  cell === undefined
    ? style.paint.dim('-    ')
    : `${showScore(cell.score)} ${paintVerdict(cell.verdict, style)(cell.verdict.padEnd(3))}`;

/** Unknown totals come first: they are the rows that someone has to act on. */
const byTotal = (a: ScoreRow, b: ScoreRow): number => (b.total ?? Number.MAX_VALUE) - (a.total ?? Number.MAX_VALUE);

const renderScores = (results: GradeResults, style: Style): string[] => {
  const { paint } = style;
  const rows = scoreRowsOf(results).sort(byTotal);
  const header = ['Contestant', ...results.problems.map(({ id }) => showName(id)), `Total/${maxTotalOf(results)}`];
  const body = rows
    .slice(0, MAX_ROWS)
    .map(({ name, cells, total }) => [
      showName(name),
      ...cells.map((cell) => scoreCell(cell, style)),
      paint.bold(showScore(total)),
    ]);
  const grid = [header.map((cell) => paint.dim(cell)), ...body];
  const full = table(grid, [...header.keys()].slice(1));
  // A table that wraps cannot be read, so with too many problems only the totals stay.
  const fits = widthOf(full[0]!) + 2 <= style.width;
  const lines = fits
    ? full
    : table(
        grid.map((row) => [row[0]!, row.at(-1)!]),
        [1],
      );
  const more = rows.length - body.length;
  return rows.length === 0
    ? []
    : indent([...lines, ...(more > 0 ? [paint.dim(`… and ${counted(more, 'more contestant')}`)] : [])]);
};

const renderVerdicts = ({ submissions }: GradeResults, style: Style): string[] => {
  const rows = (Object.keys(VERDICT_NAMES) as Verdict[]).flatMap((verdict) => {
    const { length } = submissions.filter((submission) => submission.verdict === verdict);
    const bar = paintVerdict(verdict, style)('■'.repeat(Math.ceil((20 * length) / submissions.length) || 0));
    return length === 0 ? [] : [[`${verdictSign(verdict, style)} ${VERDICT_NAMES[verdict]}`, String(length), bar]];
  });
  return indent(table(rows, [1]));
};

const renderIgnored = (ignored: readonly IgnoredFile[], most: number, { paint, width }: Style): string[] => {
  const shown = ignored
    .slice(0, most)
    .flatMap(({ file, reason }) => [
      printableLine(file),
      ...indent(wrap(printableLine(reason), width - 4).map((line) => paint.dim(line))),
    ]);
  const more = ignored.length > most ? [paint.dim(`… and ${counted(ignored.length - most, 'more file')}`)] : [];
  return ignored.length === 0
    ? []
    : [paint.yellow.bold(`Ignored ${counted(ignored.length, 'file')}`), ...indent([...shown, ...more])];
};

const headline = (submissions: number, contestants: number): string =>
  `${counted(submissions, 'submission')} from ${counted(contestants, 'contestant')}`;

/** About a screenful, however large the class. Warnings are the caller's to print. */
export const renderGradeSummary = (results: GradeResults, style: Style): string[] => {
  const { submissions, contestants, ignored, rule } = results;
  const superseded = submissions.filter(({ counts }) => !counts).length;
  const note = [RULES[rule], `That leaves out ${counted(superseded, 'submission')}.`];
  return paragraphs(
    [style.paint.bold(`Graded ${headline(submissions.length, contestants.length)}`)],
    renderScores(results, style),
    renderVerdicts(results, style),
    superseded > 0 ? note : [],
    renderHacks(results.hacking, style),
    renderIgnored(ignored, MAX_IGNORED, style),
  );
};

/** Every file and what would become of it. Nothing is cut: this is where a user checks the mapping. */
export const renderDryRun = (
  entries: readonly PlannedSubmission[],
  ignored: readonly IgnoredFile[],
  style: Style,
): string[] => {
  const header = ['Contestant', 'Problem', 'Language', 'File'].map((cell) => style.paint.dim(cell));
  const rows = entries.map(({ contestant, problem, language, file }) =>
    [contestant, problem, language, file].map(printableLine),
  );
  const contestants = new Set(entries.map(({ contestant }) => contestant));
  return paragraphs(
    rows.length === 0 ? [] : indent(table([header, ...rows])),
    renderIgnored(ignored, ignored.length, style),
    [style.paint.bold(`Would judge ${headline(entries.length, contestants.size)}`)],
  );
};
