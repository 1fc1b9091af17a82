import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { problemFolder, program, RIGHT, runSql, startSite, tableOf, withoutTags } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

const MINUTE = 60_000;
const inMinutes = (minutes) => new Date(Date.now() + minutes * MINUTE).toISOString();

const boardOf = async (client, query = '') => (await client.api(`/contests/cup/scoreboard${query}`)).json();

const totalsOf = ({ rows }) => rows.map(({ rank, name, solved, penalty }) => [rank, name, solved, penalty]);

const addContestants = (data, from, to) =>
  runSql(
    data,
    `WITH RECURSIVE numbers (n) AS (SELECT ${from} UNION ALL SELECT n + 1 FROM numbers WHERE n < ${to})
     INSERT INTO users (name, name_key, role, password_hash, token_hash)
     SELECT 'Abel ' || n, 'abel ' || n, 'contestant', '', n FROM numbers`,
  );

test('a frozen contest, as contestants and an organiser see it', async (context) => {
  const { ana, bob, boss, data } = await startSite(context);
  await Promise.all([ana.signIn(), boss.signIn()]);
  const times = { start: inMinutes(-60), freeze: inMinutes(-30), end: inMinutes(-1) };
  const participants = [{ name: 'bob', team: 'Owls', organisation: 'Tartu Ülikool' }];
  const contest = { id: 'cup', ...times, problems: ['double'], registration: 'everyone', participants };
  expect((await boss.api('/contests', contest)).status).toBe(201);
  const attempts = [
    ['ana', 10, 'WA'],
    ['bob', 25, 'AC'],
    ['ana', 40, 'AC'],
  ];
  for (const [name, minute, verdict] of attempts) {
    runSql(
      data,
      `INSERT INTO submissions (user_id, contest_id, problem, filename, language, created_at, status, verdict, score)
       SELECT id, 'cup', 'double', 'a.c', 'c', ${Date.parse(times.start) + minute * MINUTE}, 'done', '${verdict}', 0
       FROM users WHERE name = '${name}'`,
    );
  }

  const frozen = await boardOf(bob);
  expect(totalsOf(frozen)).toEqual([
    [1, 'Owls', 1, 25],
    [2, 'ana', 0, 0],
  ]);
  expect(frozen).toMatchObject({
    frozenSince: times.freeze,
    problems: [{ label: 'A', attempted: 2, solved: 1, firstSolver: frozen.rows[0].id }],
  });
  expect(await boardOf(boss, '?view=public')).toEqual(frozen);
  expect(totalsOf(await boardOf(boss))[1]).toEqual([2, 'ana', 1, 60]);
  expect(withoutTags(await boss.text('/contests/cup/scoreboard?view=public'))).toContain('1 try, 1 pending');

  // Accounts that another process adds.
  addContestants(data, 101, 220);
  const own = await boardOf(ana, '?q=ANA');
  expect(totalsOf(own)).toEqual([[2, 'ana', 1, 60]]);
  expect(own.problems).toEqual(frozen.problems);
  expect(await boardOf(bob)).toMatchObject({ total: 122, rows: { length: 100 } });
  expect(totalsOf(await boardOf(bob, '?limit=121&page=2'))).toEqual([[2, 'ana', 0, 0]]);
  expect((await boardOf(bob, '?page=3')).rows).toEqual([]);
  expect(totalsOf(await boardOf(bob, '?q=ülikool'))).toEqual([[1, 'Owls', 1, 25]]);

  const [, pinned, leader, ...others] = tableOf(await ana.text('/contests/cup/scoreboard'));
  expect(pinned).toEqual(['2', 'ana', '1', '60', '✓ 40 min2 tries']);
  expect(leader).toEqual(['1', 'OwlsTartu Ülikool', '1', '25', '✓ 25 min1 tryFirst to solve']);
  expect(others).toHaveLength(49);
  expect(tableOf(await ana.text('/contests/cup'))[1].at(-1)).toBe('✓ 40 min2 tries');
  expect(await ana.text('/contests/cup/scoreboard?page=99')).toContain('Page 3 of 3');

  // A contest that has yet to start withholds its problems.
  await boss.api('/contests', { id: 'next', start: inMinutes(10), end: inMinutes(20), problems: ['double'] });
  for (const id of ['cup', 'next']) {
    expect(await ana.text(`/contests/${id}/scoreboard`)).not.toMatch(/double|✓|✗/i);
    const board = await (await ana.api(`/contests/${id}/scoreboard`)).json();
    expect([board.problems, board.rows[0].cells]).toEqual([[], []]);
  }
  expect((await boardOf(bob)).rows[0]).toMatchObject({ rank: 1, name: 'Owls', solved: 1 });
});

test("a team's attempts add up by subtask, as each is judged", async (context) => {
  const problem = problemFolder('double', {
    'problem.yaml': `format: 1\ntitle: Double\ninput: n:1..2\nreference: reference.ts
groups: [{ name: one, points: 30, where: n == 1 }, { name: two, points: 70, where: n == 2 }]\n`,
    'reference.ts': 'export default ({ n }) => 2 * n;',
  });
  const { ana, bob, boss } = await startSite(context, { problems: [problem] });
  const participants = ['ana', 'bob'].map((name) => ({ name, team: 'Owls' }));
  await boss.api('/contests', { id: 'cup', ranking: 'ioi', problems: ['double'], participants });
  const scores = async () => (await boardOf(ana)).rows.map(({ name, score }) => [name, score]);
  await ana.judged(program('puts("2")'), { contest: 'cup' });
  expect(await scores()).toEqual([['Owls', 30]]);
  await bob.judged(program('puts("4")'), { contest: 'cup' });
  expect(await scores()).toEqual([['Owls', 100]]);
  const ownResult = async () => tableOf(await ana.text('/contests/cup'))[1].at(-1);
  await Promise.all([ana.signIn(), boss.signIn()]);
  expect(await ownResult()).toContain(' 100');

  // A contest that is always open has no minutes to show.
  await boss.post('/organiser/contests/cup/edit', { title: 'Cup', timing: 'always', problems: 'double' });
  await bob.judged(RIGHT, { contest: 'cup' });
  expect(await ownResult()).toBe('✓ 3 tries');
});
