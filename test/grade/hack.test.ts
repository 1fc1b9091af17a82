import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade, readResults, renderReport } from 'assize';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { closeBrowser, openHtml } from '../helpers/browser.js';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

afterAll(closeBrowser);

beforeEach((context) => needs(context, 'gcc'));

const program = (body) =>
  `#include <stdio.h>\n#include <time.h>\nint main() { int n; scanf("%d", &n); ${body}; printf("%d", 2 * n); }\n`;
const RIGHT = program('');
const WRONG = program('if (n >= 7391) n = 0');

const YAML = `format: 1
input: 'n:1..100000'
reference: reference.ts
derivedTests: false
limits: { time: 200ms }
groups:
  - { name: small, points: 30, where: n <= 9 }
  - { name: full, points: 70 }
`;

const weakProblem = (files = {}) => {
  const all = {
    'problem.yaml': YAML,
    'reference.ts': 'export default ({ n }) => String(2 * n);',
    'tests/1.in': '1\n',
    'tests/2.in': '20\n',
    ...files,
  };
  return join(folderWith(Object.fromEntries(Object.entries(all).map(([k, v]) => [`double/${k}`, v]))), 'double');
};

const run = async (folder, options) => {
  const events = [];
  const onProgress = (event) => events.push(event);
  const results = await grade(folder, { out: folderWith(), hack: true, hackTrials: 80, onProgress, ...options });
  const endings = events.filter(({ type }) => type === 'hacked' || type === 'judged');
  return { results, hacked: events.filter(({ type }) => type === 'hacked'), fresh: endings.filter((e) => !e.reused) };
};

const scores = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ contestant, verdict, score }) => [contestant, `${score} ${verdict}`]));

test('a wrong submission that passes weak tests is caught, its hack is kept out of feedback, and the search is not repeated', async (context) => {
  const problem = weakProblem();
  const out = folderWith();
  const problemFiles = readdirSync(problem, { recursive: true });
  const folder = folderWith({
    'ana.c': RIGHT,
    'bobby.c': WRONG,
    'cy.c': program('if (n > 7000) n = 1'),
    'di.c': WRONG,
  });
  const options = { problems: [problem], out };
  const { results, hacked } = await run(folder, options);

  expect(scores(results)).toEqual({ ana: '100 AC', bobby: '30 WA', cy: '30 WA', di: '30 WA' });
  expect(hacked.map(({ outcome }) => outcome)).toEqual(['survived', 'found', 'caught']);
  expect(results.hacking.hacks).toMatchObject([{ name: 'hack-1', groups: ['full'], foundIn: { contestant: 'bobby' } }]);
  expect(results.hacking.changes).toMatchObject(
    ['bobby', 'cy', 'di'].map((contestant) => ({ contestant, before: { verdict: 'AC', score: 100 }, hack: 'hack-1' })),
  );
  expect(readFileSync(join(out, 'hacks/double/hack-1.in'), 'utf8')).toBe('7391\n');
  expect(readdirSync(problem, { recursive: true })).toEqual(problemFiles);
  expect(readResults(out)).toEqual(results);

  for (const format of ['feedback', 'gradescope']) {
    const [{ content }] = await renderReport(results, format, 'cy');
    expect(content).toContain('on test 3, which is secret');
    expect(content).not.toMatch(/7391|14782|bobby|hack-1/);
  }
  const [markdown] = await renderReport(results, 'markdown');
  expect(markdown.content).toMatch(/\| cy \|.*100 AC \| 30 WA \| hack-1 \|/);
  expect(markdown.content).toContain('```\n7391\n```');

  const { page, errors } = await openHtml(context, (await renderReport(results, 'html'))[0].content);
  await page.locator('#hacks tr', { hasText: 'cy.c' }).getByRole('link', { name: 'hack-1' }).click();
  expect(await page.locator(':target figure', { hasText: 'Input' }).locator('pre').innerText()).toContain('7391');
  expect(errors).toEqual([]);

  const second = await run(folder, options);
  expect(second.fresh).toEqual([]);
  expect(second.results).toEqual(results);
  const { stdout } = await assize(['grade', folder, '-p', problem, '-o', out, '--hack', '--hack-trials', '80']);
  expect(stdout).toMatch(/cy +double +100 AC → 30 WA +hack-1.*1 │ 7391/s);

  // A narrower input makes the saved search, and its hack, out of date.
  writeFileSync(join(problem, 'problem.yaml'), YAML.replace('100000', '25'));
  expect((await run(folder, options)).results.hacking).toEqual({ tried: 3, hacks: [], changes: [] });
  expect(readdirSync(join(out, 'hacks/double'))).toEqual([]);
});

test('an interrupted run keeps its finished searches', async () => {
  const folder = folderWith({ 'ana.c': WRONG, 'bob.c': RIGHT });
  const options = { problems: [weakProblem()], out: folderWith() };
  const stop = new AbortController();
  const onProgress = ({ type, done }) => type === 'hacking' && done === 1 && stop.abort();
  await expect(run(folder, { ...options, onProgress, signal: stop.signal })).rejects.toThrow();
  expect((await run(folder, options)).hacked).toMatchObject([
    { outcome: 'found', reused: true },
    { outcome: 'survived', reused: false },
  ]);
});

test('a slow run makes a hack only if it is well past the limit', async () => {
  const problems = [weakProblem({ 'problem.yaml': YAML.replace('100000', '20') })];
  const spin = (seconds) => program(`while (n == 2 && clock() < ${seconds} * CLOCKS_PER_SEC)`);
  const graded = async (source) => (await run(folderWith({ 'ana.c': source }), { problems })).results;
  expect(scores(await graded(spin(0.25)))).toEqual({ ana: '100 AC' });
  expect(scores(await graded(spin(9)))).toEqual({ ana: '0 TLE' });
});

test('a problem that cannot be searched is graded without hacks, with a warning', async () => {
  const plain = join(folderWith({ 'double/1.in': '1\n', 'double/1.ans': '2\n' }), 'double');
  const fragile = weakProblem({
    'reference.ts': 'export default ({ n }) => { if (n > 20) throw new Error("too big"); return String(2 * n); };',
  });
  for (const [problem, warning] of [
    [plain, /double was graded without hacks.*needs a right solution/],
    [fragile, /failed on 1 accepted submission.*too big/s],
  ]) {
    const out = folderWith();
    const { results } = await run(folderWith({ 'ana.c': WRONG }), { problems: [problem], out });
    expect(scores(results)).toEqual({ ana: '100 AC' });
    expect(results.warnings).toContainEqual(expect.stringMatching(warning));
    expect(existsSync(join(out, 'hacks'))).toBe(false);
  }
});

test('hackTrials is refused below 1, or without hack', async () => {
  await expect(run('.', { problems: [], hackTrials: 0 })).rejects.toThrow('at least 1');
  await expect(run('.', { problems: [], hack: false })).rejects.toThrow('needs --hack');
});
