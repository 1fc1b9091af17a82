import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { addUsers, serve } from 'assize';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { lockDataFolder } from '../../src/server/db/data-folder.js';
import { MIGRATIONS } from '../../src/server/db/migrations.js';
import { folderWith } from '../helpers/files.js';
import { clientOf, doubling, runSql } from './site.js';

const START = Date.UTC(2020, 0, 1, 9);
const at = (minute) => START + minute * 60_000;
const contest = { start: new Date(START), freeze: new Date(at(40)), end: new Date(at(60)), ranking: 'ioi' } as const;

const SOURCE = 'print(2 * int(input()))  # Ёж';
const NAMES = ['ana', 'bob', 'boss'];
const secretOf = (kind, name) => createHash('sha256').update(`${kind} ${name}`).digest('hex');
const hashOf = (secret) => createHash('sha256').update(secret).digest('hex');
const PASSWORD = 'an old password';
/** As the first release hashed it. */
const PASSWORD_HASH = 'scrypt$16384$8$5$/ZcUwPVRsaR9hXmm1v1+eA==$4nDM+ppvV+ZilwPQlIctg/s/TJrDvgk+gwLwFQ5AiKI=';

const resultOf = (small, large) => ({
  schema: 1,
  problem: 'double',
  language: 'python',
  verdict: small + large === 100 ? 'AC' : 'WA',
  score: small + large,
  maxScore: 100,
  isolation: 'full',
  message: '',
  compileOutput: '',
  limits: { timeMs: 2000, memoryKiB: 262_144 },
  groups: [
    { name: 'small', verdict: small ? 'AC' : 'WA', score: small, maxScore: 30 },
    { name: 'large', verdict: large ? 'AC' : 'WA', score: large, maxScore: 70 },
  ],
  tests: [],
  warnings: [],
});

/** By id: ana's two halves, bob's solution in the freeze, one whose result is damaged, and the organiser's that waits. */
const SUBMISSIONS = [
  { user: 1, minute: 10, result: resultOf(30, 0) },
  { user: 1, minute: 20, result: resultOf(0, 70) },
  { user: 2, minute: 50, result: resultOf(30, 70) },
  { user: 2, minute: 5, result: resultOf(0, 0), json: '{"groups":[' },
  { user: 3, minute: 55 },
];

/** A data folder as the first release left it. */
const versionOne = ({ isRevealed }) => {
  const data = folderWith();
  const db = new Sqlite(join(data, 'assize.db'));
  db.exec(`BEGIN; ${MIGRATIONS[0]}; PRAGMA user_version = 1`);
  const insert = (table, ...values) => db.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`).run(values);
  for (const [index, name] of NAMES.entries()) {
    const role = name === 'boss' ? 'organiser' : 'contestant';
    insert('users', index + 1, name, name, role, PASSWORD_HASH, hashOf(secretOf('token', name)));
    insert('sessions', hashOf(secretOf('session', name)), index + 1, Date.now() + 3_600_000);
  }
  for (const [index, { user, minute, result, json }] of SUBMISSIONS.entries()) {
    const state = result ? ['done', 1, result.verdict, result.score] : ['running', 0, null, null];
    insert('submissions', index + 1, user, 'double', 'a.py', 'python', at(minute), ...state);
    insert('contents', index + 1, JSON.stringify(SOURCE), json ?? JSON.stringify(result) ?? null);
  }
  if (isRevealed) {
    insert('settings', 'revealed', String(at(40)));
  }
  db.exec('COMMIT');
  db.close();
  return data;
};

const start = async (context, data, flags) => {
  const { url, close } = await serve({ data, port: 0, jobs: 1, ...flags });
  context.onTestFinished(close);
  const [ana, bob, boss] = NAMES.map((name) =>
    Object.assign(clientOf(url, { name, password: PASSWORD, token: secretOf('token', name) }), {
      cookie: `assize=${secretOf('session', name)}`,
    }),
  );
  return { ana, bob, boss, close };
};

const scoresFor = async (client) => {
  const { rows } = await (await client.api('/contests/main/scoreboard')).json();
  return Object.fromEntries(rows.map(({ name, score }) => [name, score]));
};

test('a version 1 database migrates whole, and a restart without flags keeps its freeze', async (context) => {
  const data = versionOne({ isRevealed: false });
  const problems = [doubling()];
  const first = await start(context, data, { problems, contest });
  expect(await scoresFor(first.ana)).toEqual({ ana: 70, bob: 0 });
  expect(await scoresFor(first.boss)).toEqual({ ana: 70, bob: 100 });
  expect(await first.boss.resultOf(1)).toEqual(SUBMISSIONS[0].result);
  expect(await first.ana.text('/submissions/1')).toContain('Ёж');
  expect((await first.boss.resultOf(5)).verdict).toBe('AC');
  await first.bob.signIn();
  expect(runSql(data, 'SELECT group_scores FROM submissions WHERE id IN (2, 4)')).toEqual([
    { group_scores: '[["small",0,30],["large",70,70]]' },
    { group_scores: '[]' },
  ]);
  await first.close();

  const second = await start(context, data, {});
  expect(await (await second.ana.api('/contests/main')).json()).toMatchObject({ freeze: contest.freeze.toISOString() });
  expect((await scoresFor(second.ana)).bob).toBe(0);
});

test('a first start without flags loses nothing, not even that the results were revealed', async (context) => {
  const data = versionOne({ isRevealed: true });
  const first = await start(context, data, {});
  expect(await first.bob.text('/submissions/3')).toContain('Ёж');
  await first.close();

  const second = await start(context, data, { problems: [doubling()], contest });
  expect(await scoresFor(second.ana)).toEqual({ ana: 70, bob: 100 });
  expect((await second.boss.resultOf(5)).verdict).toBe('AC');
});

test('a database is not migrated under an older server that is running', async () => {
  const data = versionOne({ isRevealed: false });
  const stopServer = lockDataFolder(data);
  await expect(addUsers(data, [{ name: 'cy' }])).rejects.toThrow(/older Assize. Restart it/);
  expect(runSql(data, 'PRAGMA user_version')).toEqual([{ user_version: 1 }]);
  stopServer();
  await addUsers(data, [{ name: 'cy' }]);
  expect(runSql(data, 'PRAGMA user_version')).toEqual([{ user_version: MIGRATIONS.length }]);
});
