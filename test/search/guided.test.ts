import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harden, stress } from '../../src/index.js';
import { withRuntime } from '../../src/languages/runtime.js';
import { openTracer } from '../../src/programs/coverage/open-tracer.js';
import { searchCounterexample } from '../../src/search/counterexample-search.js';
import { openOracle } from '../../src/search/oracle.js';
import { openSubject } from '../../src/search/subject.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const ZERO = 'export default () => 0;';

test('the search for the slowest input adds up causes that chance seldom brings together', async () => {
  const input = 'n:1..80; a[n]:1..1e9; b[n]:1..1e9; c[n]:1..1e9; d[n]:1..1e9';
  const numbersOf = (line) => line.split(' ').map(Number);
  const causes = [
    (a) => new Set(a).size < 4,
    (b) => new Set(b).size > 40 && Math.min(...b) > 8e8,
    (c) => Math.max(...c) < 1e6 && new Set(c).size > 3,
    (d) => d.every((item, index) => index === 0 || item > d[index - 1]),
  ];
  // A count of steps stands in for the time, so that the search is the same on every run.
  const target = {
    async test(solved, { onRun }) {
      const [n, ...arrays] = solved.input.toString().trim().split('\n');
      onRun({ cpuMs: n * 2 ** arrays.filter((line, index) => causes[index](numbersOf(line))).length });
    },
  };
  const { problem } = await openSubject(undefined, { input, reference: fileWith('zero.ts', ZERO) });
  const slowestOf = (slowest) =>
    withRuntime({ jobs: 1 }, async (runtime) => {
      const options = { trials: 400, slowest };
      const { tally } = await searchCounterexample(runtime, await openOracle(runtime, problem), target, options);
      return tally.slowest.cpuMs;
    });
  expect(await slowestOf(true)).toBe(80 * 16);
  expect(await slowestOf(false)).toBeLessThan(80 * 16);
});

test('stress saves the slowest input, or reports one that fails', async (context) => {
  needs(context, 'gcc');
  const source = fileWith(
    'a.c',
    '#include <stdio.h>\nint main() { int n; scanf("%d", &n); while (n > 90); puts("0"); }',
  );
  const options = { reference: fileWith('zero.ts', ZERO), slowest: true, trials: 12, timeLimitMs: 100, shrinkMs: 0 };
  const save = folderWith();
  const { slowest } = await stress(undefined, source, { ...options, input: 'n:1..90; a[n]:1..9', save });
  expect(slowest.saved).toEqual(['stress-1.in', 'stress-1.ans'].map((name) => join(save, name)));
  expect(readFileSync(slowest.saved[0]).length).toBe(slowest.bytes);
  const failed = await stress(undefined, source, { ...options, input: 'n:1..99; a[n]:1..9' });
  expect(failed.counterexample.verdict).toBe('TLE');
  expect(failed.slowest).toBeUndefined();
  const impossible = stress(undefined, source, { ...options, input: 'n:1..9; a[n]:1..9; where sum(a) < n' });
  await expect(impossible).rejects.toThrow(/sum\(a\) < n/);
});

const problemWith = (name, text) =>
  folderWith({
    'problem.yaml': `format: 1\nderivedTests: false\nreference: ${name}\ninput: "n:1..50; a[n]:0..1e9"\n`,
    'samples/1.in': '3\n1 3 4\n',
    'samples/1.ans': 'usual\n',
    [name]: text,
  });

const SPECIAL_SUM = `#include <stdio.h>
int main(void) {
  long long n, x, sum = 0;
  scanf("%lld", &n);
  while (n--) scanf("%lld", &x), sum += x;
  if (sum == 123456789)
    puts("special");
  else
    puts("usual");
}
`;

test('harden adds a test for a branch that chance never takes, and only once', async (context) => {
  needs(context, 'gcc', 'addr2line');
  const problem = problemWith('sum.c', SPECIAL_SUM);
  const options = { coverage: true, mutants: false, timeMs: 6000 };
  const { added } = await harden(problem, options);
  expect(added).toMatchObject([{ name: 'reaches-sum-line-7', catches: [], reaches: ['sum.c:7'] }]);
  expect(readFileSync(added[0].answer, 'utf8')).toBe('special\n');
  const again = await harden(problem, { ...options, timeMs: 1500 });
  expect(again.notes).toEqual([expect.stringContaining('measured on 2 tests')]);
  expect(readdirSync(join(problem, 'tests'))).toHaveLength(3);
});

test.for([
  ['even.py', 'python3', 'n = int(input())\n\nif n % 2 == 0:\n    print("even")\n    exit()\nprint("odd")\n', [4, 5]],
  [
    'even.ts',
    'node',
    'type A = 1;\nexport default ({ n }) => {\n  if (n % 2 === 0) {\n    return 0;\n  }\n  return 1;\n};',
    [4],
  ],
  [
    'even.cpp',
    'g++',
    '#include <algorithm>\n#include <cstdio>\nint main() {\n  int n; scanf("%d", &n);\n  if (n % 2 == 0)\n    n = std::max(n, 3);\n  freopen("out.txt", "w", stdout); }',
    [6],
  ],
])('the branches of %s have the lines of its own source', async ([name, tool, text, lines], context) => {
  needs(context, tool);
  const reference = fileWith(name, text);
  const { problem } = await openSubject(undefined, { input: 'n:1..9', reference });
  await withRuntime({}, async (runtime) => {
    const tracer = await openTracer(runtime, problem);
    const [odd, even] = [await tracer(Buffer.from('1\n')), await tracer(Buffer.from('2\n'))];
    const added = even.branches.filter(({ id }) => !odd.branches.some((branch) => branch.id === id));
    expect([...new Set(added.map(({ file, line }) => `${file}:${line}`))]).toEqual(
      lines.map((line) => `${name}:${line}`),
    );
  });
});

test('a reference in another language is refused, with those that would do', async () => {
  const { problem } = await openSubject(undefined, { input: 'n:1..9', reference: fileWith('a.go', 'package main') });
  await expect(withRuntime({}, (runtime) => openTracer(runtime, problem))).rejects.toThrow(
    /in Go\. Name one in C, C\+\+/,
  );
});
