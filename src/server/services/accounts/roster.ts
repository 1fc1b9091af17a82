// The accounts to make for a class list.

import { checkEncoding } from '../../../support/decode.js';
import { AssizeError } from '../../../support/errors.js';
import { type Columns, columnsOf, nameIn } from '../../../support/table/columns.js';
import { CONTESTANT, findEntries, listSkipped, ORGANISER } from '../../../support/table/people.js';
import { readTable } from '../../../support/table/rows.js';
import { printableLine, shorten } from '../../../support/text.js';
import type { NewUser } from './new-users.js';

const MAX_USERS = 10_000;

export interface RosterOptions {
  /** In place of the file's content. The path then only names it in messages. */
  bytes?: Buffer | undefined;
  /** For a file in none of the encodings that are detected. */
  encoding?: string | undefined;
  /** Called with a message that names the lines that were taken for no person. */
  onWarning?: ((message: string) => void) | undefined;
}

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

const userOf = (cells: readonly string[], columns: Columns, place: string): NewUser => {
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

export const readRoster = (path: string, { bytes, encoding, onWarning }: RosterOptions = {}): NewUser[] => {
  checkEncoding(encoding);
  const entries = findEntries(path, readTable(path, { bytes, encoding }).rows);
  const users = entries.flatMap(({ row, person }) =>
    person === undefined ? [] : userOf(person.cells, columnsOf(person.header), `${path}:${row.line}`),
  );
  if (users.length === 0 || users.length > MAX_USERS) {
    throw new AssizeError(
      'usage',
      `${path} lists ${users.length} people. A roster holds 1 to 10,000, one on each row.`,
    );
  }
  const skipped = listSkipped(entries);
  if (skipped !== undefined) {
    onWarning?.(`No account was made for ${skipped} of ${path}. If one is a person, add them by name.`);
  }
  return users;
};
