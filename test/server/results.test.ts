import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readResults, renderReport } from 'assize';
import { expect, test, vi } from 'vitest';
import { discover } from '../../src/grade/discover/discover.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { openDatabase } from '../../src/server/db/database.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { clientOf, doubling, downloadZip, runSql, startSite, tableOf, withoutTags } from './site.js';

const MINUTE = 60_000;
const PAGES = '/organiser/contests/main';

/** Of a problem with subtasks of 30 and 70 points. */
const resultOf = (scores) => {
  const groups =
    scores === 'JE'
      ? []
      : scores.map((score, at) => ({ name: `s${at}`, verdict: score ? 'AC' : 'WA', score, maxScore: [30, 70][at] }));
  const score = scores === 'JE' ? null : scores[0] + scores[1];
  const verdict = { null: 'JE', 100: 'AC' }[score] ?? 'WA';
  const limits = { timeMs: 1000, memoryKiB: 65_536 };
  const rest = { isolation: 'none', message: '', compileOutput: '', tests: [], warnings: [] };
  return {
    schema: 1,
    problem: 'double',
    language: 'c',
    verdict,
    score,
    maxScore: score === null ? 0 : 100,
    limits,
    groups,
    ...rest,
  };
};

/** An IOI contest of an hour that has just ended. The submissions are stored with their results, and never run. */
const startContest = async (context, participants, submissions, problem = doubling()) => {
  const names = participants.map(({ name }) => name);
  const start = Date.now() - 90 * MINUTE;
  const contest = { start: new Date(start), end: new Date(start + 60 * MINUTE), ranking: 'ioi' };
  const site = await startSite(context, { problems: [problem], contest }, [...names]);
  const boss = await clientOf(site.url, site.accounts.at(-1)).signIn();
  expect((await boss.api('/contests/main/participants', { participants })).status).toBe(204);
  const headers = { authorization: `Bearer ${site.accounts.at(-1).token}`, 'content-type': 'application/json' };
  await fetch(`${site.url}/api/contests/main`, { method: 'PATCH', headers, body: '{"bestSubtask":true}' });
  const db = await openDatabase(site.data);
  for (const {
    name,
    minute = 1,
    scores,
    source = 'int main() {}\n',
    filename = 'a.c',
    language = 'c',
  } of submissions) {
    const row = { userId: names.indexOf(name) + 1, contest: 'main', problem: 'double', filename, language };
    const id = await db.submissions.add({ ...row, createdAt: start + minute * MINUTE, source });
    if (scores !== undefined) {
      await db.submissions.setStatus([id], 'running');
      await db.submissions.saveJudgement(id, { result: resultOf(scores), problemVersion: 1 });
    }
  }
  await db.close();
  return { ...site, boss };
};

test('every format has the ranks and totals of a scoreboard by best subtask, and says what is pending', async (context) => {
  const { boss, data } = await startContest(
    context,
    [
      { name: 'ana', team: '../Red' },
      { name: 'bob', team: '../Red' },
      { name: 'cy_d', extraMinutes: 20 },
      { name: 'cy d' },
      { name: 'eve', disqualified: true },
      { name: 'fay' },
    ],
    [
      { name: 'ana', scores: [30, 0], filename: '../../bob.c' },
      { name: 'bob', scores: 'JE' },
      { name: 'bob', scores: [0, 70], source: 'int main(' },
      { name: 'cy_d', minute: 70, scores: [0, 70] },
      { name: 'cy d', minute: 70, scores: [30, 70] },
      { name: 'cy d', minute: 71 },
      { name: 'cy d' },
      { name: 'eve', scores: [30, 70] },
      { name: 'fay', scores: [30, 0], filename: 'a.py', language: 'pypy' },
      { name: 'fay', scores: 'JE' },
    ],
  );
  const { rows } = await (await boss.api('/contests/main/scoreboard')).json();
  const standings = rows.map(({ rank, name, score }) => `${rank} ${name} ${score}`);
  expect(standings).toEqual(['1 ../Red 100', '2 cy_d 70', '3 fay 30', '4 cy d 0']);
  expect(await boss.text(`${PAGES}/results`)).toContain('1 submission is pending');

  const results = readResults(fileWith('results.json', await boss.text(`${PAGES}/reports/json`)));
  expect(results.pending).toEqual([{ contestant: 'cy d', problem: 'double', file: '7/a.c' }]);
  expect(results.submissions).toHaveLength(6);
  const render = async (format, name?) => (await renderReport(results, format, name))[0].content;
  const html = await boss.text(`${PAGES}/reports/html`);
  expect(html).toBe(await render('html'));
  expect(html).toContain('1 submission had yet to be judged');
  expect(html).not.toContain('It does not count');
  expect(tableOf(html).slice(1)).toEqual([
    ['1', '../Red', 'WA · best subtasks of 3 attempts 100', '100'],
    ['2', 'cy_d', 'WA 70', '70'],
    ['3', 'fay · ranked by 30 known points', 'JE · attempt 2 of 2 unknown', 'unknown'],
    ['4', 'cy d · 1 pending', '–Nothing judged', '0'],
  ]);
  expect((await render('csv')).trim().split('\r\n').sort()).toEqual([
    '../Red,100,100,WA,0,1,100,0',
    'contestant,double,total,double verdict,ignored files,rank,known total,pending submissions',
    'cy d,,0,,0,4,0,1',
    'cy_d,70,70,WA,0,2,70,0',
    'fay,unknown,unknown,JE,0,3,30,0',
  ]);
  expect(await render('markdown')).toContain(
    [
      '| `../Red` | 1 | 100 from several attempts | **100** |  |',
      '| `cy_d` | 2 | 70 WA | **70** |  |',
      '| fay | 3 | unknown JE | **unknown** | ranked by 30 known points |',
      '| cy d | 4 | – | **0** | 1 pending |',
    ].join('\n'),
  );
  expect(await render('junit', '../Red')).toMatch(/"problemScore" value="100".*"total" value="100".*"rank" value="1"/s);
  expect(await render('junit')).toMatch(/<testsuite name="pending submissions" tests="1".*"cy d\/double\/7\/a.c"/s);
  expect(JSON.parse(await render('gradescope', '../Red'))).toMatchObject({ score: 100, tests: [{ score: 100 }] });
  const feedback = withoutTags(await render('feedback', '../Red'));
  expect(feedback).toMatch(/100 of 100.*Your 100 points for double are the sum of your best score on each subtask/s);
  expect(feedback).not.toMatch(/does not count|yet to be judged/);
  for (const format of ['feedback', 'gradescope']) {
    expect(await render(format, 'cy d')).toContain('1 submission of yours had yet to be judged');
  }

  const sources = await downloadZip(boss, 'sources');
  expect(sources['_Red/double/submission3.c']).toBe('int main(');
  const options = { problems: results.problems, languages: BUILT_IN_LANGUAGES, exclude: [] };
  const { attempts, ignored } = await discover(folderWith(sources), options);
  expect(ignored).toEqual([]);
  expect(attempts.map(({ contestant, file }) => `${contestant} ${/\d+(?=\.)/.exec(file)}`).sort()).toEqual(
    ['_Red 1', '_Red 2', '_Red 3', 'cy d (account 4) 7', 'cy_d (account 3) 4', 'fay 10', 'fay 9'].sort(),
  );
  expect(attempts.find(({ file }) => file.includes('submission9')).submission.language).toBe('pypy');
  expect(readdirSync(join(data, '.tasks'))).toEqual([]);
  expect(await boss.text('/organiser/log')).toContain('Downloaded sources.zip of main');
});

test('a download stops when the browser leaves, and one that fails says why', async (context) => {
  const { boss, data, url } = await startContest(context, [{ name: 'ana' }], [{ name: 'ana', scores: [30, 0] }]);
  const folders = () => readdirSync(join(data, '.tasks'));
  const leave = new AbortController();
  const left = fetch(`${url}${PAGES}/reports/html`, { headers: { cookie: boss.cookie }, signal: leave.signal });
  await vi.waitFor(() => expect(folders()).toHaveLength(1), { interval: 1, timeout: 20_000 });
  leave.abort();
  await expect(left).rejects.toThrow();
  await vi.waitFor(() => expect(folders()).toEqual([]), { timeout: 20_000 });

  runSql(data, "UPDATE contents SET result = '{' RETURNING 1");
  const failed = await boss.get(`${PAGES}/reports/csv`);
  expect([failed.status, failed.headers.get('content-disposition')]).toEqual([500, null]);
  expect(await failed.text()).toContain('the result of submission 1 cannot be read');
  expect(folders()).toEqual([]);
  expect(await boss.text('/organiser/log')).not.toContain('Downloaded');
});

/** Programs of different seeds have little in common. */
const programOf = (seed, name = 'x') => {
  let state = seed;
  const pick = (choices) => {
    state = (state * 48_271 + 11) % 2_147_483_647;
    return choices[state % choices.length];
  };
  const term = () => pick([name, `t[${name}]`, `f(${name})`, `(${name} + 1)`, `!${name}`, `-${name}`, `*p`]);
  const sum = () => [term(), pick(['+', '*', '/', '%', '^', '&', '|', '<<']), term()].join(' ');
  const line = () => `  ${pick(['if', 'while'])} (${sum()}) ${name} ${pick(['=', '+=', '^='])} ${sum()};\n`;
  return `int solve${seed}(int ${name}) {\n${Array.from({ length: 25 }, line).join('')}}\n`;
};

test('a comparison finds a copy, but not team-mates or starter code', async (context) => {
  const starter = programOf(3);
  const work = {
    ana: programOf(1),
    bob: programOf(1, 'y'),
    cy: programOf(2),
    dee: programOf(2),
    eve: starter,
    fay: starter,
  };
  const { boss } = await startContest(
    context,
    Object.keys(work).map((name) => ({ name, ...(['cy', 'dee'].includes(name) && { team: 'Blue' }) })),
    Object.entries(work).map(([name, source]) => ({ name, source, scores: [0, 0] })),
    doubling({ 'attachments/starter.c': starter }),
  );
  const page = () => boss.text(`${PAGES}/similar`);
  expect(await page()).toMatch(/not proof.*not been compared yet/s);
  await boss.post(`${PAGES}/similar`);
  await boss.post(`${PAGES}/similar/stop`);
  expect(await page()).toContain('not been compared yet');

  expect((await boss.post(`${PAGES}/similar`)).status).toBe(303);
  expect((await boss.post(`${PAGES}/similar`)).status).toBe(409);
  await vi.waitFor(async () => expect(await page()).not.toContain('You may leave'), { interval: 200, timeout: 30_000 });
  expect(
    tableOf(await page())
      .slice(1)
      .map((row) => row.map((cell) => cell.trim())),
  ).toEqual([['100%', 'double', 'ana', 'bob', 'Side by side']]);
  expect(await boss.text(`${PAGES}/similar?problem=other`)).toContain('No similar pair was found for this problem');

  const pair = await boss.text(`${PAGES}/similar/1-2`);
  expect(pair).toContain('lines 1–26 and 1–26');
  expect(pair).toContain('href="/submissions/2"');
  expect(pair).toContain(`href="${PAGES}/participants/2"`);
  expect((await boss.get(`${PAGES}/similar/3-4`)).status).toBe(404);
});
