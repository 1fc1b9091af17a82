import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { harden, judge, loadProblem, stress } from 'assize';
import { execaSync } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

beforeEach((context) => needs(context, 'gcc', 'python3'));

const reading = (body) => `#include <stdio.h>\nint main() { int n; scanf("%d", &n); ${body}; }\n`;

/** Doubles a number. Its validator takes only even ones. */
const PACKAGE = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Double\nlimits: { time_limit: 1 }\n',
  'data/secret/1.in': '2\n',
  'data/secret/1.ans': '4\n',
  'input_validators/even.c': reading('return n % 2 == 0 ? 42 : 43'),
  'submissions/accepted/double.c': reading('printf("%d\\n", 2 * n)'),
};
const WRONG_FROM_5 = reading('printf("%d\\n", n < 5 ? 2 * n : 0)');

const zipOf = (files, name) => {
  const zip = join(folderWith(), name);
  execaSync('python3', ['-m', 'zipfile', '-c', zip, ...new Set(Object.keys(files).map((path) => path.split('/')[0]))], {
    cwd: folderWith(files),
  });
  return zip;
};

const under = (folder) =>
  Object.fromEntries(Object.entries(PACKAGE).map(([path, text]) => [`${folder}/${path}`, text]));

test.for([
  ['at its top', PACKAGE, 'Задача 1'],
  ['in a folder', under('double'), 'double'],
])('a zip with the package %s is judged', async ([, files, problem]) => {
  const result = await judge(zipOf(files, 'Задача 1.ZIP'), fileWith('a.c', PACKAGE['submissions/accepted/double.c']));
  expect(result).toMatchObject({ problem, verdict: 'AC' });
});

test('errors in a zip name the zip, and tests are not added to one', async () => {
  const { 'data/secret/1.ans': _, ...broken } = PACKAGE;
  await expect(loadProblem(zipOf(broken, 'a.zip'))).rejects.toThrow(/a\.zip\/data\/secret\/1\./);
  await expect(harden(zipOf(PACKAGE, 'a.zip'), { input: 'n:1..9' })).rejects.toThrow(/--out/);
});

test('a link that leaves the package is refused', async () => {
  const folder = folderWith(PACKAGE);
  mkdirSync(join(folder, 'data/sample'));
  symlinkSync(fileWith('private.txt', '2\n'), join(folder, 'data/sample/1.in'));
  await expect(loadProblem(folder)).rejects.toThrow(/data\/sample\/1\.in is a link that leaves the package/);
});

test('a folder of packages is not taken for a folder of tests', async () => {
  await expect(loadProblem(folderWith({ ...under('a'), ...under('b') }))).rejects.toThrow(
    /is not a problem, but holds some/,
  );
});

test("stress and harden work on a package, within its own validator's rules", async () => {
  const folder = folderWith(PACKAGE);
  const source = fileWith('wrong.c', WRONG_FROM_5);
  const { counterexample } = await stress(folder, source, { input: 'n:1..100', trials: 1000, shrinkMs: 3_600_000 });
  expect(counterexample).toMatchObject({ input: '6\n', expected: '12\n' });
  const inferred = await stress(
    folderWith({ ...PACKAGE, 'data/secret/2.in': '100\n', 'data/secret/2.ans': '200\n' }),
    source,
    {
      trials: 1000,
      shrinkMs: 3_600_000,
    },
  );
  expect(inferred.counterexample).toMatchObject({ input: '6\n' });
  // harden shrinks for a fixed time, so its range has only one valid input that fails.
  const { added } = await harden(folder, { input: 'n:1..7', sources: [source], mutants: false });
  expect([added[0].input, readFileSync(added[0].input, 'utf8')]).toEqual([
    join(folder, 'data/secret/catches-wrong.in'),
    '6\n',
  ]);
  expect((await judge(folder, source)).verdict).toBe('WA');
});
