import { readResults, renderReport } from 'assize';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { closeBrowser, openHtml } from '../helpers/browser.js';
import { assize } from '../helpers/cli.js';
import { fileWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import {
  clientOf,
  doubling,
  doublingWithChecker,
  download,
  downloadZip,
  program,
  RIGHT,
  runSql,
  startSite,
  tableOf,
  withoutTags,
} from './site.js';

afterAll(closeBrowser);

beforeEach((context) => needs(context, 'gcc'));

const MINUTE = 60_000;
const SOURCES = { AC: RIGHT, WA: program('puts("0")'), CE: 'int main(', JE: program('puts("13")') };
const NAMES = ['ana', 'bob', 'cy', 'dee', 'team10', 'team2'];
const ATTEMPTS = [
  ['ana', 'double', 1, 'WA'],
  ['bob', 'double', 2, 'CE'],
  ['cy', 'fragile', 3, 'JE'],
  ['cy', 'double', 5, 'AC'],
  ['ana', 'double', 10, 'AC'],
  ['bob', 'double', 15, 'AC'],
  ['team10', 'double', 20, 'AC'],
  ['team2', 'double', 20, 'AC'],
  ['ana', 'fragile', 30, 'AC'],
  ['bob', 'fragile', 40, 'AC'],
  ['bob', 'double', 50, 'AC'],
];

/** A site that is an hour into a contest, frozen since minute 35. Dee's one attempt waits, in a language that is gone. */
const startContest = async (context) => {
  const start = Date.now() - 60 * MINUTE;
  const at = (minute) => new Date(start + minute * MINUTE);
  const contest = { start: at(0), freeze: at(35), end: at(300) };
  const problems = [doubling(), doublingWithChecker('fragile', 'if (got === 13) throw new Error("unlucky");')];
  const { url, data, accounts } = await startSite(context, { problems, contest }, NAMES);
  const clients = Object.fromEntries(accounts.map((account) => [account.name, clientOf(url, account)]));
  for (const [name, problem, minute, verdict] of ATTEMPTS) {
    const result = await clients[name].judged(SOURCES[verdict], { problem });
    expect(result.verdict).toBe(verdict);
    runSql(data, `UPDATE submissions SET created_at = ${at(minute).getTime()} WHERE id = ${result.id}`);
  }
  const db = await openDatabase(data);
  const waiting = { userId: NAMES.indexOf('dee') + 1, problem: 'double', filename: 'a.awk', language: 'awk' };
  await db.submissions.add({ ...waiting, contest: 'main', createdAt: at(55).getTime(), source: '1' });
  await db.close();
  const openForPractice = async () => {
    const headers = { authorization: `Bearer ${accounts.at(-1).token}`, 'content-type': 'application/json' };
    const body = JSON.stringify({ start: null, freeze: null, end: null, ranking: 'ioi', bestSubtask: false });
    expect((await fetch(`${url}/api/contests/main`, { method: 'PATCH', headers, body })).status).toBe(200);
  };
  return { boss: await clients.boss.signIn(), openForPractice };
};

const firstColumns = (html, count) => tableOf(html).map((row) => row.slice(0, count));

const expectRankedBySolves = async (context, boss) => {
  const expected = [
    ['Rank', 'Contestant', 'Solved', 'Penalty'],
    ['1', 'bob', '2', '55'],
    ['2', 'ana', '2', '60'],
    ['3', 'cy', '1', '5'],
    ['4', 'team10', '1', '20'],
    ['4', 'team2', '1', '20'],
    ['6', 'dee', '0', '0'],
  ];
  expect(firstColumns(await boss.text('/scoreboard'), 4)).toEqual(expected);
  const html = await download(boss, 'html');
  expect(firstColumns(html, 4)).toEqual(expected.with(-1, ['6', 'dee · 1 pending', '0', '0']));

  const markdown = await download(boss, 'markdown');
  expect(markdown).toContain(
    [
      '| Contestant | Rank | Solved | Penalty | double | fragile |',
      '| --- | --: | --: | --: | --: | --: |',
      '| bob | 1 | **2** | 55 | 15 min, 1 try | 40 min, 1 try |',
      '| ana | 2 | **2** | 60 | 10 min, 2 tries | 30 min, 1 try |',
      '| cy | 3 | **1** | 5 | 5 min, 1 try | 1 pending |',
      '| team10 | 4 | **1** | 20 | 20 min, 1 try | – |',
      '| team2 | 4 | **1** | 20 | 20 min, 1 try | – |',
      '| dee | 6 | **0** | 0 | 1 pending | – |',
    ].join('\n'),
  );
  expect(markdown).toContain('Fix the cause and rejudge.');
  const csv = await download(boss, 'csv');
  expect(csv.trim().split('\r\n')).toEqual([
    'contestant,double,fragile,total,double verdict,fragile verdict,ignored files,rank,solved,penalty,pending submissions',
    'bob,100,100,200,AC,AC,0,1,2,55,0',
    'ana,100,100,200,AC,AC,0,2,2,60,0',
    'cy,100,unknown,unknown,AC,JE,0,3,1,5,0',
    'team10,100,,100,AC,,0,4,1,20,0',
    'team2,100,,100,AC,,0,4,1,20,0',
    'dee,,,0,,,0,6,0,0,1',
  ]);
  const feedback = await downloadZip(boss, 'feedback');
  expect(withoutTags(feedback['feedback/ana.html'])).toMatch(/2 solved, penalty 60.*10 min, 2 tries/s);
  expect(feedback['feedback/ana.html']).not.toMatch(/bob|\bRank\b/);
  const gradescope = await downloadZip(boss, 'gradescope');
  expect(JSON.parse(gradescope['gradescope/bob.json']).output).toContain('2 solved, penalty 55');

  const saved = fileWith('results.json', await download(boss, 'json'));
  const results = readResults(saved);
  expect(results).toMatchObject({ schema: 1, rule: 'best', scoreboard: { ranking: 'icpc' } });
  expect(results.scoreboard.rows.map((row) => [row.rank, row.name, row.solved, row.penalty].map(String))).toEqual(
    expected.slice(1),
  );
  const bobs = results.submissions.filter(({ contestant, problem }) => contestant === 'bob' && problem === 'double');
  expect(bobs.map(({ counts }) => counts)).toEqual([false, true, false]);
  const report = async (...flags) => (await assize(['report', saved, '--format', ...flags])).stdout.trim();
  expect(await report('markdown')).toBe(markdown.trim());
  expect(await report('csv')).toBe(csv.trim());
  expect(firstColumns(await report('html'), 6)).toEqual(firstColumns(html, 6));
  expect(firstColumns(await report('html', '--contestant', 'ana'), 4)).toEqual([expected[0], expected[2]]);
  for (const { name, content } of await renderReport(results, 'feedback')) {
    expect(content).toBe(feedback[name]);
  }

  const { page, errors } = await openHtml(context, html);
  await page.getByRole('button', { name: 'Penalty' }).click();
  const names = await page.locator('#scoreboard tbody th').allInnerTexts();
  expect(names).toEqual(['dee · 1 pending', 'cy', 'team10', 'team2', 'bob', 'ana']);
  await page.locator('#scoreboard a', { hasText: '15 min' }).click();
  await page.locator('dialog', { hasText: 'Attempt 2 of 3. This one counts.' }).waitFor();
  expect(errors).toEqual([]);
};

const expectRankedByPoints = async (boss) => {
  const ranks = firstColumns(await boss.text('/scoreboard'), 2);
  expect(ranks.slice(1).join(' ')).toBe('1,ana 1,bob 3,cy 3,team10 3,team2 6,dee');
  const results = readResults(fileWith('results.json', await download(boss, 'json')));
  const render = async (format) => (await renderReport(results, format))[0].content;
  expect(tableOf(await render('html')).map((row) => [row[0], row[1], row.at(-1)])).toEqual([
    ['Rank', 'Contestant', 'Total / 200'],
    ['1', 'ana', '200'],
    ['1', 'bob', '200'],
    ['3', 'cy · ranked by 100 known points', 'unknown'],
    ['3', 'team10', '100'],
    ['3', 'team2', '100'],
    ['6', 'dee · 1 pending', '0'],
  ]);
  expect((await render('csv')).trim().split('\r\n')).toEqual([
    'contestant,double,fragile,total,double verdict,fragile verdict,ignored files,rank,known total,pending submissions',
    'ana,100,100,200,AC,AC,0,1,200,0',
    'bob,100,100,200,AC,AC,0,1,200,0',
    'cy,100,unknown,unknown,AC,JE,0,3,100,0',
    'dee,,,0,,,0,6,0,1',
    'team2,100,,100,AC,,0,3,100,0',
    'team10,100,,100,AC,,0,3,100,0',
  ]);
};

test("the downloads agree with the organiser's scoreboard in an ICPC contest and in practice, also once saved", async (context) => {
  const { boss, openForPractice } = await startContest(context);
  await expectRankedBySolves(context, boss);
  await openForPractice();
  await expectRankedByPoints(boss);
});
