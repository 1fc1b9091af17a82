import { setImmediate } from 'node:timers/promises';
import { addUsers } from 'assize';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { AccountService } from '../../src/server/services/accounts/accounts.js';
import { GuessLimit } from '../../src/server/services/accounts/guess-limit.js';
import { folderWith } from '../helpers/files.js';
import { addQuickUsers } from './quick-accounts.js';
import { runSql } from './site.js';

const serviceOf = (db) => new AccountService({ db, limits: { signInsPerMinute: 2 } });
const attempt = (name, password) => ({ name, password, address: '127.0.0.1' });

test('a sign-in that a reset overtakes gets no session', async () => {
  const data = folderWith();
  const [{ password }] = await addUsers(data, [{ name: 'ana' }]);
  const db = await openDatabase(data);
  const signingIn = serviceOf(db).signIn(attempt('ana', password));
  // By the next turn of the event loop the old hash has been read, and the slow check of the password has begun.
  await setImmediate();
  runSql(data, "UPDATE users SET password_hash = 'another'");
  expect(await signingIn).toBeUndefined();
});

test('accounts are added all or none, and a reset ends the old secrets', async () => {
  const data = folderWith();
  const [old] = await addQuickUsers(data, [{ name: 'ana', role: 'organiser' }]);
  await expect(addUsers(data, [{ name: 'bob' }, { name: 'Ana' }])).rejects.toThrow(/already has an account/);
  const users = serviceOf(await openDatabase(data));
  expect(await users.count()).toBe(1);
  const session = await users.signIn(attempt(' ANA ', old.password));
  expect((await users.findBySession(session)).name).toBe('ana');
  const [fresh] = await addUsers(data, [{ name: 'ana' }], { reset: true });
  expect([
    await users.findBySession(session),
    await users.findByToken(old.token),
    await users.signIn(attempt('ana', old.password)),
  ]).toEqual([undefined, undefined, undefined]);
  expect((await users.findByToken(fresh.token)).role).toBe('organiser');
});

test('two connections in one process can write at once', async () => {
  const data = folderWith();
  const names = ['ana', 'bob', 'cy'];
  await Promise.all(names.map((name) => addQuickUsers(data, [{ name }])));
  expect(runSql(data, 'SELECT name FROM users ORDER BY name').map(({ name }) => name)).toEqual(names);
});

const outcomesOf = async (attempts) => {
  const counts = {};
  for (const { status, value } of await Promise.allSettled(attempts)) {
    const outcome = status === 'rejected' ? 'refused' : (value ?? 'wrong');
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  return counts;
};

test('a class behind one address gets in at once, while guesses among them are limited', async () => {
  const limit = new GuessLimit(10);
  const many = (count, nameOf, result) =>
    Array.from({ length: count }, (_, at) => limit.attempt('router', nameOf(at), () => setImmediate(result)));
  const guesses = many(40, () => 'teacher', undefined);
  expect(await outcomesOf([...guesses, ...many(150, (at) => `pupil ${at}`, 'in')])).toEqual({
    in: 150,
    wrong: 10,
    refused: 30,
  });
  expect(await outcomesOf(many(150, (at) => `pupil ${at}`, undefined))).toEqual({ wrong: 90, refused: 60 });
});

test('a flood from one address is bounded, and another address does not wait for it', async () => {
  const limit = new GuessLimit(10);
  let checked = 0;
  const flood = outcomesOf(
    Array.from({ length: 1200 }, (_, at) =>
      limit.attempt('flood', `name ${at}`, () => setImmediate('in').finally(() => checked++)),
    ),
  );
  expect(await limit.attempt('other', 'ana', async () => checked)).toBeLessThan(10);
  expect(await flood).toEqual({ in: 1000, refused: 200 });
});

test('HTTP Basic takes the password or the token, within the limit on guesses', async () => {
  const data = folderWith();
  const [{ password, token }] = await addQuickUsers(data, [{ name: 'ana' }]);
  const users = serviceOf(await openDatabase(data));
  const find = (name, secret) => users.findByPasswordOrToken(attempt(name, secret));
  const ana = { id: 1, name: 'ana', role: 'contestant' };
  expect(await Promise.all(Array.from({ length: 150 }, () => find('ana', password)))).toEqual(Array(150).fill(ana));
  expect([await find('Ana', token), await find('bob', token)]).toEqual([ana, undefined]);
  expect([await find('ana', 'guess'), await users.signIn(attempt('ana', 'guess'))]).toEqual([undefined, undefined]);
  await expect(find('ana', password)).rejects.toThrow(/Too many attempts/);
});

test('the list of users is kept until another connection changes one', async () => {
  const data = folderWith();
  const { users } = await openDatabase(data);
  expect(await users.all()).toBe(await users.all());
  runSql(data, "INSERT INTO users VALUES (1, 'Ana', 'ana', 'contestant', '', '', 0)");
  expect(await users.all()).toEqual([{ id: 1, name: 'Ana', role: 'contestant' }]);
  runSql(data, "UPDATE users SET role = 'organiser'");
  expect(await users.all()).toEqual([{ id: 1, name: 'Ana', role: 'organiser' }]);
});
