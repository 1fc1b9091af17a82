import { describeDeadline } from '../grade/marks/describe.js';
import {
  type GradedSubmission,
  type GradeResults,
  type Hack,
  type Hacking,
  maxTotalOf,
} from '../model/grade-results.js';
import { isFailure } from '../model/verdicts.js';
import { printable, printableLine } from '../support/text.js';
import { counted } from '../support/units.js';
import { hasFinalMarks, marksTablesOf, summarizeMark } from './marks.js';
import { describeHints } from './plain-text.js';
import { describeRule, formatScore, rankedRowsOf, type ScoreRow, scoreRowsOf } from './scores.js';
import { formatCell, showsSolves } from './solves.js';
import { isCombined, summarizeStanding } from './standing.js';
import { allHacks, describeDoubt, describeInferred, formatOutcome, summarizeHacking } from './terminal/hacks.js';
import { warningsOf } from './test-sets.js';

/** Words and light punctuation, which no dialect reads as markup. */
const PLAIN = /^(?:[\p{L}\p{M}\p{N} ,;'"()-]|[.:](?= |$))*$/u;

const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

/** Untrusted text, for a table cell. Backslashes would not stop GitHub linking an address or @name; a code span does. */
const quote = (text: string): string => {
  const line = printableLine(text).trim();
  if (PLAIN.test(line)) {
    return line;
  }
  const fence = fenceFor(line, 1);
  const padding = fence.length > 1 ? ' ' : '';
  // Dialects disagree on whether `\\|` ends a cell, so a backslash before a pipe is spelled out.
  const escaped = line.replaceAll('\\|', '\\x5c|').replaceAll('|', '\\|');
  return `${fence}${padding}${escaped}${padding}${fence}`;
};

/** Columns after the first are aligned by `delimiter`. */
const table = (header: string[], rows: string[][], delimiter = '---'): string => {
  const delimiters = header.map((_, column) => (column === 0 ? '---' : delimiter));
  return [header, delimiters, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
};

/** A heading and a table, or nothing if there are no rows. */
const section = (title: string, header: string[], rows: string[][], delimiter?: string): string[] =>
  rows.length === 0 ? [] : [`## ${title}`, table(header, rows, delimiter)];

const scoreCells = (row: ScoreRow): string[] =>
  row.scores.map((score, at) =>
    score === undefined
      ? '–'
      : `${formatScore(score)} ${isCombined(row, at) ? 'from several attempts' : row.countedAttempts[at]?.verdict}`,
  );

const failureRow = ({ contestant, file, verdict, tests, message, hints }: GradedSubmission): string[] =>
  [contestant, file, verdict, tests.find(isFailure)?.name ?? '', `${message} ${describeHints(hints)}`.trim()].map(
    quote,
  );

const fenced = (text: string): string => [fenceFor(text, 3), text, fenceFor(text, 3)].join('\n');

const hackBlocks = (hack: Hack): string[] => {
  const { problem, name, foundIn, inputFile, input } = hack;
  const more = input.moreLines > 0 ? [`… ${counted(input.moreLines, 'more line')}`] : [];
  const doubt = describeDoubt(hack);
  return [
    `### ${quote(problem)}: ${quote(name)}`,
    `Found in ${quote(foundIn.file)}, and saved as ${quote(inputFile)}.`,
    ...(doubt === '' ? [] : [quote(doubt)]),
    fenced([...input.lines.map(printableLine), ...more].join('\n')),
  ];
};

const hackingBlocks = (hacking: Hacking): string[] => {
  const rows = hacking.changes.map(({ contestant, file, before, after, hack = '' }) =>
    [contestant, file, formatOutcome(before), formatOutcome(after), hack].map(quote),
  );
  const changes = rows.length === 0 ? [] : [table(['Contestant', 'File', 'Before', 'After', 'Fails on'], rows)];
  const inferred = (hacking.inferred ?? []).flatMap((each) => [
    quote(describeInferred(each)),
    ...(each.notation === null ? [] : [fenced(printable(each.notation))]),
  ]);
  return ['## Hacks', summarizeHacking(hacking), ...inferred, ...changes, ...allHacks(hacking).flatMap(hackBlocks)];
};

const pointsSection = (results: GradeResults): string[] => {
  const columns = results.problems.map(({ title, maxScore }) => `${quote(title)} (${maxScore})`);
  const hasFinal = hasFinalMarks(results);
  const totals = (hasFinal ? ['Raw', 'Final'] : ['Total']).map((title) => `${title} (${maxTotalOf(results)})`);
  const isRanked = results.scoreboard !== undefined;
  const scoreRows = isRanked ? rankedRowsOf(results) : scoreRowsOf(results);
  const hasNotes = hasFinal || scoreRows.some((row) => summarizeStanding(row) !== '');
  const rows = scoreRows.map((row) => [
    quote(row.name),
    ...(isRanked ? [String(row.rank)] : []),
    ...scoreCells(row),
    ...(hasFinal ? [formatScore(row.total)] : []),
    `**${formatScore(row.finalTotal)}**`,
    ...(hasNotes ? [summarizeMark(row) || summarizeStanding(row)] : []),
  ]);
  const header = ['Contestant', ...(isRanked ? ['Rank'] : []), ...columns, ...totals, ...(hasNotes ? ['Note'] : [])];
  return section('Scores', header, rows, '--:');
};

const solvesSection = ({ problems, scoreboard }: GradeResults): string[] => {
  const header = ['Contestant', 'Rank', 'Solved', 'Penalty', ...problems.map(({ title }) => quote(title))];
  const rows = (scoreboard?.rows ?? []).map(({ name, rank, solved, penalty, cells }) => [
    quote(name),
    String(rank),
    `**${solved}**`,
    String(penalty),
    ...cells.map(formatCell),
  ]);
  return section('Scoreboard', header, rows, '--:');
};

export const renderMarkdownReport = (results: GradeResults): string => {
  const { contestants, submissions, ignored, scoreboard, deadline } = results;
  const failures = submissions.filter(({ counts, verdict }) => counts && verdict !== 'AC').map(failureRow);
  const blocks = [
    '# Results',
    `${counted(submissions.length, 'submission')} from ${counted(contestants.length, 'contestant')}. ${describeRule(results)}`,
    ...(deadline ? [describeDeadline({ ...deadline, timeZone: quote(deadline.timeZone) })] : []),
    ...(showsSolves(scoreboard) ? solvesSection(results) : pointsSection(results)),
    ...section(
      'Warnings',
      ['Warning'],
      warningsOf(results).map((warning) => [quote(warning)]),
    ),
    ...marksTablesOf(results).flatMap(({ title, header, rows }) =>
      section(
        title,
        header,
        rows.map((cells) => cells.map(quote)),
      ),
    ),
    ...(results.hacking ? hackingBlocks(results.hacking) : []),
    ...section('Not accepted', ['Contestant', 'File', 'Verdict', 'Test', 'Reason'], failures),
    ...section(
      'Ignored files',
      ['File', 'Reason'],
      ignored.map(({ file, reason }) => [file, reason].map(quote)),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
};
