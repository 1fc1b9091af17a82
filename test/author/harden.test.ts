import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { harden, judge, loadProblem } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

beforeEach((context) => needs(context, 'gcc'));

/** Prints the sum of the numbers that are at least k. */
const solution = ({ type = 'long long', test = 'x >= k' } = {}) => `#include <stdio.h>
int main(void) {
  int n, k, x;
  ${type} sum = 0;
  scanf("%d %d", &n, &k);
  for (int i = 0; i < n; i++) {
    scanf("%d", &x);
    if (${test}) sum += x;
  }
  printf("%lld\\n", (long long)sum);
}
`;

/** A problem whose only test is its sample. */
const weakProblem = (more = {}) =>
  folderWith({
    'problem.yaml': 'format: 1\nderivedTests: false\nreference: reference.ts\ninput: "n:1..50 k:0..1e9; a[n]:0..1e9"\n',
    'reference.ts': 'export default ({ k, a }) => a.reduce((sum, x) => (x >= k ? sum + x : sum), 0);',
    'samples/1.in': '3 2\n1 3 4\n',
    'samples/1.ans': '7\n',
    'solutions/accepted/sum.c': solution(),
    'solutions/wrong-answer/narrow.c': solution({ type: 'int' }),
    'solutions/wrong-answer/strict.c': solution({ test: 'x > k' }),
    ...more,
  });

test('from the samples alone it catches the wrong examples and mutants, and a second run adds nothing', async () => {
  const problem = weakProblem({ 'tests/catches-narrow.desc': 'mine', 'tests/catches-strict.desc': 'mine' });
  const first = await harden(problem, { timeMs: 600_000 });
  expect(first.caughtAfter).toBeGreaterThan(first.caughtBefore + 2);
  expect(first.added.length).toBeLessThan(first.caughtAfter - first.caughtBefore);
  expect(first.suspects.find(({ change }) => change?.after.includes('x > k')).status).toBe('caught-now');
  for (const name of ['wrong-answer/narrow.c', 'wrong-answer/strict.c']) {
    expect((await judge(problem, join(problem, 'solutions', name))).verdict).toBe('WA');
    const { test: testName } = first.suspects.find((suspect) => suspect.name === name);
    expect(readFileSync(join(problem, 'tests', `${testName}.desc`), 'utf8')).toContain(`WA ${name}`);
  }
  expect((await judge(problem, join(problem, 'solutions/accepted/sum.c'))).verdict).toBe('AC');
  for (const name of ['narrow', 'strict']) {
    expect(readFileSync(join(problem, `tests/catches-${name}.desc`), 'utf8')).toBe('mine');
  }

  const files = readdirSync(join(problem, 'tests'));
  expect(await harden(problem, { timeMs: 600_000 })).toMatchObject({ added: [], caughtBefore: first.caughtAfter });
  expect(readdirSync(join(problem, 'tests'))).toEqual(files);
});

test('a dry run writes nothing, and a right source is never called equivalent', async () => {
  const problem = weakProblem();
  const { stdout, exitCode } = await assize([
    'harden',
    problem,
    fileWith('right.c', solution()),
    '--dry-run',
    '--skip-mutants',
  ]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /right\.c {2}no difference found[\s\S]*Would add[\s\S]*Caught before +0 of 3[\s\S]*Caught after +2 of 3/,
  );
  expect(existsSync(join(problem, 'tests'))).toBe(false);
});

test('tests in --out count on the next run', async () => {
  const problem = weakProblem();
  const out = join(folderWith(), 'new tests');
  expect((await harden(problem, { out, mutants: false })).added).not.toEqual([]);
  expect((await harden(problem, { out, mutants: false })).added).toEqual([]);
  expect(existsSync(join(problem, 'tests'))).toBe(false);
});

test.for([false, true])('a problem with no folder for new tests needs --out (dry run: %s)', async (dryRun) => {
  const problem = { ...(await loadProblem(weakProblem())), testsFolder: undefined };
  await expect(harden(problem, { dryRun })).rejects.toMatchObject({
    fault: 'usage',
    message: expect.stringContaining('Name a folder for them with --out'),
  });
});

test('an accepted solution that fails is not mutated, and a source that does not compile is refused', async () => {
  const problem = weakProblem({ 'solutions/accepted/sum.c': solution({ test: 'x < k' }) });
  const { warnings, suspects } = await harden(problem, { dryRun: true });
  expect(warnings).toEqual([expect.stringContaining('accepted/sum.c is left out')]);
  expect(suspects.filter(({ change }) => change)).toEqual([]);
  await expect(harden(problem, { sources: [fileWith('broken.c', 'oops')] })).rejects.toThrow(
    /broken\.c cannot be tried/,
  );
});

test('when time runs out it lists the programs that were not tried', async () => {
  const { suspects, warnings } = await harden(weakProblem(), { timeMs: 1, dryRun: true });
  expect(suspects.map(({ status }) => status)).toEqual(['not-reached', 'not-reached']);
  expect(warnings).toEqual([expect.stringContaining('--for')]);
});
