import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadProblem, stress } from '../../src/index.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { doubling, generated } from '../helpers/problems.js';

const problemWith = (input, lines, files) =>
  folderWith({ 'problem.yaml': `format: 1\ninput: "${input}"\nreference: reference.ts\n${lines}`, ...files });

const numbersIn = (path) => readFileSync(path, 'utf8').trim().split(/\s+/).map(Number);

const THROWS_ON_2 = {
  'reference.ts': 'export default ({ n }) => { if (n === 2) throw new Error("none"); return n; };',
};
const REJECTS_4 = {
  'checker.ts': 'export default ({ output }) => { if (output.integer("x") === 4) output.reject("four"); };',
};

test('a failing reference is an error that names `solvable`, and so is one that only the search for a boundary meets', async () => {
  await expect(generated(doubling('', THROWS_ON_2))).rejects.toThrow(
    /none\nThis was on the test.*\n2\n.*solvable: true/,
  );
  const reference = 'export default ({ k }) => { if (k === 123_456) throw new Error("none"); return +(k > 123_456); };';
  await expect(generated(problemWith('k:0..1e6', '', { 'reference.ts': reference }))).rejects.toThrow(
    /"answer-boundary":\n123456\n/,
  );
});

test('generate warns of an answer that the checker rejects', async () => {
  const { warnings } = await generated(doubling('checker: checker.ts', REJECTS_4));
  expect(warnings).toEqual([expect.stringMatching(/does not accept the answer to all\/.*solvable: true/)]);
});

test.each([
  ['solvable: true', THROWS_ON_2],
  ['solvable: true\nchecker: checker.ts', REJECTS_4],
  ['solvable: { not: 4 }', {}],
])('with %j, only inputs that the reference solves are tests', async (yaml, files) => {
  const { tests } = await generated(doubling(yaml, files));
  expect(tests.flatMap(({ input }) => numbersIn(input)).sort()).toEqual([1, 3]);
});

test('a stored test on which the reference does not end is an error under `solvable`', async () => {
  const files = { 'reference.ts': 'export default () => { for (;;); };', 'tests/2.in': '2\n' };
  const problem = doubling('solvable: true\nlimits: { time: 100ms }\nderivedTests: false', files);
  await expect(generated(problem)).rejects.toThrow(/2.in is not valid input: `solvable` is not met/);
});

test('`solvable` is refused in another form', async () => {
  await expect(loadProblem(doubling('solvable: always'))).rejects.toThrow(/solvable.*\{ not: impossible \}/);
});

const ALL_EVEN = {
  'reference.ts': 'export default ({ a }) => (a.every((x) => x % 2 === 0) ? a.length : "Impossible");',
};

test('a guarantee that random data seldom meets holds in tests of full size', async () => {
  const problem = problemWith('n:1..100; a[n]:1..1e9', 'solvable: { not: impossible }', ALL_EVEN);
  const { tests, warnings } = await generated(problem);
  const inputs = tests.map(({ input }) => numbersIn(input).slice(1));
  expect(inputs.flat().filter((x) => x % 2 === 1)).toEqual([]);
  expect(inputs.filter((a) => a.length > 80 && new Set(a).size > 1).length).toBeGreaterThan(3);
  expect(warnings).toEqual([]);
});

test('a search keeps to that guarantee, also while it shrinks', async (context) => {
  needs(context, 'gcc');
  const problem = problemWith('n:1..100; a[n]:1..1e9', 'solvable: { not: impossible }', ALL_EVEN);
  const wrong = fileWith('a.c', '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n % 3); }');
  const { counterexample } = await stress(problem, wrong, { trials: 60 });
  expect(counterexample.input).toBe('3\n2 2 2\n');
});

test('a reference that the user gives does not decide what is `solvable`', async (context) => {
  needs(context, 'gcc');
  const problem = problemWith('n:1..100; a[n]:1..1e9', 'solvable: { not: impossible }', ALL_EVEN);
  const wrong = fileWith('a.c', '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n % 3); }');
  const reference = fileWith('assumes-a-solution.ts', 'export default ({ n }) => n;');
  const { counterexample } = await stress(problem, wrong, { trials: 60, reference });
  expect(counterexample.input).toBe('3\n2 2 2\n');
});

test('under a validator module that wants a union of cliques, some tests have many of them', async () => {
  const validator = `export default ({ n, from, to }) => {
    const around = Array.from({ length: n + 1 }, (_, v) => [v]);
    from.forEach((u, i) => around[u].push(to[i]) && around[to[i]].push(u));
    const keys = around.map((list) => list.sort().join());
    return from.every((u, i) => keys[u] === keys[to[i]]) ? undefined : 'not transitive';
  };`;
  const files = { 'reference.ts': 'export default ({ m }) => m;', 'validator.ts': validator };
  const { tests } = await generated(problemWith('n:1..70 m:0..80; graph(n, m)', 'validator: validator.ts', files));
  const counts = tests.map(({ input }) => numbersIn(input));
  expect(counts.filter(([n, m]) => n >= 40 && m >= n).length).toBeGreaterThan(1);
});

test('the setter is told when the rules leave no large test', async () => {
  const files = { ...ALL_EVEN, 'validator.ts': 'export default ({ n }) => (n > 9 ? "long" : undefined);' };
  const { warnings } = await generated(problemWith('n:1..100; a[n]:1..9', 'validator: validator.ts', files));
  expect(warnings).toEqual([
    expect.stringMatching(/has 0 large tests, since few large derived inputs pass the validator/),
  ]);
});

test('where no drawn input is valid, tests are near copies of a sample', async () => {
  const files = {
    'reference.ts': 'export default ({ a }) => (a.every((x) => x % 1_000_003 === 777) ? a[0] : "no");',
    'samples/1.in': '777 1000780 2000783\n',
    'samples/1.ans': '777\n',
  };
  const { tests } = await generated(problemWith('a[3]:1..1e9', 'solvable: { not: "no" }', files));
  expect(tests.map(({ input }) => numbersIn(input))).toContainEqual([1_000_780, 1_000_780, 2_000_783]);
});
