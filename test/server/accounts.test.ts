import { setImmediate } from 'node:timers/promises';
import { addUsers } from 'assize';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { AccountService } from '../../src/server/services/accounts/accounts.js';
import { readRoster } from '../../src/server/services/accounts/roster.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { runSql } from './site.js';

test.for([
  ['a bare list', 'Ана Ли\nBob Ray\n'],
  ['a BOM and CRLF', '\ufeffName,Email\r\nАна Ли,a@example.com\r\nBob Ray,b@example.com\r\n'],
  [
    'semicolons, a title and empty rows',
    'Class 7a, spring;;\n;;\nNo;First name;Last name\n1;Ана;Ли\n;;\n2; Bob ;"Ray"\n',
  ],
  ['a Markdown fence', '```csv\nname,group\nАна Ли,1\nBob Ray,2\n```\n'],
  ['the heading Student', 'Student,Group\nАна Ли,1\nBob Ray,2\n'],
  ['a sep line', 'sep=;\nname;group\nАна Ли;1\nBob Ray;2\n'],
  ['tabs in UTF-16', Buffer.from('\ufeffID\tФИО\r\n1\tАна Ли\r\n2\tBob Ray\r\n', 'utf16le')],
  ['Windows-1251', Buffer.from('name\n\xc0\xed\xe0 \xcb\xe8\nBob Ray\n', 'latin1')],
])('a roster with %s', ([, content]) => {
  expect(readRoster(fileWith('класс 7.CSV', content)).map(({ name }) => name)).toEqual(['Ана Ли', 'Bob Ray']);
});

test('a role or a name is not taken for a heading', () => {
  for (const text of ['ana,student\nbob,student\n', 'password,role\nsome-words,contestant\nmore-words,organiser\n']) {
    expect(() => readRoster(fileWith('a.csv', text))).toThrow(/none is headed "name"/);
  }
  expect(() => readRoster(fileWith('a.csv', 'ana\nstudent\nbob\n'))).toThrow(/:2: .* a heading or a person/);
});

test('a sign-in that a reset overtakes gets no session', async () => {
  const data = folderWith();
  const [{ password }] = await addUsers(data, [{ name: 'ana' }]);
  const db = await openDatabase(data);
  const signingIn = new AccountService(db.users).signIn('ana', password);
  // By the next turn of the event loop the old hash has been read, and the slow check of the password has begun.
  await setImmediate();
  runSql(data, "UPDATE users SET password_hash = 'another'");
  expect(await signingIn).toBeUndefined();
});

test('an unclear roster is refused, with its line', async () => {
  expect(() => readRoster(fileWith('a.csv', 'ana,7a\nbob,7b\n'))).toThrow(/none is headed "name"/);
  expect(() => readRoster(fileWith('a.csv', 'name,role\nana,admin\n'))).toThrow(/a\.csv:2: the role/);
  await expect(addUsers(folderWith(), readRoster(fileWith('a.csv', 'name\nana\nANA\n')))).rejects.toThrow(
    /a\.csv:3: "ANA" is listed twice/,
  );
});

test('accounts are added all or none, and a reset ends the old secrets', async () => {
  const data = folderWith();
  const [old] = await addUsers(data, [{ name: 'ana', role: 'organiser' }]);
  await expect(addUsers(data, [{ name: 'bob' }, { name: 'Ana' }])).rejects.toThrow(/already has an account/);
  const users = new AccountService((await openDatabase(data)).users);
  expect(await users.count()).toBe(1);
  const session = await users.signIn(' ANA ', old.password);
  expect((await users.findBySession(session)).name).toBe('ana');
  const [fresh] = await addUsers(data, [{ name: 'ana' }], { reset: true });
  expect([
    await users.findBySession(session),
    await users.findByToken(old.token),
    await users.signIn('ana', old.password),
  ]).toEqual([undefined, undefined, undefined]);
  expect((await users.findByToken(fresh.token)).role).toBe('organiser');
});

test('two connections in one process can write at once', async () => {
  const data = folderWith();
  const names = ['ana', 'bob', 'cy'];
  await Promise.all(names.map((name) => addUsers(data, [{ name }])));
  expect(runSql(data, 'SELECT name FROM users ORDER BY name').map(({ name }) => name)).toEqual(names);
});
