import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judge } from '../../src/index.js';
import { fileWith } from '../helpers/files.js';
import { doubling, printing } from '../helpers/problems.js';

const withGroups = (groups, yaml = '', files = {}) =>
  doubling(`derivedTests: false\ngroups: ${JSON.stringify(groups)}\n${yaml}`, {
    ...{ 'tests/1.in': '1\n', 'tests/2.in': '2\n', 'tests/3.in': '3\n' },
    ...files,
  });

const wrongOn = (n) => printing(`2 * n + (n == ${n})`);
const outline = ({ score, tests }) => [score, ...tests.map(({ verdict }) => verdict)].join(' ');

const low = { name: 'low', points: 30, where: 'n <= 2' };
const high = { name: 'high', points: 70, where: 'n >= 2' };

test.for([
  ['a later group fails alone', [low, { ...high, needs: ['low'] }], 3, '30 AC AC WA'],
  ['a needed group fails', [low, { ...high, needs: ['low'] }], 1, '0 WA SKIPPED SKIPPED'],
  ['a shared test fails both groups', [low, high], 2, '0 AC WA SKIPPED'],
  ['a shared test counts after its first group failed', [low, high], 1, '70 WA AC AC'],
  ['tests share the points', [{ name: 'a', points: 100, scoring: 'each' }], 1, '66.6667 WA AC AC'],
])('%s, whatever the jobs', async ([, groups, n, expected]) => {
  const problem = withGroups(groups);
  for (const jobs of [1, 4]) {
    expect(outline(await judge(problem, wrongOn(n), { jobs }))).toBe(expected);
  }
  const all = await judge(problem, wrongOn(n), { all: true });
  expect(outline(all)).toBe(expected.replaceAll('SKIPPED', 'AC'));
});

test('a shared test runs once', async () => {
  const log = fileWith('checked.txt', '');
  const checker = `import { appendFileSync } from 'node:fs';
  export default ({ input, output }) => {
    const value = output.integer('x');
    appendFileSync(${JSON.stringify(log)}, String(input.n));
    if (value !== 2 * input.n) output.reject('No.');
  };`;
  const result = await judge(withGroups([low, high], 'checker: c.ts', { 'c.ts': checker }), wrongOn(1));
  expect(result.groups.map(({ score }) => score)).toEqual([0, 70]);
  expect(readFileSync(log, 'utf8').match(/2/g)).toEqual(['2']);
});

test('the first failure in test order decides, though a later one ends sooner', async () => {
  const text = '#include <stdio.h>\n#include <unistd.h>\nint main() { if (getchar() != 49) return 1; usleep(200000); }';
  expect(outline(await judge(withGroups([low, high]), fileWith('a.c', text), { jobs: 4 }))).toBe('0 WA RTE SKIPPED');
});

test('a source that does not compile runs no test', async () => {
  const result = await judge(withGroups([low, high]), printing('+'));
  expect([result.verdict, outline(result)]).toEqual(['CE', '0 SKIPPED SKIPPED SKIPPED']);
});

test('an abort stops the programs that are running', async () => {
  const text = '#include <stdio.h>\n#include <unistd.h>\nint main() { if (getchar() != 49) sleep(999); puts("2"); }';
  const controller = new AbortController();
  const onProgress = ({ type }) => type === 'test' && setTimeout(() => controller.abort(new Error('enough')), 50);
  const problem = withGroups([low, high], 'limits: { time: 10min }');
  await expect(judge(problem, fileWith('a.c', text), { signal: controller.signal, onProgress })).rejects.toThrow(
    'enough',
  );
});
