// Participants as an organiser pastes them, or as a spreadsheet saves them.
import { AssizeError } from '../../../support/errors.js';
import { columnsOf, countHeadings, nameIn, plainHeading } from '../../../support/table/columns.js';
import { findEntries, listSkipped } from '../../../support/table/people.js';
import { findHeaderRow, type Row, readTable } from '../../../support/table/rows.js';
import { quoted } from '../../../support/text.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, readDuration } from '../../../support/units.js';
import { ServiceError } from '../service-error.js';
import type { ParticipantEntry } from './participants.js';

const HEADINGS = {
  team: /^(teams?( ?name)?|name of (the )?team|mannschaft|[ée]quipe|equipo|команда)$/,
  organisation:
    /^((organi[sz]ation|school|university|college|institution|affiliation)( name)?|schule|[ée]cole|школа|организация|вуз)$/,
  extra: /^((extra|additional|added) ?(time|min(ute)?s|hours|days)( (in )?(min(ute)?s?|hours|days))?|extra|extension)$/,
  member: /^(team )?(member|contestant|student|participant|name) ?#?\d\d?( name)?$/,
};

const columnsLike = (cells: readonly string[], pattern: RegExp): number[] =>
  cells.flatMap((cell, index) => (pattern.test(plainHeading(cell)) ? index : []));

/** A roster may name its accounts under `Team`. Here that is so only if no other column names anyone. */
const TEAM_HEADING = 'team of the participant';

/** Rewrites a header so that the reader of rosters finds the people under it. */
const forRoster = (cells: readonly string[]): string[] => {
  const teams = columnsLike(cells, HEADINGS.team);
  if (teams.length === 0) {
    return [...cells];
  }
  const headings = cells.map((cell, index) => (teams.includes(index) ? TEAM_HEADING : cell));
  if (countHeadings(headings) > 0) {
    return headings;
  }
  const [firstMember] = columnsLike(cells, HEADINGS.member);
  return firstMember === undefined ? [...cells] : headings.with(firstMember, 'name');
};

const UNITS_IN_HEADINGS: readonly [RegExp, number][] = [
  [/min/i, MINUTE_MS],
  [/hours|\(h\)/i, HOUR_MS],
  [/days/i, DAY_MS],
];

/** A bare whole number is in minutes, unless `heading` names a unit. "1.5" is refused: it may mean time and a half. */
export const parseExtraTime = (text: string, place: string, heading = ''): number => {
  const amount = text.trim().replace(/^\+ ?/, '');
  if (/^(|[-–—]|none|no|n\/a|0+([.,]0+)? ?[a-z]*)$/i.test(amount)) {
    return 0;
  }
  const unit = UNITS_IN_HEADINGS.find(([pattern]) => pattern.test(heading))?.[1];
  if ((unit === undefined ? /^\d+([.,]00?)?$/ : /^\d+([.,]\d\d?)?$/).test(amount)) {
    return Math.round(Number(amount.replace(',', '.')) * (unit ?? MINUTE_MS));
  }
  const ms = readDuration(amount.replace(/^(\d):(\d\d)(?::00)?$|^(\d\d):(\d\d):00$/, '$1$3h $2$4m'));
  if (ms === undefined) {
    throw new ServiceError(
      'invalid',
      `${place}: the extra time cannot be ${quoted(text)}. Write it like 15m or 1h30m.`,
    );
  }
  return ms;
};

type ReadPerson = (cells: readonly string[], place: string) => ParticipantEntry[];

/** A row has one person, or a team with a column for each member. */
const readerFor = (header: readonly string[]): ReadPerson => {
  const columns = columnsOf(header);
  const teamColumn = header.indexOf(TEAM_HEADING);
  const [organisationColumn = -1] = columnsLike(header, HEADINGS.organisation);
  const [extraColumn = -1] = columnsLike(header, HEADINGS.extra);
  const memberColumns = teamColumn < 0 ? [] : columnsLike(header, HEADINGS.member);
  return (cells, place) => {
    const cell = (index: number): string | undefined => (index < 0 ? undefined : (cells[index] ?? ''));
    const names = [nameIn(cells, columns), ...memberColumns.flatMap((index) => cell(index) ?? [])].filter(Boolean);
    if (names.length === 0) {
      throw new ServiceError('invalid', `${place}: the name is missing. Fill it in, or delete the line.`);
    }
    const extra = cell(extraColumn);
    return names.map((name) => ({
      name,
      team: cell(teamColumn),
      organisation: cell(organisationColumn),
      extraMs: extra === undefined ? undefined : parseExtraTime(extra, place, header[extraColumn]),
    }));
  };
};

export interface ParticipantTable {
  entries: ParticipantEntry[];
  /** Names the lines that were taken for no person, such as titles. */
  skipped: string | undefined;
}

const readRows = (source: string, rows: readonly Row[], isAccount: (name: string) => boolean): ParticipantTable => {
  const names = rows.flatMap(({ cells }) => cells.filter(Boolean));
  const isOneRowOrColumn = rows.length === 1 || names.length === rows.length;
  // An account may well be called "Group 1" or "student", which would otherwise be taken for a heading.
  if ((isOneRowOrColumn && names.every(isAccount)) || (rows.length === 1 && findHeaderRow(rows) === undefined)) {
    return { entries: names.map((name) => ({ name })), skipped: undefined };
  }
  const found = findEntries(
    source,
    rows.map((row) => ({ ...row, cells: forRoster(row.cells) })),
  );
  const readers = new Map<readonly string[], ReadPerson>();
  const entries = found.flatMap(({ row, person }) => {
    if (person === undefined) {
      return [];
    }
    const read = readers.get(person.header) ?? readerFor(person.header);
    readers.set(person.header, read);
    return read(person.cells, `${source}:${row.line}`);
  });
  return { entries, skipped: listSkipped(found) };
};

/** `source` names the file, or the pasted text, in errors. */
export const readParticipantTable = (
  source: string,
  bytes: Buffer,
  isAccount: (name: string) => boolean,
): ParticipantTable => {
  try {
    const options = { bytes, countHeadings: (cells: readonly string[]) => countHeadings(forRoster(cells)) };
    const table = readRows(source, readTable(source, options).rows, isAccount);
    if (table.entries.length === 0) {
      throw new ServiceError('invalid', `${source} names nobody. Put one account's name on each line.`);
    }
    return table;
  } catch (error) {
    throw error instanceof AssizeError ? new ServiceError('invalid', error.message) : error;
  }
};
