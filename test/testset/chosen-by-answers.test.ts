import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { generated } from '../helpers/problems.js';

const testsOf = async (input, reference) => {
  const problem = folderWith({
    'problem.yaml': `format: 1\ninput: "${input}"\nreference: reference.ts\n`,
    'reference.ts': reference,
  });
  return (await generated(problem)).tests.map(({ name, input, answer }) => ({
    family: name.replace(/^.*?\d+-/, ''),
    numbers: readFileSync(input, 'utf8').trim().split(/\s+/).map(Number),
    answer: readFileSync(answer, 'utf8').trim(),
  }));
};

test('a parameter is put where the answer changes', async () => {
  const reference = 'export default ({ k, a }) => (k > 7 * a[0] + 123_456 ? "yes" : "no");';
  const tests = await testsOf('n:1..9 k:0..1e6; a[n]:1..1e5', reference);
  const gaps = tests.flatMap(({ family, numbers: [, k, first] }) =>
    family === 'answer-boundary' ? k - (7 * first + 123_456) : [],
  );
  expect(gaps.filter((gap) => gap === 0 || gap === 1).length).toBeGreaterThanOrEqual(2);
});

test('an answer that most inputs have is made rarer, in the same way for the same seed', async () => {
  const input = 'n:1..30; a[n]:1..1e9; b[n]:1..1e9';
  const reference = 'export default ({ a, b }) => ((a[0] + 3 * b.at(-1)) % 7 === 0 ? a[0] : "impossible");';
  const tests = await testsOf(input, reference);
  const answers = tests.filter(({ family }) => family === 'combined').map(({ answer }) => answer);
  expect(answers.filter((answer) => answer !== 'impossible').length / answers.length).toBeGreaterThan(0.3);
  expect(await testsOf(input, `${reference}\n// Not from the cache.`)).toEqual(tests);
});

test('a few single numbers get tests on both sides of a rare answer', async () => {
  const reference =
    'export default ({ x, y, s, t }) => (Math.abs(x - y) < 9 && s > 2 * t && t > Math.abs(x) ? "yes" : "no");';
  const tests = await testsOf('x:-1e8..1e8 y:-1e8..1e8 s:1..1e8 t:1..1e8', reference);
  expect(tests.filter(({ answer }) => answer === 'yes').length).toBeGreaterThan(15);
  const onBoundary = tests.filter(
    ({ family, numbers: [x, y, s, t] }) =>
      family === 'answer-boundary' &&
      [Math.abs(x - y) - 8, 2 * t + 1 - s, Math.abs(x) + 1 - t].some((gap) => Math.abs(gap) <= 1),
  );
  expect(onBoundary.length).toBeGreaterThan(3);
});
