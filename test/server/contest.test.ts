import { serve } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { parseDateTime } from '../../src/cli/date-time.js';
import { openDatabase } from '../../src/server/db/database.js';
import { scoreboardOf } from '../../src/server/services/scoreboard/contest-scoreboard.js';
import { needs } from '../helpers/needs.js';
import { clientOf, doubling, RIGHT, runSql, startSite } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000);

test('before the start a contestant sees no problem and cannot submit', async (context) => {
  const { ana, boss } = await startSite(context, { contest: { start: inMinutes(10), end: inMinutes(20) } });
  await Promise.all([ana.signIn(), boss.signIn()]);
  for (const path of [
    '/',
    '/scoreboard',
    '/submissions',
    '/problems/double',
    '/problems/double/statement',
    '/problems/doubel',
    '/api/problems',
  ]) {
    expect(await ana.text(path)).not.toMatch(/double|<math/i);
  }
  expect(await (await ana.api('/problems')).json()).toEqual({ problems: [] });
  expect((await ana.submit(RIGHT)).status).toBe(403);
  expect(await boss.text('/problems/double')).toContain('<math');
});

test('a frozen result stays hidden from others past the end, until it is revealed', async (context) => {
  const contest = { start: inMinutes(-20), freeze: inMinutes(-10), end: inMinutes(10) };
  const first = await startSite(context, { contest });
  expect((await first.ana.judged(RIGHT)).verdict).toBe('AC');
  await first.close();

  const { url, close } = await serve({
    problems: [doubling()],
    data: first.data,
    port: 0,
    contest: { ...contest, end: new Date() },
  });
  context.onTestFinished(close);
  const [bob, boss] = await Promise.all(first.accounts.slice(1).map((account) => clientOf(url, account).signIn()));
  const boardOf = async (client) => (await client.text('/scoreboard')).split('<tbody>')[1];
  expect(await boardOf(bob)).toContain('1 pending');
  expect(await boardOf(bob)).not.toMatch(/✓|"AC"/);
  expect(await boardOf(boss)).toContain('✓ 20 min');
  expect((await bob.submit(RIGHT)).status).toBe(403);
  await boss.post('/organiser/reveal');
  expect(await boardOf(bob)).toContain('✓ 20 min');
  await close();

  const extended = await serve({ problems: [doubling()], data: first.data, port: 0, contest });
  context.onTestFinished(extended.close);
  expect(await boardOf(await clientOf(extended.url, first.accounts[1]).signIn())).toContain('1 pending');
});

test('submissions whose problem or language is gone cause one warning, and wait', async (context) => {
  const { data, close } = await startSite(context, {}, ['ana']);
  await close();
  const db = await openDatabase(data);
  for (const gone of [{ problem: 'gone' }, { language: 'awk' }, { language: 'awk' }]) {
    const submission = { userId: 1, problem: 'double', filename: 'a.c', language: 'c', createdAt: 0 };
    await db.submissions.add({ ...submission, ...gone, source: RIGHT });
  }
  const events = [];
  await (await serve({ problems: [doubling()], data, port: 0, onProgress: (event) => events.push(event) })).close();
  expect(events.map(({ message }) => message).filter((message) => /^Submission/.test(message))).toEqual([
    expect.stringMatching(/^Submissions to gone cannot be judged.*--problem/),
    expect.stringMatching(/^Submissions in awk cannot be judged.*config/),
  ]);
  expect(runSql(data, 'SELECT DISTINCT status FROM submissions')).toEqual([{ status: 'queued' }]);
  await db.close();
});

const users = ['ana', 'bob', 'cy'].map((name, id) => ({ id, name, role: 'contestant' }));
const attempts = [
  [0, 'a', 5, 'CE', 0],
  [0, 'a', 10, 'WA', 30],
  [1, 'a', 25, 'AC', 100],
  [0, 'a', 20, 'AC', 100],
  [0, 'a', 30, 'WA', 0],
  [0, 'b', 40, 'WA', 30],
  [2, 'a', 50, 'JE', null],
  [2, 'b', 70, 'AC', 100],
].map(([userId, problem, minute, verdict, score]) => ({
  userId,
  role: 'contestant',
  user: users[userId].name,
  problem,
  createdAt: minute * 60_000,
  verdict,
  score,
}));
const rank = (ranking, isFrozen = false, given = attempts) =>
  scoreboardOf(
    users,
    ['a', 'b'],
    given,
    { schedule: { start: 0, end: 3_600_000 }, ranking, registration: 'everyone', participants: new Map() },
    isFrozen ? 900_000 : undefined,
  ).rows;

test('ICPC counts solved problems and then penalty, and IOI the best scores', () => {
  expect(rank('icpc').map(({ name, solved, penalty }) => [name, solved, penalty])).toEqual([
    ['bob', 1, 25],
    ['ana', 1, 40],
    ['cy', 0, 0],
  ]);
  expect(rank('ioi').map(({ name, score }) => [name, score])).toEqual([
    ['ana', 130],
    ['bob', 100],
    ['cy', 0],
  ]);
});

test.for(['icpc', 'ioi'])('a frozen %s board is the same whatever the hidden verdicts', (ranking) => {
  const flipped = attempts.map((one) => (one.createdAt < 900_000 ? one : { ...one, verdict: 'CE', score: 0 }));
  expect(rank(ranking, true, flipped)).toEqual(rank(ranking, true));
});

test('an ambiguous or impossible date is refused', () => {
  expect(parseDateTime('2030-05-17 09:00+02:00', '--start').toISOString()).toBe('2030-05-17T07:00:00.000Z');
  for (const text of ['01/02/2030 09:00', '2030-02-30 09:00', '2030-05-17']) {
    expect(() => parseDateTime(text, '--start')).toThrow(/--start must be/);
  }
});
