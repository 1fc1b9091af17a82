import { stringify } from 'csv-stringify/sync';
import type { GradeResults } from '../model/grade-results.js';
import { printableLine } from '../support/text.js';
import { formatScore, scoreRowsOf } from './scores.js';

// Some spreadsheets trim a cell before they look for a formula, so the sign has to be where the escaping sees it.
const textCell = (text: string): string => printableLine(text).trim();

/** One row for each contestant. A problem that was not attempted has empty cells. */
export const renderCsv = (results: GradeResults): string => {
  const ids = results.problems.map(({ id }) => textCell(id));
  const header = ['contestant', ...ids, 'total', ...ids.map((id) => `${id} verdict`), 'ignored files'];
  const rows = scoreRowsOf(results).map(({ name, total, countedAttempts, ignored }) => [
    textCell(name),
    ...countedAttempts.map((attempt) => (attempt === undefined ? '' : formatScore(attempt.score))),
    formatScore(total),
    ...countedAttempts.map((attempt) => attempt?.verdict ?? ''),
    ignored.length,
  ]);
  // Excel needs the BOM to read UTF-8, and in much of Europe it splits cells at a semicolon that is not quoted.
  return stringify([header, ...rows], {
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    quoted_match: ';',
  });
};
