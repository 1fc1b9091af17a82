import { formatSubmittedAt, TIME_SOURCES } from '../grade/marks/describe.js';
import type { GradeResults } from '../model/grade-results.js';
import type { Timing } from '../model/marks.js';
import { stringifyCsv } from '../support/table/write.js';
import { printableLine } from '../support/text.js';
import { hasFinalMarks, summarizeMark } from './marks.js';
import { formatScore, rankedRowsOf, type ScoreRow, scoreRowsOf } from './scores.js';
import { showsSolves } from './solves.js';

// Some spreadsheets trim a cell before they look for a formula, so the sign has to be where the escaping sees it.
const textCell = (text: string): string => printableLine(text).trim();

type Column = [heading: string, cellOf: (row: ScoreRow) => string | number];

const markColumnsOf = ({ problems, deadline }: GradeResults): Column[] => {
  const finals = problems.map(
    ({ id }, at): Column => [
      `${id} final`,
      ({ finalScores }) => (finalScores[at] === undefined ? '' : formatScore(finalScores[at])),
    ],
  );
  const times = problems.flatMap(({ id }, at): Column[] => {
    const cell = (format: (timing: Timing) => string) => (row: ScoreRow) => {
      const timing = row.countedAttempts[at]?.timing;
      return timing === undefined ? '' : format(timing);
    };
    return [
      [`${id} handed in`, cell(formatSubmittedAt)],
      [`${id} time source`, cell(({ source }) => TIME_SOURCES[source])],
    ];
  });
  return [
    ...finals,
    ['final total', ({ finalTotal }) => formatScore(finalTotal)],
    ['note', summarizeMark],
    ['comment', ({ overrides }) => overrides.flatMap(({ comment }) => comment || []).join(' ')],
    ...(deadline ? times : []),
  ];
};

const KNOWN_TOTAL_COLUMN: Column = ['known total', ({ standing }) => standing?.score ?? ''];

const SOLVES_COLUMNS: Column[] = [
  ['solved', ({ solves }) => solves?.solved ?? ''],
  ['penalty', ({ solves }) => solves?.penalty ?? ''],
];

/** For results from the site. They follow the others, which are then in the same place as in those of `grade`. */
const scoreboardColumnsOf = ({ scoreboard }: GradeResults): Column[] =>
  scoreboard === undefined
    ? []
    : [
        ['rank', ({ rank }) => rank ?? ''],
        ...(showsSolves(scoreboard) ? SOLVES_COLUMNS : [KNOWN_TOTAL_COLUMN]),
        ['pending submissions', ({ pending }) => pending.length],
      ];

/** One row for each contestant. A problem that was not attempted has empty cells. */
export const renderCsv = (results: GradeResults): string => {
  const ids = results.problems.map(({ id }) => textCell(id));
  const more = [...scoreboardColumnsOf(results), ...(hasFinalMarks(results) ? markColumnsOf(results) : [])];
  const header = [
    'contestant',
    ...ids,
    'total',
    ...ids.map((id) => `${id} verdict`),
    'ignored files',
    ...more.map(([heading]) => textCell(heading)),
  ];
  const scoreRows = showsSolves(results.scoreboard) ? rankedRowsOf(results) : scoreRowsOf(results);
  const rows = scoreRows.map((row) => {
    const { name, total, scores, countedAttempts, ignored } = row;
    return [
      textCell(name),
      ...scores.map((score) => (score === undefined ? '' : formatScore(score))),
      formatScore(total),
      ...countedAttempts.map((attempt) => attempt?.verdict ?? ''),
      ignored.length,
      ...more.map(([, cellOf]) => textCell(String(cellOf(row)))),
    ];
  });
  return stringifyCsv([header, ...rows]);
};
