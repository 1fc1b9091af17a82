import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mutantsOf } from '../../src/author/mutate/mutants.js';

const sourceOf = (language, text) => ({ name: 'mine', language, files: [{ path: 'main', text }] });

const changes = (language, text, kind) =>
  mutantsOf(sourceOf(language, text))
    .filter((mutant) => kind === undefined || mutant.kind === kind)
    .map(({ after }) => after);

test.each([
  ['comparison', 'cpp', 'return a<b;', ['return a<=b;', 'return a>b;']],
  ['comparison', 'c', 'f(a<b&&c>d);', ['f(a<=b&&c>d);', 'f(a>b&&c>d);', 'f(a<b&&c>=d);', 'f(a<b&&c<d);']],
  ['comparison', 'cpp', 'map<int, vector<pair<int, int>>> m; cout << (p->x >> k); k <<= j;', []],
  ['comparison', 'cpp', 'template <class T> function<int(int)> f(vector< T > v);', []],
  ['comparison', 'java', 'List<int[]> a = new ArrayList<>(); f(x -> x >>> k);', []],
  [
    'comparison',
    'typescript',
    'const f = (m: Map<string, number>) => m === n;',
    ['const f = (m: Map<string, number>) => m !== n;'],
  ],
  ['off-by-one', 'c', 'f(n - 1);', ['f(n);', 'f(n - 2);']],
  [
    'off-by-one',
    'c',
    'for (i = 0; i < n; i++)',
    ['for (i = 0; i < n - 1; i++)', 'for (i = 0; i < n + 1; i++)', 'for (i = 1; i < n; i++)'],
  ],
  ['off-by-one', 'python', 'f(range(n))', ['f(range(1, n))', 'f(range(n - 1))', 'f(range(n + 1))']],
  ['off-by-one', 'cpp', 'f(1.5, x1, 0x3f, 1e-9);', []],
  ['min-max', 'java', 'f(Math.min(a, b), minimum);', ['f(Math.max(a, b), minimum);']],
  ['narrower-type', 'cpp', 'typedef long long ll;', ['typedef int ll;']],
  ['narrower-type', 'c', 'int a[n];', ['short a[n];']],
  ['narrower-type', 'c', 'int main() { long double x; }', []],
  ['narrower-type', 'java', 'long[] a = new long[n];', ['int[] a = new int[n];']],
  ['narrower-type', 'javascript', 'new Int32Array(n)', ['new Int16Array(n)']],
  ['smaller-size', 'c', '#define N 1000', ['#define N 900', '#define N 500', '#define N 100']],
  ['smaller-size', 'cpp', "int a[1'000];", ['int a[900];', 'int a[500];', 'int a[100];']],
  ['dropped-sort', 'cpp', 'if (x) std::sort(a, b, [](P p, P q) { return f(p, q); });', ['if (x) {}']],
  ['dropped-sort', 'pypy', 'a = sorted(input())', ['a = list(input())']],
  ['dropped-sort', 'typescript', 'const b = a.sort((x, y) => f(x, y)).map(g);', ['const b = a.map(g);']],
  [
    'dropped-statement',
    'c',
    'if (f(x)) break; else a[i] += x;',
    ['if (f(x)) {} else a[i] += x;', 'if (f(x)) break; else {}'],
  ],
  ['dropped-statement', 'c', 'for (i = 0; i < n; i++) { int x = y; }', []],
  ['dropped-statement', 'python', '  if a[i:]: continue  # why', ['if a[i:]: pass  # why']],
  ['and-or', 'python', 'f(a and b)', ['f(a or b)']],
  ['plus-minus', 'c', 'return -a + b++ * p->x;', ['return -a - b++ * p->x;']],
])('%s in %s: %s', (kind, language, line, expected) => {
  expect(changes(language, line, kind)).toEqual(expected);
});

test.each([
  ['cpp', '#include <bits/stdc++.h>\n// a < 1\n/* a < 1\nb + 2 */ puts("a \\" < 1"); f(\'<\', R"(")1<2)");'],
  ['c', 'for (int i = 0; i < n; i++) scanf("%d", &a[i + 1]);\nif (scanf("%d", &n) != 1) return 1;'],
  ['java', 'import java.util.*;\nint n = in.nextInt();\nf("""\na < 1\n""");'],
  ['python', 'from a import min\n"""a < 1\nb + 2"""\nn = int(input())  # n < 1\nf(\'a and b\')'],
  ['typescript', "import { max } from 'x1';\nf(`a < 1\nb + 2`, /a+1<2/);"],
  ['rust', 'let a = b + 1;'],
])('leaves %s alone: %j', (language, text) => {
  expect(changes(language, text)).toEqual([]);
});

test.each([
  ['cpp', 'dp.cpp'],
  ['java', 'Dp.java'],
  ['python', 'dp.py'],
  ['typescript', 'memo.ts'],
])('each mutant in %s is new, and changes just the line that it names', (language, name) => {
  const text = readFileSync(`problems/willows/solutions/accepted/${name}`, 'utf8');
  const lines = text.split('\n');
  const mutants = mutantsOf(sourceOf(language, text));
  expect(mutants.length).toBeGreaterThan(20);
  expect(new Set(mutants.map(({ source }) => source.files[0].text)).size).toBe(mutants.length);
  for (const { source, line, before, after } of mutants) {
    const changed = source.files[0].text.split('\n');
    expect(changed.toSpliced(line - 1, 1)).toEqual(lines.toSpliced(line - 1, 1));
    expect([lines[line - 1].trim(), changed[line - 1].trim()]).toEqual([before, after]);
    expect(after).not.toBe(before);
  }
  expect(changes(language, text.replaceAll('\n', '\r\n'))).toEqual(mutants.map(({ after }) => after));
});

test('every file of a program is changed, one at a time', () => {
  const files = [
    { path: 'main.c', text: 'f(a && b);' },
    { path: 'f.h', text: '\ng(a || b);' },
  ];
  expect(mutantsOf({ name: 'mine', language: 'c', files }).map(({ source, line }) => [line, source.files])).toEqual([
    [1, [{ path: 'main.c', text: 'f(a || b);' }, files[1]]],
    [2, [files[0], { path: 'f.h', text: '\ng(a && b);' }]],
  ]);
});

test.each([
  ['c', 'int w[60];', ['int w[59];']],
  ['c', 'static long long x, w[4][6];', ['static long long x, w[3][6];', 'static long long x, w[4][5];']],
  ['c', 'int x = w[5];', ['int x = w[6];', 'int x = w[4];']],
  ['c', 'return w[5];', ['return w[6];', 'return w[4];']],
  ['c', '#define N 60\nP w[N];', ['#define N 59']],
  [
    'cpp',
    'const int N = 60, M = 7;\nint w[N];',
    ['const int N = 59, M = 7;', 'const int N = 60, M = 8;', 'const int N = 60, M = 6;'],
  ],
  ['cpp', 'vector<int> w(n + 1, 0);', ['vector<int> w(n, 0);', 'vector<int> w(n + 1, 1);']],
  ['cpp', 'vector<int> w(n - 1);', ['vector<int> w(n - 2);']],
  ['cpp', 'bitset<60> b; array<int, 5> a;', ['bitset<59> b; array<int, 5> a;', 'bitset<60> b; array<int, 4> a;']],
  ['java', 'w = new int[n + 1][3];', ['w = new int[n][3];', 'w = new int[n + 1][2];']],
  ['python', 'N = 60\nw = [None] * (N + 1)', ['N = 59', 'w = [None] * (N)']],
  ['python', 'f(w[i] * 2)', ['f(w[i] * 3)', 'f(w[i] * 1)']],
  ['typescript', 'const w = new Int32Array(60);', ['const w = new Int32Array(59);']],
])('a size only shrinks, and another number moves both ways, in %s: %j', (language, text, expected) => {
  expect(changes(language, text, 'off-by-one')).toEqual(expected);
});
