import { stringify } from 'csv-stringify/sync';
import type { GradeResults } from '../model/grade-results.js';
import { printableLine } from '../support/text.js';
import { formatScore, rankedRowsOf, scoreRowsOf } from './scores.js';
import { showsSolves } from './solves.js';

// Some spreadsheets trim a cell before they look for a formula, so the sign has to be where the escaping sees it.
const textCell = (text: string): string => printableLine(text).trim();

/** One row for each contestant. A problem that was not attempted has empty cells. */
export const renderCsv = (results: GradeResults): string => {
  const ids = results.problems.map(({ id }) => textCell(id));
  const isBySolves = showsSolves(results.scoreboard);
  // These come last, so that the other columns are in the same place under any ranking.
  const rankColumns = isBySolves ? ['rank', 'solved', 'penalty'] : [];
  const header = ['contestant', ...ids, 'total', ...ids.map((id) => `${id} verdict`), 'ignored files', ...rankColumns];
  const scoreRows = isBySolves ? rankedRowsOf(results) : scoreRowsOf(results);
  const rows = scoreRows.map(({ name, total, countedAttempts, ignored, solves }) => [
    textCell(name),
    ...countedAttempts.map((attempt) => (attempt === undefined ? '' : formatScore(attempt.score))),
    formatScore(total),
    ...countedAttempts.map((attempt) => attempt?.verdict ?? ''),
    ignored.length,
    ...(solves ? [solves.rank, solves.solved, solves.penalty] : []),
  ]);
  // Excel needs the BOM to read UTF-8, and in much of Europe it splits cells at a semicolon that is not quoted.
  return stringify([header, ...rows], {
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    quoted_match: ';',
  });
};
