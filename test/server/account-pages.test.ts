import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from 'assize';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { addQuickUsers } from './quick-accounts.js';
import { clientOf, runSql, tableOf, withoutTags } from './site.js';

const ACCOUNTS = '/organiser/accounts';
let data: string;
let server: Awaited<ReturnType<typeof serve>>;
let accounts: Awaited<ReturnType<typeof addQuickUsers>>;
let boss: ReturnType<typeof clientOf>;

beforeAll(async () => {
  data = folderWith();
  accounts = await addQuickUsers(data, [{ name: 'boss', role: 'organiser' }, { name: 'ana' }, { name: 'bob' }]);
  server = await serve({ problems: [], data, port: 0, jobs: 1 });
  boss = await clientOf(server.url, accounts[0]).signIn();
});
afterAll(() => server.close());

const signIn = (account, query = '') => clientOf(server.url).post(`/sign-in${query}`, account);
const locationOf = (response) => response.headers.get('location');
const tokenStatus = async (token) => (await clientOf(server.url, { token }).api('/problems')).status;

const finish = async (batch, existing) => {
  await boss.post(batch, { existing });
  await expect.poll(() => boss.text(batch), { timeout: 30_000 }).toContain('class="slips"');
  const lines = (await boss.text(`${batch}/passwords.csv`)).trim().split('\r\n');
  return lines.slice(1).map((line) => line.split(','));
};

test('a sign-in returns to a path of this site, and to no other site', async () => {
  const after = async (next) => locationOf(await signIn({ ...accounts[0], next }));
  expect(await after('/problems/a?x=1%202')).toBe('/problems/a?x=1%202');
  for (const next of ['//example.com', '/\\example.com', '/\t/example.com', 'https://example.com', '/a\r\nb: c', '']) {
    expect(await after(next)).toBe('/');
  }
  expect(await clientOf(server.url).text('/sign-in?next=/account')).toContain('name="next" value="/account"');
  expect(locationOf(await boss.get('/sign-in?next=/account'))).toBe('/account');
});

test('the sign-in page says how to make an organiser only while there is none', async () => {
  expect(await clientOf(server.url).text('/sign-in')).not.toContain('--organiser');
  runSql(data, "UPDATE users SET role = 'contestant' WHERE id = 1");
  const page = await clientOf(server.url).text('/sign-in');
  runSql(data, "UPDATE users SET role = 'organiser' WHERE id = 1");
  expect(page).toContain('assize user add NAME --organiser --data DIR');
  expect(page).not.toContain(data);
});

test('an import is reviewed first, skips existing names, and keeps passwords only in memory', async () => {
  const batch = locationOf(await boss.post(`${ACCOUNTS}/import`, { text: 'name\nANA\n=1+1\nЮля\nboss' }));
  expect(withoutTags(await boss.text(batch))).toMatch(
    /Your own account is left out.*Existing accounts: 1ANA.*New accounts: 2/,
  );
  expect(runSql(data, 'SELECT id FROM users')).toHaveLength(3);

  const rows = await finish(batch, 'skip');
  expect(rows.map(([name]) => name)).toEqual(["'=1+1", 'Юля']);
  const [name, , password] = rows[1];
  expect(withoutTags(await boss.text(batch))).toContain(`Address${server.url}NameЮляPassword${password}`);
  expect(await boss.text(batch)).toContain('works only on the server');
  expect(await boss.text(`${batch}?address=https://judge.example.org`)).not.toContain('works only on the server');
  expect([(await signIn({ name, password })).status, await tokenStatus(accounts[1].token)]).toEqual([303, 200]);
  for (const file of readdirSync(data).filter((name) => name.startsWith('assize.db') && !name.endsWith('-shm'))) {
    expect(readFileSync(join(data, file)).includes(password)).toBe(false);
  }
  expect(await boss.text(ACCOUNTS)).toContain(batch);
  await boss.post(`${batch}/forget`);
  expect((await boss.get(`${batch}/passwords.csv`)).status).toBe(404);
});

test('a refused form comes back with what was typed', async () => {
  const twice = await boss.post(`${ACCOUNTS}/import`, { text: 'name\ncy\nCY' });
  expect([twice.status, await twice.text()]).toEqual([400, expect.stringMatching(/list:3: .*twice.*name\ncy\nCY/s)]);
  const taken = await boss.post(`${ACCOUNTS}/new`, { name: 'Bob' });
  expect([taken.status, await taken.text()]).toEqual([409, expect.stringMatching(/has an account.*value="Bob"/)]);
});

test('a reset ends the old secrets, and its passwords are for its organiser alone', async () => {
  const batch = locationOf(await boss.post(ACCOUNTS, { id: '3', change: 'reset' }));
  expect(await tokenStatus(accounts[2].token)).toBe(200);
  const [[name, , password, token]] = await finish(batch, 'reset');
  expect([await tokenStatus(accounts[2].token), await tokenStatus(token)]).toEqual([401, 200]);
  await boss.post(ACCOUNTS, { id: '3', change: 'organiser' });
  const bob = await clientOf(server.url, { name, password }).signIn();
  expect([(await bob.get(ACCOUNTS)).status, (await bob.get(batch)).status]).toEqual([200, 404]);

  await boss.post(ACCOUNTS, { id: '3', change: 'disable' });
  const statuses = [
    (await bob.get('/account')).status,
    await tokenStatus(token),
    (await signIn({ name, password })).status,
  ];
  expect(statuses).toEqual([303, 401, 403]);
});

test('the last organiser stays one', async () => {
  for (const change of ['contestant', 'disable']) {
    expect((await boss.post(ACCOUNTS, { id: '1', change })).status).toBe(409);
  }
  expect((await boss.get(ACCOUNTS)).status).toBe(200);
});

test('a user changes their own password and token', async () => {
  const { name, password: current, token: old } = accounts[1];
  const [here, elsewhere] = [
    await clientOf(server.url, accounts[1]).signIn(),
    await clientOf(server.url, accounts[1]).signIn(),
  ];
  const password = 'a new password';
  const change = async (fields) =>
    (await here.post('/account/password', { current, password, again: password, ...fields })).status;
  const refusals = [{ current: 'guess' }, { again: 'another' }, { password: 'short', again: 'short' }];
  expect(await Promise.all(refusals.map(change))).toEqual([403, 400, 400]);
  expect(await change({})).toBe(303);
  expect([(await here.get('/account')).status, (await elsewhere.get('/account')).status]).toEqual([200, 303]);
  expect((await signIn({ name, password: current })).status).toBe(401);
  const [, token] = /class="secret">(\w+)/.exec(
    await (await here.post('/account/token', { current: password })).text(),
  );
  expect([await tokenStatus(old), await tokenStatus(token)]).toEqual([401, 200]);
});

test('accounts and the log are paged and searched', async () => {
  const numbers = 'WITH RECURSIVE numbers(n) AS (SELECT 100 UNION SELECT n + 1 FROM numbers WHERE n < 249)';
  runSql(
    data,
    `${numbers} INSERT INTO users (name, name_key, role, password_hash, token_hash)
     SELECT 'Ü' || n, 'ü' || n, 'contestant', '', n FROM numbers`,
  );
  runSql(data, `${numbers} INSERT INTO audit_log (created_at, user_id, action) SELECT n, 2, 'Step ' || n FROM numbers`);
  const column = async (path, at) =>
    tableOf(await boss.text(path))
      .slice(1)
      .map((row) => row[at]);
  expect(await column(`${ACCOUNTS}?q=Ü&page=9`, 0)).toEqual(Array.from({ length: 50 }, (_, at) => `Ü${200 + at}`));
  expect(await boss.text(`${ACCOUNTS}?q=%25`)).toContain('No account matches');
  expect((await column('/organiser/log?organiser=2&page=2', 2)).at(0)).toBe('Step 149');
  await boss.post(ACCOUNTS, { id: '2', change: 'enable' });
  expect(await column('/organiser/log?organiser=1&q=enabled', 2)).toEqual(['Enabled ana']);
});
