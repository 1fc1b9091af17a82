import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge, loadProblem } from '../../src/index.js';
import { folderWith } from '../helpers/files.js';
import { MAIN, polygon, source, printing as sourcePrinting } from '../helpers/polygon.js';
import { doubling, printing } from '../helpers/problems.js';

const PROBLEMS = {
  'an Assize problem': () =>
    loadProblem(doubling('groups: [{ name: a, points: 40, where: n < 2 }, { name: b, points: 60 }]')),
  'a plain folder': () => loadProblem(folderWith({ '1.in': '1\r\n', '1.ans': '2\r\n', '2.in': '3', '2.ans': '6' })),
  'a Kattis package': () =>
    loadProblem(
      folderWith({
        'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring\nlimits: { time_limit: 1 }',
        'data/secret/1.in': '1\n',
        'data/secret/1.ans': '2\n',
        'data/secret/2.in': '3\n',
        'data/secret/2.ans': '6\n',
      }),
    ),
  'a Polygon package': () =>
    polygon(
      {
        tests: '<test method="manual"/><test cmd="gen"/>',
        files: `<executables><executable>${source('gen.c')}</executable></executables>`,
        assets: MAIN,
      },
      { 'tests/01': '1\n', 'gen.c': sourcePrinting('3'), 'main.c': sourcePrinting('2 * n') },
    ),
};

const summaryOf = ({ verdict, score, problemHash, tests }) => [
  verdict,
  score,
  problemHash,
  tests.map((one) => one.verdict),
];

test.for(Object.keys(PROBLEMS))('%s is plain JSON, and judges the same after being stored', async (name) => {
  const problem = await PROBLEMS[name]();
  const copy = JSON.parse(JSON.stringify(problem));
  expect(copy).toEqual(problem);
  const rightOnlyForOne = printing('n + 1');
  const result = await judge(problem, rightOnlyForOne);
  expect(result.verdict).toBe('WA');
  expect(summaryOf(await judge(copy, rightOnlyForOne))).toEqual(summaryOf(result));
});

test("loading runs none of a problem's code", async () => {
  const marker = join(folderWith(), 'ran');
  const reference = `import { writeFileSync } from 'node:fs';
    writeFileSync(${JSON.stringify(marker)}, '');
    export default ({ n }) => 2 * n;`;
  const problem = await loadProblem(doubling('', { 'reference.ts': reference }));
  expect(existsSync(marker)).toBe(false);
  await judge(problem, printing('2 * n'));
  expect(existsSync(marker)).toBe(true);
});

test("a result's hash follows the tests and the limits, and not the problem's path", async () => {
  const folderOf = () => join(folderWith({ 'double/1.in': '1\n', 'double/1.ans': '2\n' }), 'double');
  const hashOf = async (folder, options = {}) =>
    (await judge(await loadProblem(folder, options), printing('2'))).problemHash;
  const folder = folderOf();
  const first = await hashOf(folder);
  expect(await hashOf(folderOf())).toBe(first);
  expect(await hashOf(folder, { timeLimitMs: 999 })).not.toBe(first);
  expect(await hashOf(folder, { checker: 'exact' })).not.toBe(first);
  writeFileSync(join(folder, '1.ans'), '3\n');
  expect(await hashOf(folder)).not.toBe(first);
});

test('a test that is added to tests/ after loading is judged', async () => {
  const folder = doubling('derivedTests: false', { 'tests/one.in': '1\n' });
  const problem = await loadProblem(folder);
  expect((await judge(problem, printing('2'))).verdict).toBe('AC');
  writeFileSync(join(folder, 'tests/two.in'), '2\n');
  expect((await judge(problem, printing('2'))).verdict).toBe('WA');
});
