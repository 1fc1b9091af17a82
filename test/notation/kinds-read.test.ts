// What each kind accepts, what it refuses, and how it answers a wrong spelling.
import { expect, test } from 'vitest';
import { parseNotation } from '../../src/notation/parse.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const read = (notation, text) => readInput(parseNotation(notation), Buffer.from(text));

// biome-ignore format: one case to a line
test.each([
  ['p[3]:perm from 0', '2 0 1\n', { p: [2, 0, 1] }],
  ['p[3]:parents root -1 from 0 unordered', '2 -1 1\n', { p: [2, -1, 1] }],
  ['graph(2, 1, connected, undirected, simple, from 0)', '1 0\n', { from: [1], to: [0] }],
  ['graph(3, lists)', '1 3\n0\n1 1\n', { degree: [1, 0, 1], to: [[3], [], [1]] }],
  ['a:digits(1..3, signed) b:digits(1)', '-120 0\n', { a: '-120', b: '0' }],
  ['a[4]:digits(1..3, signed) sorted', '-10 -9 9 10\n', { a: ['-10', '-9', '9', '10'] }],
  ['a:digits(1..3) b:digits(1..3); where a < b and b <= "100"', '9 99\n', { a: '9', b: '99' }],
  ['2 times sorted: t:time("H:MM"); where t[1] < "10:00"', '9:00\n10:00\n', { t: ['9:00', '10:00'] }],
  ['k:1..9 s:line(4, "a-z ")', '1  a b\n', { k: 1, s: ' a b' }],
  ['s:line(3, unicode); where len(s) == 3', 'é😀 \n', { s: 'é😀 ' }],
  ['t:/\\d\\d:\\d\\d/ s:/a{1,1e3}( b)*/', '23:59 aa b b\n', { t: '23:59', s: 'aa b b' }],
  ['d:date("D/M/YYYY") t:time("HH:MM")', '29/2/2000 07:05\n', { d: '29/2/2000', t: '07:05' }],
  ['s:brackets(0..6, "()[]")', '([])()\n', { s: '([])()' }],
  ['p:prime(1..2^62)', '2305843009213693951\n', { p: 2n ** 61n - 1n }],
  ['w:1..9 x:real(-w..w, 1) y:real(x..9, 2)', '2 -1.5 -1.5\n', { w: 2, x: -1.5, y: -1.5 }],
  ['intervals(2, 1..9, touching) w:1..9', '4 6 1\n1 4 2\n', { left: [4, 1], right: [6, 4], w: [1, 2] }],
  ['polygon(4, 0..2, 0..1, convex, collinear)', '0 0\n1 0\n2 0\n0 1\n', { x: [0, 1, 2, 0], y: [0, 0, 0, 1] }],
  ['matrix(2, 1..9, symmetric, diagonal 0)', '0 4\n4 0\n', { matrix: [[0, 4], [4, 0]] }],
  ['matrix(1, min(2, 3), 1..9)', '3 4\n', { matrix: [[3, 4]] }],
  ['grid(3, 3, ".", wall "#")', '###\n#.#\n###\n', { grid: ['###', '#.#', '###'] }],
  ['grid:1..9 line:1..grid prime:line..9 date:0..max(prime, 1)', '3 2 4 4\n', { grid: 3, line: 2, prime: 4, date: 4 }],
])('%j reads and writes %j', (notation, text, values) => {
  expect(read(notation, text)).toEqual(values);
  expect(writeInput(parseNotation(notation), values).toString()).toBe(text);
});

test.each([
  ['p[2]:perm from 0', '1 2\n', 'p[2] = 2 is above its bound 1'],
  ['p[2]:parents', '1 3\n', 'the parent of vertex 3 is 3'],
  ['tree(3, rooted at 1)', '2 1\n2 3\n', 'line 1: the edge 2 1 gives the root a parent'],
  ['graph(3, 4)', '2 3\n1 2\n3 2\n2 1\n', 'line 3: the edge 3 2 repeats'],
  ['a:digits(1..3)', '012\n', 'has a leading zero'],
  ['a:digits(1..3)', '-1\n', 'expected digits for a'],
  ['a:digits(1..3, signed)', '-0\n', 'must be written 0'],
  ['a:digits(1..3, signed)', '-1-\n', 'character 3 of a is "-"'],
  ['a:digits(1..3, signed)', '-1234\n', 'has 4 digits'],
  ['s:line(1..9)', 'café\n', 'character 4 of s is "é", which is not printable ASCII'],
  ['s:line(1..9, unicode)', '😀\tb\n', 'character 2 of s is "\\t"'],
  ['s:line(1..9, unicode)', Buffer.from([0x61, 0xe9, 0x0a]), 'character 2 of s'],
  ['s:line(1..9)', 'a\r\n', 'a carriage return'],
  ['s:line(1..9, words)', 'a  b\n', 'character 3 of s is " ", but a space must stand between two words'],
  ['s:/\\d\\d:\\d\\d/', '12.30\n', 'character 3 of s is ".", which does not fit the pattern'],
  ['s:/\\d\\d:\\d\\d/', '12:3\n', 'ends before its pattern does'],
  ['d:date("YYYY-MM-DD")', '1900-02-29\n', 'the day must be from 1 to 28'],
  ['t:time("HH:MM", "08:00".."17:00")', '17:01\n', 'is after its bound 17:00'],
  ['d[2]:date("DD.MM.YY") sorted', '01.02.20 02.01.20\n', 'must be sorted'],
  ['2 times sorted: d:date("DD.MM")', '01.02\n02.01\n', 'must be sorted'],
  ['a:digits(1..3) b:digits(1..3); where a <= b', '10 9\n', 'a <= b does not hold'],
  ['s:brackets(4, "()[]")', '([)]\n', 'character 3 of s is ")", which does not close character 2'],
  ['s:brackets(1..9)', '(()\n', 'character 1 of s is "(", which is never closed'],
  ['s:brackets(2)', '(x\n', 'character 2 of s is "x", which is not allowed'],
  ['p:prime(1..1e18)', '3215031751\n', 'is not a prime'],
  ['x[2]:real(0..1, 2) distinct', '0.5 0.50\n', 'must be distinct'],
  ['x:real(0..1, 1) y:real(x..1, 2)', '0.5 0.49\n', 'y = 0.49 is below its bound 0.5'],
  ['intervals(2, 1..9, disjoint)', '4 6\n1 4\n', 'line 2: the interval 1 4 touches 4 6'],
  ['intervals(1, 1..9, strict)', '4 4\n', 'must end after it starts'],
  ['polygon(4, 0..9)', '0 0\n2 2\n2 0\n0 2\n', 'crosses'],
  ['polygon(4, 0..9)', '0 0\n1 0\n2 0\n0 1\n', 'line 2: the vertex (1, 0) is in line with its neighbours'],
  ['polygon(4, 0..9, convex)', '0 0\n9 0\n1 1\n0 9\n', 'line 3: the polygon must be convex'],
  ['polygon(3, 0..9, clockwise)', '0 0\n1 0\n0 1\n', 'must run clockwise'],
  ['matrix(2, 0..9, symmetric)', '0 1\n2 0\n', 'line 2: matrix[2][1] = 2 differs from matrix[1][2] = 1'],
  ['matrix(2, 1..9, diagonal 0)', '0 0\n1 0\n', 'matrix[1][2] = 0 is below its bound 1'],
  ['grid(3, 3, ".#", wall "#")', '###\n#..\n###\n', 'line 2: character 3 of grid[2] is ".", but the border'],
])('%j refuses %j', (notation, text, message) => {
  expect(() => read(notation, text)).toThrow(message);
});

test.each([
  ['p[3]:permutation', 'column 6: unknown kind permutation. Did you mean perm, as in p[n]:perm?'],
  ['p[3]:perm(from 0)', 'p[n]:perm from 0'],
  ['gird(3, 3, ".#")', 'Did you mean grid'],
  ['g:grid(3, 3, ".#")', 'on a line of its own'],
  ['p:prime', 'p:prime(2..1e9)'],
  ['p:prime(24..28)', 'holds no prime'],
  ['graph(3, 2, 0-indexed)', '"from 0"'],
  ['graph(3, 2) from 0', 'column 13: this goes inside the brackets'],
  ['graph(3, 2, weighted)', 'a field after the brackets'],
  ['graph(3, 2, undirected, dag)', 'choose one of undirected and dag'],
  ['polygon(3, convex)', 'expected the range of the coordinates'],
  ['matrix(3, 4, 0..9, symmetric)', 'needs a square matrix'],
  ['t:time("HH:MM"); where t < "9:00"', 'written as t is'],
  ['s:brackets(3)', 'must be even'],
  ['s:line(1..9) k:1..9', 'comes last'],
  ['s:regex("a+")', 's:/[A-Z][a-z]+/'],
  ['n:1..9 s:/a{n}/', 'where len(s) == n'],
  ['s:/abc/i', 'no flags'],
  ['s:/(a)\\1/', 'no back references'],
  ['s:/(?!a)b/', 'cannot look ahead'],
  ['s:/a b/ k:1..9', 'takes the rest of its line'],
  ['s:/((ab){999}){999}/', 'limit of 500,000'],
  ['x:real(0..1/2, 3)', 'Write a decimal'],
  ['x:real(0..1, 3) y:real(x..1, 2)', 'more than 2 places'],
])('the notation %j is refused', (text, message) => {
  expect(() => parseNotation(text)).toThrow(message);
});
