import { verify } from 'assize';
import { expect, test } from 'vitest';
import { coverageOf } from '../../src/author/verify/bound-coverage.js';
import { boundsOf } from '../../src/author/verify/bound-list.js';
import { parseNotation } from '../../src/notation/parse.js';
import { readInput } from '../../src/notation/read.js';
import { folderWith } from '../helpers/files.js';

// biome-ignore format: one case to a line
test.each([
  ['a:digits(1..3, signed)', '-12\n', ['the number of digits of a = 1', 'the number of digits of a = 3']],
  ['s:line(1..2, unicode)', '😀\n', ['len(s) = 2']],
  ['s:/a+/ t:/b{1,3}/', 'aa bbb\n', ['len(s) = 1', 'len(t) = 1']],
  ['s:brackets(1..5)', '(())\n', ['len(s) = 2']],
  ['p[2]:prime(1..100)', '2 89\n', ['p = 97']],
  ['d:date("MM-DD") t:time("H:MM", "8:00".."9:30")', '05-05 8:00\n', ['t = 9:30']],
  ['x:real(0..1, 1) y:real(x..1, 2)', '0.5 0.5\n', ['x = 0', 'x = 1', 'y = 1']],
  ['p[2]:parents; q[2]:perm; tree(2)', '1 1\n1 2\n1 2\n', []],
  ['graph(3, 1..3, matrix)', '0 1 0\n1 0 0\n0 0 0\n', ['the number of edges = 3']],
  ['matrix(2, 1..9, diagonal 0)', '0 9\n2 0\n', ['an entry of matrix = 1']],
  ['intervals(1, 1..9) w:1..2', '1 8 2\n', ['right = 9', 'w = 1']],
  ['polygon(3, 0..2)', '0 0\n2 0\n0 1\n', ['y = 2']],
  ['2 times: "A" x:1..9 | "B" x:9..20 | "C"', 'A 9\nB 20\n', ['kind = "C"', 'x = 1', 'x = 9']],
  ['3 times i: p:1..i', '1\n1\n2\n', ['p = i']],
  ['1..3 times until end: a[1..2]:5..5', '5 5\n', ['rounds = 3', 'len(a) = 1']],
  ['2 times: a:1..9 b:1..9 where a < b', '1 9\n3 5\n', ['a = 9', 'b = 1', 'a = b - 1']],
  ['a[2]:1..2; b[2]:1..2; where all(i: b[i] <= a[i])', '1 2\n1 1\n', ['b = 2']],
  ['2 times: n:1..99 m:1..99; where sum(n * m) <= 200', '1 99\n99 1\n', []],
  ['2 times: n:1..99 m:1..99; where sum(n * m) <= 300', '1 99\n99 1\n', ['sum(n * m) within 1% of 300']],
])('with %j, %j misses %j', (text, input, expected) => {
  const notation = parseNotation(text);
  const coverage = coverageOf(notation, boundsOf(notation), readInput(notation, Buffer.from(input)));
  expect([...coverage].flatMap(([bound, { status }]) => (status === 'reached' ? [] : bound.text))).toEqual(expected);
});

test('a kind of line that no test has fails, and a condition that is never tight is a warning', async () => {
  const problem = folderWith({
    'problem.yaml': `format: 1\ninput: '2 times: "ADD" a:1..9 b:1..9 where a + b <= 12 | "POP"'\nreference: reference.ts\nderivedTests: false\n`,
    'reference.ts': 'export default () => 0;',
    'samples/1.in': 'ADD 1 9\nADD 9 1\n',
    'samples/1.ans': '0\n',
  });
  const { checks } = await verify(problem, { quick: true });
  expect(checks.find(({ name }) => name === 'bounds').findings).toEqual([
    { level: 'failed', message: expect.stringMatching(/no test has kind = "POP" .*like ".*POP/) },
    { level: 'warning', message: expect.stringContaining('no test has a + b = 12 (where a + b <= 12)') },
  ]);
});
