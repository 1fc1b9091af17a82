import { afterAll, beforeEach, expect, test } from 'vitest';
import { Judge } from '../../src/executor/session.js';
import { loadProblem } from '../../src/formats/load.js';
import { findSmallestInput, offersSmallestInput, publicProblemOf } from '../../src/search/smallest-input.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const session = await Judge.open({ jobs: 1 });
afterAll(() => session.close());
beforeEach((context) => needs(context, 'gcc'));

const SECRET = '3\n918273 645546 372819\n';

/** Prints the sum of a list, and one more if `isWrong` holds. */
const summing = (isWrong = '0') => `#include <stdio.h>
int main() { long n, x, sum = 0; scanf("%ld", &n); for (int i = 0; i < n; i++) scanf("%ld", &x), sum += x;
printf("%ld\\n", sum + (${isWrong})); }`;

const ONLY_ON_SECRET = 'sum == 1936638';

const VALIDATOR = `#include <stdio.h>
int main() { long n, x; if (scanf("%ld", &n) != 1 || n < 2 || n > 9) return 43;
while (n--) if (scanf("%ld", &x) != 1 || x < 1 || x > 999999) return 43;
return scanf(" %*c%ln", &x) == EOF ? 42 : 43; }`;

const STORED_TESTS = {
  'problem.yaml': 'problem_format_version: 2023-07-draft\nname: Sum\nlimits: { time_limit: 1 }\n',
  'data/sample/1.in': '2\n1 2\n',
  'data/sample/1.ans': '3\n',
  'data/secret/1.in': SECRET,
  'data/secret/1.ans': '1936638\n',
  'submissions/accepted/sum.c': summing(),
};

const prepare = async (files) => session.prepare(await loadProblem(folderWith(files)));

const search = (problem, isWrong, budget = {}) =>
  findSmallestInput(
    session,
    structuredClone(publicProblemOf(problem, 'c')),
    { language: 'c', files: [{ name: 'a.c', content: Buffer.from(summing(isWrong)) }] },
    { seed: 'other', trials: 50, ...budget },
  );

test('a package gives a valid input that comes from its samples, and never from a secret test', async () => {
  const problem = await prepare({ ...STORED_TESTS, 'input_validators/check.c': VALIDATOR });
  expect(offersSmallestInput(problem)).toBe(true);
  expect(await search(problem, 'sum > 5')).toMatchObject({
    type: 'found',
    input: expect.stringMatching(/^2\n(1 5|2 4|3 3|4 2|5 1)\n$/),
    verdict: 'WA',
  });
  expect(await search(problem, ONLY_ON_SECRET)).toMatchObject({ type: 'none' });
});

test('no input is given where nothing says that it is valid', async () => {
  expect(offersSmallestInput(await prepare(STORED_TESTS))).toBe(false);
  const lenient = await prepare({ ...STORED_TESTS, 'input_validators/check.c': 'int main() { return 42; }' });
  expect(await search(lenient, '1', { shrinkMs: 0 })).toEqual({ type: 'unchecked' });
});

test("a problem's stored tests and generator are left out, and a large input is not shown", async () => {
  const problem = await prepare({
    'problem.yaml': `format: 1\ninput: |\n  n:1..1500\n  a[n]:1..999999\nreference: sum.c\ngenerator: generator.c\nderivedTests: false\n`,
    'sum.c': summing(),
    'generator.c': `#include <stdio.h>\nint main() { fputs(${JSON.stringify(SECRET)}, stdout); }`,
    'tests/1.in': SECRET,
  });
  expect(await search(problem, ONLY_ON_SECRET)).toMatchObject({ type: 'none' });
  expect(await search(problem, 'n == 1500', { shrinkMs: 100 })).toEqual({
    type: 'too-large',
    verdict: 'WA',
    bytes: expect.any(Number),
    hints: [],
  });
});
