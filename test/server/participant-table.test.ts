import { expect, test } from 'vitest';
import { parseDateTimeOrDuration } from '../../src/cli/date-time.js';
import { parseExtraTime, readParticipantTable } from '../../src/server/services/contests/participant-table.js';
import { formatLength, parseDuration } from '../../src/support/units.js';

const ACCOUNTS = ['ana', 'bob', 'Group 1', 'student'];
const read = (text) => readParticipantTable('a.csv', Buffer.from(text), (name) => ACCOUNTS.includes(name));
const OWLS = [
  { name: 'ana', team: 'Owls' },
  { name: 'bob', team: 'Owls' },
];

test.for([
  ['ana, bob', [{ name: 'ana' }, { name: 'bob' }]],
  ['Group 1\nstudent\nana', [{ name: 'Group 1' }, { name: 'student' }, { name: 'ana' }]],
  ['Team name\tName\nOwls\tana\nOwls\tbob', OWLS],
  ['Spring cup\n\nTeam,Member 1,Member 2,Member 3\nOwls,ana,bob,', OWLS],
  ['Team,University\nOwls,Hill', [{ name: 'Owls', organisation: 'Hill' }]],
  ['First name;Last name;Extra time (hours)\nAna;Li;1,5', [{ name: 'Ana Li', extraMs: 5_400_000 }]],
])('reads the participants in %j', ([text, entries]) => {
  expect(read(text).entries).toEqual(entries);
});

test.for([
  ['15', 15],
  ['+15 mins', 15],
  ['1:30', 90],
  ['00:15:00', 15],
  ['none', 0],
])('reads the extra time %s', ([text, minutes]) => {
  expect(parseExtraTime(text, 'a.csv:2')).toBe(minutes * 60_000);
});

test.for(['1.5', '25%', '15:00', '-5'])('refuses the extra time %s', (text) => {
  expect(() => parseExtraTime(text, 'a.csv:2')).toThrow(`a.csv:2: the extra time cannot be "${text}"`);
});

test.for([
  ['1h30m', 90],
  ['1 hour, 30 minutes', 90],
  ['2d 1.5h', 2970],
  ['1w', 10_080],
])('reads the length %s, and what is written for it', ([text, minutes]) => {
  expect(parseDateTimeOrDuration(text, '--end')).toBe(minutes * 60_000);
  expect(parseDuration(formatLength(minutes * 60_000), '--end')).toBe(minutes * 60_000);
});

test.for(['1h30', '30m1h', '1h1h', '1:30'])('refuses the length %s', (text) => {
  expect(() => parseDateTimeOrDuration(text, '--end')).toThrow('--end must be a length');
});
