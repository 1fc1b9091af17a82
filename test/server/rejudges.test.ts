import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { restartSite } from './restart.js';
import { doubling, LEAKING, RIGHT, runSql, SECRET, startSite, tableOf, withoutTags } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

const resultsIn = ({ data }) =>
  runSql(data, 'SELECT verdict, problem_version FROM submissions ORDER BY id').map((row) =>
    Object.values(row).join(' '),
  );

const startPreview = async (boss, contest) =>
  (await boss.post('/organiser/problems/double/rejudges', { contest })).headers.get('location');

const waitUntilJudged = (boss, path, count) =>
  expect.poll(async () => withoutTags(await boss.text(path)), { timeout: 100_000 }).toContain(`${count} of ${count}`);

/** Two submissions in the main contest and one in another. Then an answer changes, so that right and wrong swap. */
const siteWithChangedAnswer = async (context) => {
  const folder = doubling();
  const site = await startSite(context, { problems: [folder] });
  await site.boss.signIn();
  await site.boss.api('/contests', { id: 'other', problems: ['double'] });
  await site.ana.judged(RIGHT, { contest: 'main' });
  await site.ana.judged(LEAKING, { contest: 'main' });
  await site.ana.judged(RIGHT, { contest: 'other' });
  const setAnswer = (text) => writeFileSync(join(folder, 'hidden-case.ans'), text);
  setAnswer(SECRET);
  return { ...site, folder, setAnswer };
};

test("a rejudge outlives a restart, shows what would change, and changes only its contest's results", async (context) => {
  const first = await siteWithChangedAnswer(context);
  const path = await startPreview(first.boss, 'main');
  const site = await restartSite(context, first, { problems: [first.folder] });
  const { ana, boss } = site;
  await waitUntilJudged(boss, path, 2);
  expect(tableOf(await boss.text(path)).slice(1)).toEqual([
    ['#1', 'ana', 'main', expect.stringMatching(/Accepted 100/), expect.stringMatching(/Wrong answer/)],
    ['#2', 'ana', 'main', expect.stringMatching(/Wrong answer/), expect.stringMatching(/Accepted 100/)],
  ]);
  await ana.judged(LEAKING, { contest: 'main' });
  expect(resultsIn(site)).toEqual(['AC 1', 'WA 1', 'AC 1', 'AC 2']);
  expect((await boss.post('/organiser/problems/double/rejudges', { contest: '*' })).status).toBe(409);

  const replies = await Promise.all([boss.post(`${path}/apply`), boss.post(`${path}/apply`)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([303, 404]);
  expect(resultsIn(site)).toEqual(['WA 2', 'AC 2', 'AC 1', 'AC 2']);
  expect((await ana.resultOf(1)).verdict).toBe('WA');
  expect(runSql(site.data, 'SELECT judgements, score, group_scores FROM submissions WHERE id = 2')).toEqual([
    { judgements: 2, score: 100, group_scores: '[]' },
  ]);
});

test('a JE can be tried again and replaces no result, and an outdated rejudge can only be discarded', async (context) => {
  const site = await siteWithChangedAnswer(context);
  const { boss, data } = site;
  runSql(data, "UPDATE contents SET source = '!' || source WHERE submission_id IN (1, 2) RETURNING 1");
  const path = await startPreview(boss, '*');
  await waitUntilJudged(boss, path, 3);
  expect(await boss.text(path)).toContain('The judge failed on 2 submissions');

  runSql(data, 'UPDATE contents SET source = substr(source, 2) WHERE submission_id = 2 RETURNING 1');
  await boss.post(`${path}/retry`);
  await waitUntilJudged(boss, path, 3);
  await boss.post(`${path}/apply`);
  expect(resultsIn(site)).toEqual(['AC 1', 'AC 2', 'WA 2']);

  const outdated = await startPreview(boss, 'other');
  site.setAnswer('0\n');
  await boss.post('/organiser/submissions/3/rejudge');
  await boss.resultOf(3);
  expect(await boss.text(outdated)).toContain('Version 2 is no longer in use');
  expect((await boss.post(`${outdated}/apply`)).status).toBe(409);
  await boss.post(`${outdated}/discard`);
  expect((await boss.get(outdated)).status).toBe(404);
  expect(resultsIn(site)).toEqual(['AC 1', 'AC 2', 'WA 3']);
});
