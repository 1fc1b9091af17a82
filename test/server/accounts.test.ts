import { setImmediate } from 'node:timers/promises';
import { addUsers } from 'assize';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { AccountService } from '../../src/server/services/accounts/accounts.js';
import { folderWith } from '../helpers/files.js';
import { runSql } from './site.js';

test('a sign-in that a reset overtakes gets no session', async () => {
  const data = folderWith();
  const [{ password }] = await addUsers(data, [{ name: 'ana' }]);
  const db = await openDatabase(data);
  const signingIn = new AccountService({ db }).signIn('ana', password);
  // By the next turn of the event loop the old hash has been read, and the slow check of the password has begun.
  await setImmediate();
  runSql(data, "UPDATE users SET password_hash = 'another'");
  expect(await signingIn).toBeUndefined();
});

test('accounts are added all or none, and a reset ends the old secrets', async () => {
  const data = folderWith();
  const [old] = await addUsers(data, [{ name: 'ana', role: 'organiser' }]);
  await expect(addUsers(data, [{ name: 'bob' }, { name: 'Ana' }])).rejects.toThrow(/already has an account/);
  const users = new AccountService({ db: await openDatabase(data) });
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
