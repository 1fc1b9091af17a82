// A class list as people have it: typed, saved from a spreadsheet, or exported by a course system.

import { checkEncoding } from '../../../support/decode.js';
import { AssizeError } from '../../../support/errors.js';
import { itemAt } from '../../../support/required.js';
import { printableLine, shorten } from '../../../support/text.js';
import type { NewUser } from './add-users.js';
import { type Columns, columnsOf, nameIn, plainHeading } from './roster-columns.js';
import { withAutolabHeader, withoutExportMarks } from './roster-exports.js';
import { findPeople, readsAsLabel, textOf } from './roster-labels.js';
import { findHeaderRow, type Row, readRows } from './roster-rows.js';

const MAX_USERS = 10_000;
const MAX_NAMED_LINES = 20;

const CONTESTANT = /^(contestant|student|learner|participant|pupil)$/i;
const ORGANISER = /^(organi[sz]er|teacher|instructor|ta|teaching assistant)$/i;
const MAY_BE_A_NAME = /^((contestant|student|learner|participant|pupil)s?|first|last|nom|nome|e-?mail)$/i;

export interface RosterOptions {
  /** For a file in none of the encodings that are detected. */
  encoding?: string | undefined;
  /** Called with a message that names the lines that were taken for no person. */
  onWarning?: ((message: string) => void) | undefined;
}

/** "Student" is a heading, but also a role or a name, and mistaking a person for the header would drop everyone above them. */
const findHeader = (path: string, rows: readonly Row[]): Row | undefined => {
  const header = findHeaderRow(rows);
  if (header === undefined) {
    return undefined;
  }
  const index = rows.indexOf(header);
  const { name } = columnsOf(header.cells);
  const [heading = '', ...below] = rows.slice(index).map(({ cells }) => cells[name] ?? '');
  const isList = rows.every(({ cells }) => cells.length === 1);
  if (isList && MAY_BE_A_NAME.test(textOf(header)) && !rows.slice(0, index).every(readsAsLabel)) {
    throw new AssizeError(
      'usage',
      `${path}:${header.line}: "${textOf(header)}" may be a heading or a person. Put the heading "name" right above the first person.`,
    );
  }
  const isRole = (cell: string): boolean => CONTESTANT.test(cell) || ORGANISER.test(cell);
  return below.length > 0 && [heading, ...below].every(isRole) ? undefined : header;
};

const roleOf = (text: string, place: string): NewUser['role'] => {
  if (text === '') {
    return undefined;
  }
  if (!CONTESTANT.test(text) && !ORGANISER.test(text)) {
    const shown = shorten(printableLine(text), 60);
    throw new AssizeError('usage', `${place}: the role cannot be "${shown}". Write contestant or organiser.`);
  }
  return ORGANISER.test(text) ? 'organiser' : 'contestant';
};

const userOf = ({ line, cells }: Row, columns: Columns, path: string): NewUser => {
  const place = `${path}:${line}`;
  const name = nameIn(cells, columns);
  if (name === '') {
    throw new AssizeError('usage', `${place}: the name is missing. Fill it in, or delete the line.`);
  }
  return {
    name,
    password: cells[columns.password] || undefined,
    role: roleOf(cells[columns.role] ?? '', place),
    place,
  };
};

/** A row that was read, and the person on it, if any. */
interface Entry {
  row: Row;
  user: NewUser | undefined;
}

const LIST_MARK = /^(\d+[.)]|[-*•]) +/;

const readList = (path: string, rows: readonly Row[]): Entry[] => {
  const people = findPeople(path, rows, undefined);
  // A title above the rows keeps them from being split.
  const isUnsplit = people.length > 0 && people.every(({ cells }) => /[\t;,|]/.test(cells.join('')));
  if (isUnsplit || people.some(({ cells }) => cells.filter(Boolean).length > 1)) {
    throw new AssizeError('usage', `${path} has several columns, and none is headed "name". Add a heading row.`);
  }
  const isMarked = people.every(({ cells }) => LIST_MARK.test(cells.join('')));
  const isPerson = new Set(people);
  return rows.map((row) => {
    const name = isMarked ? row.cells.join('').replace(LIST_MARK, '') : row.cells.join('');
    return { row, user: isPerson.has(row) ? { name, place: `${path}:${row.line}` } : undefined };
  });
};

/** Each section of a sheet may repeat the header, and have its columns in another order. */
const readTable = (path: string, header: Row, below: readonly Row[]): Entry[] => {
  const headingsOf = ({ cells }: Row): string => cells.filter(Boolean).map(plainHeading).sort().join();
  const headings = headingsOf(header);
  const { length } = header.cells.filter(Boolean);
  const sections = [{ header, rows: [] as Row[] }];
  for (const row of below) {
    if (row.cells.filter(Boolean).length === length && headingsOf(row) === headings) {
      sections.push({ header: row, rows: [] });
    } else {
      itemAt(sections, sections.length - 1).rows.push(row);
    }
  }
  return sections.flatMap((section, at) => {
    const columns = columnsOf(section.header.cells);
    const rows = withoutExportMarks(section.header, section.rows);
    // A lone cell right above a repeated header is that section's title.
    const endsInTitle = at < sections.length - 1 && length > 1 && rows.at(-1)?.cells.filter(Boolean).length === 1;
    const people = new Set(findPeople(path, endsInTitle ? rows.slice(0, -1) : rows, columns));
    return rows.map((row) => ({ row, user: people.has(row) ? userOf(row, columns, path) : undefined }));
  });
};

const describeSkipped = (path: string, rows: readonly Row[]): string => {
  const named = rows.slice(0, MAX_NAMED_LINES).map((row) => `${row.line} ("${textOf(row)}")`);
  const more = rows.length > named.length ? ` and ${rows.length - named.length} more` : '';
  const lines = rows.length === 1 ? 'line' : 'lines';
  return `No account was made for ${lines} ${named.join(', ')}${more} of ${path}. If one is a person, add them by name.`;
};

export const readRoster = (path: string, { encoding, onWarning }: RosterOptions = {}): NewUser[] => {
  checkEncoding(encoding);
  const rows = withAutolabHeader(readRows(path, encoding));
  const header = findHeader(path, rows);
  const entries =
    header === undefined ? readList(path, rows) : readTable(path, header, rows.slice(rows.indexOf(header) + 1));
  const users = entries.flatMap(({ user }) => user ?? []);
  if (users.length === 0 || users.length > MAX_USERS) {
    throw new AssizeError(
      'usage',
      `${path} lists ${users.length} people. A roster holds 1 to 10,000, one on each row.`,
    );
  }
  const skipped = entries.flatMap(({ row, user }) => (user === undefined ? row : []));
  if (skipped.length > 0) {
    onWarning?.(describeSkipped(path, skipped));
  }
  return users;
};
