// The cells of a table of people as a spreadsheet saves them, or as someone types or pastes them.

import { parse } from 'csv-parse/sync';
import { decodeText, detectEncoding } from '../decode.js';
import { AssizeError, messageOf } from '../errors.js';
import { readBounded } from '../files.js';
import { itemAt } from '../required.js';
import { MIB } from '../units.js';
import { countHeadings as countRosterHeadings } from './columns.js';

/** As many as a spreadsheet has, and the line that may name the separator. */
const MAX_LINES_WITH_BLANKS = 2 ** 20 + 1;
const MAX_LINE_LENGTH = 50_000;
/** The header is looked for in this many rows. */
const MAX_TITLE_ROWS = 50;

export interface Row {
  /** The line on which the row ends. A quoted cell may hold several. */
  line: number;
  firstLine: number;
  cells: string[];
  followsBlank: boolean;
}

export interface Table {
  rows: Row[];
  delimiter: string;
  /** The file as it was read. */
  bytes: Buffer;
  encoding: string;
}

/** How many of a row's cells are known headings. */
type HeadingCounter = (cells: readonly string[]) => number;

export interface TableOptions {
  /** In place of the file's content. The path then only names it in errors. */
  bytes?: Buffer | undefined;
  /** For a file in none of the encodings that are detected. */
  encoding?: string | undefined;
  countHeadings?: HeadingCounter;
  /** Blank lines are not counted. */
  maxLines?: number;
}

interface Line {
  number: number;
  text: string;
}

/** Excel's line that names the separator, and the fence around text from a chat or a Markdown page. */
const MARKUP = /^("?sep=.{1,2}"?[,;\t]*|```\w*)$/i;
/** Anything but separators and empty quoted cells. */
const CONTENT = /[^\s,;|"]|(?<!")"(?!")/;

/** Blank lines are dropped before they are parsed, since a sheet may be saved with a million. */
const findLines = (path: string, text: string, maxLines: number): Line[] => {
  const lines: Line[] = [];
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found === -1 ? text.length : found;
    const line = text.slice(start, end);
    start = end + 1;
    if (!CONTENT.test(line) || MARKUP.test(line)) {
      continue;
    }
    if (lines.length === maxLines || line.length > MAX_LINE_LENGTH) {
      const cause = lines.length === maxLines ? 'the file has too many lines' : 'the line is too long';
      throw new AssizeError(
        'usage',
        `${path}:${number}: ${cause}. Check that it is a table with one person on each row.`,
      );
    }
    lines.push({ number, text: line });
  }
  return lines;
};

/** Without the invisible marks that come with pasted text, and the `="007"` that keeps a spreadsheet from changing it. */
const cleanCell = (cell: string): string =>
  cell
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g, '')
    .trim()
    .replace(/^=?"([^"]*)"$/, '$1');

/** The line under the header of a Markdown table, or one drawn to set rows apart. */
const isRule = (cells: readonly string[]): boolean => cells.every((cell) => /^[-=_:+* ]*$/.test(cell));

const rowsOf = (lines: readonly Line[], delimiter: string, maxRows: number | null = null): Row[] => {
  const options = { delimiter, info: true, relax_column_count: true, relax_quotes: true, to: maxRows };
  const text = lines.map((line) => line.text).join('\n');
  const records = parse(text, options) as unknown as { record: string[]; info: { lines: number } }[];
  return records
    .map(({ record, info }, at) => {
      const line = itemAt(lines, info.lines - 1).number;
      const followsBlank = line - (lines[info.lines - 2]?.number ?? line) > 1;
      const firstLine = itemAt(lines, records[at - 1]?.info.lines ?? 0).number;
      return { line, firstLine, cells: record.map(cleanCell), followsBlank };
    })
    .filter(({ cells }) => !isRule(cells));
};

/** The row with the most known headings, since a title such as `Team:,Red` may have one too. */
export const findHeaderRow = (
  rows: readonly Row[],
  countHeadings: HeadingCounter = countRosterHeadings,
): Row | undefined => {
  const counts = rows.slice(0, MAX_TITLE_ROWS).map(({ cells }) => countHeadings(cells));
  return rows[counts.indexOf(Math.max(1, ...counts))];
};

/** The separator is the one that splits the header row most. A single column is not split, so a name may hold a comma. */
const chooseDelimiter = (lines: readonly Line[], countHeadings?: HeadingCounter): string => {
  const candidates = ['\t', ';', ',', '|'].flatMap((delimiter) => {
    try {
      const rows = rowsOf(lines, delimiter, MAX_TITLE_ROWS);
      const isRegular = rows.length > 0 && rows.every(({ cells }) => cells.length > 1);
      return { delimiter, isRegular, width: findHeaderRow(rows, countHeadings)?.cells.length ?? 0 };
    } catch {
      return [];
    }
  });
  const widest = candidates.toSorted((a, b) => b.width - a.width)[0];
  return (widest?.width ? widest : (candidates.find(({ isRegular }) => isRegular) ?? widest))?.delimiter ?? ',';
};

const countOf = (bytes: Buffer, wanted: number): number =>
  bytes.reduce((count, byte) => count + Number(byte === wanted), 0);

export const readTable = (path: string, { countHeadings, maxLines = 20_000, ...options }: TableOptions): Table => {
  const notCsv = (cause: string): AssizeError =>
    new AssizeError('usage', `${path} is not a CSV file${cause}. Save the sheet as CSV.`);
  const bytes = options.bytes ?? readBounded(path, 8 * MIB, 'usage');
  if (Math.max(countOf(bytes, 0x0a), countOf(bytes, 0x0d)) > MAX_LINES_WITH_BLANKS) {
    throw new AssizeError(
      'usage',
      `${path} has over a million lines. Delete the blank ones, or check that it is the right file.`,
    );
  }
  const encoding = options.encoding ?? detectEncoding(bytes);
  const text = decodeText(bytes, encoding);
  if (text.includes('\0') || /^\s*[<{[]\s*(["{]|\?xml|!doctype|html|table)/i.test(text.slice(0, 200))) {
    throw notCsv('');
  }
  const lines = findLines(path, text, maxLines);
  try {
    const delimiter = chooseDelimiter(lines, countHeadings);
    return { rows: rowsOf(lines, delimiter), delimiter, bytes, encoding };
  } catch (error) {
    const isOpenQuote = (error as { code?: string }).code === 'CSV_QUOTE_NOT_CLOSED';
    throw notCsv(`: ${isOpenQuote ? 'a quotation mark is never closed' : messageOf(error)}`);
  }
};
