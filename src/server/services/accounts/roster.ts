// A class list as a spreadsheet saves it: any of the usual encodings and separators, maybe with a title above.
import { parse } from 'csv-parse/sync';
import { decodeText } from '../../../support/decode.js';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { readBounded } from '../../../support/files.js';
import { MIB } from '../../../support/units.js';
import type { NewUser } from './add-users.js';

const MAX_USERS = 10_000;

/** For each part, its headings from the most to the least exact. */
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

type Columns = Record<keyof typeof HEADINGS, number>;

interface Row {
  line: number;
  cells: string[];
}

const columnsOf = ({ cells }: Row): Columns => {
  const headings = cells.map((cell) => cell.toLowerCase().replace(/[\s_-]+/g, ' '));
  const find = (patterns: readonly RegExp[]): number =>
    patterns.map((pattern) => headings.findIndex((text) => pattern.test(text))).find((index) => index >= 0) ?? -1;
  return Object.fromEntries(Object.entries(HEADINGS).map(([part, patterns]) => [part, find(patterns)])) as Columns;
};

const isHeader = (row: Row): boolean => columnsOf(row).name >= 0 || columnsOf(row).first >= 0;

const ROLE = /^(contestant|student|organi[sz]er|teacher)$/i;

/** "Student" is a heading, but also a role or a name, and a person taken for the heading would drop those above. */
const findHeader = (path: string, rows: readonly Row[]): number => {
  const index = rows.findIndex(isHeader);
  const column = index < 0 ? -1 : columnsOf(rows[index]!).name;
  const [own = '', ...below] = rows.slice(index).map(({ cells }) => cells[column] ?? '');
  const isRoleColumn = below.length > 0 && below.every((cell) => ROLE.test(cell));
  const isInList = index > 0 && rows.every(({ cells }) => cells.length === 1);
  if (ROLE.test(own) && isInList) {
    throw new AssizeError(
      'usage',
      `${path}:${rows[index]!.line}: "${own}" may be a heading or a person. Put the heading "name" right above the first person.`,
    );
  }
  return ROLE.test(own) && isRoleColumn ? -1 : index;
};

const rowsOf = (text: string, delimiter: string): Row[] => {
  const options = { delimiter, info: true, relax_column_count: true, relax_quotes: true };
  const records = parse(text, options) as unknown as { record: string[]; info: { lines: number } }[];
  return records
    .map(({ record, info }) => ({ line: info.lines, cells: record.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
};

/** The separator is the one that splits the heading row most. With one column it is none, so that a name may hold a comma. */
const readRows = (path: string): Row[] => {
  const text = decodeText(readBounded(path, 8 * MIB, 'usage'))
    .replace(/^"?sep=."?$/im, '')
    // The fence around text that was copied from a chat or a Markdown page.
    .replace(/^```\w*$/gm, '');
  const errors: unknown[] = [];
  const readings = ['\t', ';', ',', '|'].flatMap((delimiter) => {
    try {
      return [rowsOf(text, delimiter)];
    } catch (error) {
      errors.push(error);
      return [];
    }
  });
  if (readings.length === 0 || text.includes('\0')) {
    throw new AssizeError(
      'usage',
      `${path} is not a CSV file${errors.length > 0 ? `: ${messageOf(errors[0])}` : ''}. Save the sheet as CSV.`,
    );
  }
  const widthOf = (rows: readonly Row[]): number => rows.find(isHeader)?.cells.length ?? 0;
  const best = readings.toSorted((a, b) => widthOf(b) - widthOf(a))[0]!;
  const isRegular = (rows: readonly Row[]): boolean => rows.length > 0 && rows.every(({ cells }) => cells.length > 1);
  return widthOf(best) > 0 ? best : (readings.find(isRegular) ?? best);
};

const roleOf = (text: string, place: string): NewUser['role'] => {
  if (text !== '' && !ROLE.test(text)) {
    throw new AssizeError('usage', `${place}: the role cannot be "${text}". Write contestant or organiser.`);
  }
  return text === '' ? undefined : /^[ot]/i.test(text) ? 'organiser' : 'contestant';
};

export const readRoster = (path: string): NewUser[] => {
  const rows = readRows(path);
  const header = findHeader(path, rows);
  if (header < 0 && rows.some(({ cells }) => cells.filter(Boolean).length > 1)) {
    throw new AssizeError('usage', `${path} has several columns, and none is headed "name". Add a heading row.`);
  }
  const columns = header < 0 ? undefined : columnsOf(rows[header]!);
  const users = rows.slice(header + 1).map(({ line, cells }): NewUser => {
    const cell = (part: keyof Columns): string => cells[columns?.[part] ?? -1] ?? '';
    const place = `${path}:${line}`;
    const name =
      columns === undefined ? cells.find(Boolean)! : cell('name') || `${cell('first')} ${cell('last')}`.trim();
    return { name, password: cell('password') || undefined, role: roleOf(cell('role'), place), place };
  });
  if (users.length === 0 || users.length > MAX_USERS) {
    throw new AssizeError(
      'usage',
      `${path} lists ${users.length} people. A roster holds 1 to 10,000, one on each row.`,
    );
  }
  return users;
};
