import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate, judge, validate } from '../../src/index.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { doubling, generated, printing } from '../helpers/problems.js';

const contentOf = ({ tests }) =>
  tests.map(({ name, input, answer }) => [name, readFileSync(input, 'utf8'), readFileSync(answer, 'utf8')]);

test('a problem of two files, with a Python reference', async (context) => {
  needs(context, 'python3');
  const yaml = 'format: 1\ninput: n:1..3\nreference: r.py';
  const problem = folderWith({ 'problem.yaml': yaml, 'r.py': 'print(2 * int(input()))' });
  expect(await judge(problem, printing('2 * n'))).toMatchObject({ verdict: 'AC', score: 100 });
  writeFileSync(join(problem, 'r.py'), 'print(6 // (3 - int(input())))');
  await expect(generated(problem)).rejects.toThrow(
    /reference .*r.py exited with code 1.*ZeroDivisionError.*:\n3\nFix/s,
  );
});

test("cached answers are made again when the reference's compile command changes", async (context) => {
  needs(context, 'gcc');
  const source = '#include <stdio.h>\nint main() { printf("%d", ANSWER); }';
  const problem = folderWith({ 'problem.yaml': 'format: 1\ninput: n:1..3\nreference: r.c', 'r.c': source });
  for (const answer of [1, 2]) {
    const config = fileWith(
      'config.yaml',
      `languages: { c: { compile: "{tool} -DANSWER=${answer} -o main {source}" } }`,
    );
    expect(await judge(problem, fileWith('mine.c', source), { config })).toMatchObject({ verdict: 'AC' });
  }
});

test('the tests follow the seed and not the jobs', async () => {
  const make = async (jobs, seed) => {
    const yaml = 'format: 1\ninput: n:1..1e6\nreference: reference.ts';
    // Each reference differs, so that no set comes from the cache.
    const reference = `export default ({ n }) => n + ${jobs} * Number(n < 0);`;
    return contentOf(
      await generated(doubling('', { 'problem.yaml': yaml, 'reference.ts': reference }), { jobs, seed }),
    );
  };
  const first = await make(1, 'a');
  expect(await make(4, 'a')).toEqual(first);
  expect(await make(4, 'b')).not.toEqual(first);
});

test('keeps every stored test, and answers those that have no answer', async () => {
  const files = {
    'samples/a/b.in': '1',
    'samples/a/b.ans': '2\n',
    'samples/a-b.in': '2\r\n',
    'samples/a-b.out': '4\n',
  };
  expect(contentOf(await generated(doubling('derivedTests: false', { ...files, 'tests/x.in': '3\n' })))).toEqual([
    ['sample/a/b', '1\n', '2\n'],
    ['sample/a-b', '2\n', '4\n'],
    ['all/01-x', '3\n', '6\n'],
  ]);
});

test('refuses an invalid stored test, and a group with no test', async () => {
  await expect(generated(doubling('', { 'tests/x.in': '4\n' }))).rejects.toThrow(/x.in is not valid input/);
  await expect(
    generated(doubling('groups: [{ name: a, points: 1, where: "gcd(n, 6) == 6" }, { name: b, points: 1 }]')),
  ).rejects.toThrow(/no test is in the group "a"/);
});

test('replaces a changed file only when forced', async () => {
  const problem = doubling();
  const { directory, tests } = await generated(problem);
  writeFileSync(tests[0].answer, 'mine');
  await expect(generate(problem, directory)).rejects.toThrow(/already holds something else/);
  expect(readFileSync(tests[0].answer, 'utf8')).toBe('mine');
  await generate(problem, directory, { force: true });
  expect(readFileSync(tests[0].answer, 'utf8')).toBe('2\n');
});

test('makes the tests again when the cache has lost one', async () => {
  const problem = doubling('', { 'tests/lost.in': '1\n' });
  rmSync((await judge(problem, printing('0'))).tests[0].failure.answerPath);
  expect((await judge(problem, printing('2 * n'))).verdict).toBe('AC');
});

test('generation can be aborted', async () => {
  const controller = new AbortController();
  const options = { jobs: 1, signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
  await expect(generated(doubling(), { ...options, seed: 'aborted' })).rejects.toThrow('enough');
});

test.for([
  ['1\n', { valid: true, groups: ['all'], notes: [] }],
  ['\ufeff1\r\n', { valid: true, notes: [expect.stringContaining('CRLF')] }],
  ['4\n', { valid: false, line: 1 }],
  ['2\n', { valid: false, line: null, message: 'n must be odd' }],
])('validates %j', async ([input, expected]) => {
  const files = { 'v.ts': 'export default ({ n }) => (n % 2 ? undefined : "n must be odd");' };
  expect(await validate(doubling('validator: v.ts', files), fileWith('1.in', input))).toMatchObject(expected);
});
