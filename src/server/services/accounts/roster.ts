// A class list as a spreadsheet saves it: any of the usual encodings and separators, maybe with a title above.
import { parse } from 'csv-parse/sync';
import { decodeText } from '../../../support/decode.js';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { readBounded } from '../../../support/files.js';
import { required } from '../../../support/required.js';
import { MIB } from '../../../support/units.js';
import type { NewUser } from './add-users.js';

const MAX_USERS = 10_000;

/** The headings that each column may have, from the most to the least exact. */
const HEADINGS = {
  name: [
    /^(user ?name|login|handle|логин)$/,
    /^(full name|name|student( name)?|contestant|team( name)?|фио|ученик|участник)$/,
  ],
  first: [/^(first|given) ?name$|^имя$/],
  last: [/^(last|family) ?name$|^surname$|^фамилия$/],
  password: [/^(password|пароль)$/],
  role: [/^(role|роль)$/],
};

/** The index of each column, or -1 if it is missing. */
type Columns = Record<keyof typeof HEADINGS, number>;

interface Row {
  line: number;
  cells: string[];
}

const columnsOf = ({ cells }: Row): Columns => {
  const headings = cells.map((cell) => cell.toLowerCase().replace(/[\s_-]+/g, ' '));
  const find = (patterns: readonly RegExp[]): number =>
    patterns.map((pattern) => headings.findIndex((text) => pattern.test(text))).find((index) => index >= 0) ?? -1;
  return Object.fromEntries(Object.entries(HEADINGS).map(([column, patterns]) => [column, find(patterns)])) as Columns;
};

const isHeader = (row: Row): boolean => columnsOf(row).name >= 0 || columnsOf(row).first >= 0;

const ROLE = /^(contestant|student|organi[sz]er|teacher)$/i;

/**
 * The header row and its index, if there is one. "Student" is a heading, but also a role or a name, and mistaking a person
 * for the header would drop everyone above them.
 */
const findHeader = (path: string, rows: readonly Row[]): { index: number; columns: Columns } | undefined => {
  const header = rows.find(isHeader);
  if (header === undefined) {
    return undefined;
  }
  const index = rows.indexOf(header);
  const columns = columnsOf(header);
  const [heading = '', ...below] = rows.slice(index).map(({ cells }) => cells[columns.name] ?? '');
  if (!ROLE.test(heading)) {
    return { index, columns };
  }
  if (index > 0 && rows.every(({ cells }) => cells.length === 1)) {
    throw new AssizeError(
      'usage',
      `${path}:${header.line}: "${heading}" may be a heading or a person. Put the heading "name" right above the first person.`,
    );
  }
  const isRoleColumn = below.length > 0 && below.every((cell) => ROLE.test(cell));
  return isRoleColumn ? undefined : { index, columns };
};

const rowsOf = (text: string, delimiter: string): Row[] => {
  const options = { delimiter, info: true, relax_column_count: true, relax_quotes: true };
  const records = parse(text, options) as unknown as { record: string[]; info: { lines: number } }[];
  return records
    .map(({ record, info }) => ({ line: info.lines, cells: record.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
};

/** The separator is the one that splits the header row most. A single column is not split, so a name may hold a comma. */
const readRows = (path: string): Row[] => {
  const text = decodeText(readBounded(path, 8 * MIB, 'usage'))
    .replace(/^"?sep=."?$/im, '')
    // The fence around text that was copied from a chat or a Markdown page.
    .replace(/^```\w*$/gm, '');
  const errors: unknown[] = [];
  const candidates = ['\t', ';', ',', '|'].flatMap((delimiter) => {
    try {
      return [rowsOf(text, delimiter)];
    } catch (error) {
      errors.push(error);
      return [];
    }
  });
  if (candidates.length === 0 || text.includes('\0')) {
    throw new AssizeError(
      'usage',
      `${path} is not a CSV file${errors.length > 0 ? `: ${messageOf(errors[0])}` : ''}. Save the sheet as CSV.`,
    );
  }
  const widthOf = (rows: readonly Row[]): number => rows.find(isHeader)?.cells.length ?? 0;
  const best = candidates.reduce((widest, rows) => (widthOf(rows) > widthOf(widest) ? rows : widest));
  const isRegular = (rows: readonly Row[]): boolean => rows.length > 0 && rows.every(({ cells }) => cells.length > 1);
  return widthOf(best) > 0 ? best : (candidates.find(isRegular) ?? best);
};

const roleOf = (text: string, place: string): NewUser['role'] => {
  if (text === '') {
    return undefined;
  }
  if (!ROLE.test(text)) {
    throw new AssizeError('usage', `${place}: the role cannot be "${text}". Write contestant or organiser.`);
  }
  return /^(organi[sz]er|teacher)$/i.test(text) ? 'organiser' : 'contestant';
};

const userOf = ({ line, cells }: Row, columns: Columns | undefined, path: string): NewUser => {
  const place = `${path}:${line}`;
  if (columns === undefined) {
    return { name: required(cells.find(Boolean), 'the name in a row'), place };
  }
  const cell = (column: keyof Columns): string => cells[columns[column]] ?? '';
  return {
    name: cell('name') || `${cell('first')} ${cell('last')}`.trim(),
    password: cell('password') || undefined,
    role: roleOf(cell('role'), place),
    place,
  };
};

export const readRoster = (path: string): NewUser[] => {
  const rows = readRows(path);
  const header = findHeader(path, rows);
  if (header === undefined && rows.some(({ cells }) => cells.filter(Boolean).length > 1)) {
    throw new AssizeError('usage', `${path} has several columns, and none is headed "name". Add a heading row.`);
  }
  const people = header === undefined ? rows : rows.slice(header.index + 1);
  const users = people.map((row) => userOf(row, header?.columns, path));
  if (users.length === 0 || users.length > MAX_USERS) {
    throw new AssizeError(
      'usage',
      `${path} lists ${users.length} people. A roster holds 1 to 10,000, one on each row.`,
    );
  }
  return users;
};
