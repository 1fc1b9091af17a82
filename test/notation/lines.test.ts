import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const read = (text, input) => readInput(parseNotation(text), Buffer.from(input));

const build = (text, name, size) => {
  const notation = parseNotation(text);
  const family = derivedFamilies(notation).find((one) => one.name === name);
  const values = family.build(new Random(name), size);
  expect(readInput(notation, writeInput(notation, values))).toEqual(values);
  return values;
};

const QUERIES = 'q:1..9; q times: "ADD" x:1..9 | "SET" x:0..5 y:x..9 where x != y | "POP"';

test.for([
  ['"Case" n:1..9 "of" "nine"', 'Case 3 of nine\n', { n: 3 }],
  ['op:"+" | "-"; ""; a[2]:("NO" | "NO WAY")', '-\n\nNO WAY NO\n', { op: '-', a: ['NO WAY', 'NO'] }],
  [QUERIES, '3\nSET 0 4\nPOP\nADD 7\n', { q: 3, kind: ['SET', 'POP', 'ADD'], x: [0, [], 7], y: [4, [], []] }],
  [
    '2 times:\n | "1" op:"+"|"-"\n | "2" k:1..9 { a[k]:1..9 }',
    '2 2\n5 6\n1 +\n',
    { kind: ['2', '1'], op: [[], '+'], k: [2, []], a: [[5, 6], []] },
  ],
  ['kind:1..9; 1 times: t:1..9 "IN" | "OUT"', '4\n7 OUT\n', { kind: 4, t: [7], kind2: ['OUT'] }],
  ['2 times i: a[i]:1..i; b[i of 2]:i..i', '1\n2 1\n1 2\n', { a: [[1], [2, 1]], b: [1, 2] }],
  ['0..9 times until end: x:1..9', '', { rounds: 0, x: [] }],
  ['1..9 times until "0 0": x:0..9 y:0..9; z:1..9', '0 1\n0 0\n5\n', { rounds: 1, x: [0], y: [1], z: 5 }],
  ['1..9 times until "": x:0..9; a[0..9]:1..9 "0"', '1\n\n4 5 0\n', { rounds: 1, x: [1], 'len(a)': 2, a: [4, 5] }],
  ['"("x:-9..9"," y:-9..9")" s:str(1..9, "a-z")"-"z:-9..9', '(-1, 2) ab--3\n', { x: -1, y: 2, s: 'ab', z: -3 }],
  ['s:line(1..9, "a ")"," t:/b( b)*/";"x:1..9', 'a a, b b;5\n', { s: 'a a', t: 'b b', x: 5 }],
  ['2 times: "+"x:1..9 | "++"', '++\n+5\n', { kind: ['++', '+'], x: [[], 5] }],
  ['2 times\n{\n  | "A" # first\n\n  | "B"\n}', 'B\nA\n', { kind: ['B', 'A'] }],
  ['2 times distinct(x, y) sorted(w): x:1..9 y:1..9 w:1..9', '2 1 5\n1 1 5\n', { x: [2, 1], y: [1, 1], w: [5, 5] }],
])('%s reads and writes', ([text, input, values]) => {
  expect(read(text, input)).toEqual(values);
  expect(writeInput(parseNotation(text), values).toString()).toBe(input);
});

test('a generator may leave out counts that are not in the input, and the values of other kinds', () => {
  const notation = parseNotation('1..9 times until end: "A" a[1..9]:1..9 | "B" x:1..9');
  const values = { kind: ['A', 'B'], a: [[1, 2], null], x: [0, 5] };
  expect(writeInput(notation, values).toString()).toBe('A 1 2\nB 5\n');
  expect(() => writeInput(notation, { ...values, kind: ['A', 2] })).toThrow('kind[2] must be "A" or "B", but is 2');
});

test.for([
  [QUERIES, '2\nPOP\nPUSH 1\n', 'line 3: expected "ADD", "SET" or "POP" for kind[2], but found "PUSH"'],
  [QUERIES, '2\nPOP\nADD 0\n', 'line 3: x[2] = 0 is below its bound 1 (x:1..9)'],
  [QUERIES, '2\nSET 3 3\nPOP\n', 'line 2: the condition x != y does not hold'],
  [QUERIES, '1\nPOP 1\n', 'line 2: expected the end of the line, but found "1"'],
  ['3 times: "A" x:1..9 distinct | "B" x:1..9', 'A 1\nB 1\nA 1\n', 'line 3: x[3] = 1 came before'],
  ['"x" "=" n:1..9', 'x : 1\n', 'line 1: expected "x ="'],
  ['3 times i: p:1..i', '1\n3\n1\n', 'line 2: p[2] = 3 is above its bound 2 (p:1..i)'],
  ['n:1..9; b[i of 2]:1..n distinct', '5\n2 2\n', 'line 2: b[2] = 2 came before'],
  ['2 times: u:1..9 v:1..9 where u != v', '1 1\n1 2\n', 'line 1: the condition u != v does not hold'],
  ['3 times distinct: x:1..9 y:1..9', '1 2\n2 1\n1 2\n', 'line 3: x = 1, y = 2 repeats line 1, but the rounds must be'],
  ['2 times sorted: x:1..99 y:1..99', '1 10\n1 9\n', 'line 2: x = 1, y = 9 is less than line 1'],
  ['2 times distinct(x, y): x:1..9 w:1..9 y:1..9', '1 2 3\n1 4 3\n', 'line 2: x = 1, y = 3 repeats line 1'],
  ['a:1..9"/"b:1..9', '1 / 2\n', 'line 1: expected "/"'],
  ['a:1..9"/"b:1..9', '1/ 2\n', 'line 1: expected an integer for b (b:1..9), but found an extra space'],
  ['1..2 times until end: x:1..9', '1\n1\n1\n', 'line 3: found more than 2 rounds (1..2 times until end)'],
  ['2..9 times until "0": x:1..9', '1\n0\n', 'line 2: found 1 round, but there must be at least 2'],
  ['1..9 times until "0": x:1..9', '1\n', 'line 2: expected another round or the line "0"'],
  ['1..9 times until "0": x:1..9', '1\n0\r\n', 'line 2: expected the end of the line, but found a carriage return'],
  ['1..9 times until end: x:1..9', '1\n\n', 'line 2: expected an integer for x[2] (x:1..9), but found an empty line'],
  ['a[1..2]:1..9', '1 2 3\n', 'line 1: a has 3 elements, but must have at most 2 (a[1..2]:1..9)'],
])('%s refuses %j', ([text, input, message]) => {
  expect(() => read(text, input)).toThrow(message);
});

test('a where that ends a repeated row and only sums or measures its names is about the whole input', () => {
  expect(() => read('2 times: a[2]:1..9 where sum(a) <= 5', '1 2\n1 2\n')).toThrow(/^the condition sum\(a\) <= 5/);
  expect(read('2 times: s:str(1..9, "a") where len(s) == 2', 'a\naaa\n').s).toEqual(['a', 'aaa']);
});

// The caret belongs where the notation has a ▸.
test.for([
  ['n times: ▸1 x:1..9 | 2 y:1..9', 'goes in quotes, as in "1"'],
  ['n times: ▸ADD x:1..9 | POP', 'goes in quotes, as in "ADD"'],
  ['n times: "ADD" x:1..9 | ▸POP', 'a word in quotes to start the next kind'],
  ['n times: "ADD" x:1..9 ▸|| "POP"', '"|" between kinds of line'],
  ['n times: ▸“ADD” x:1..9', 'straight quotes'],
  ['n times: ▸"ADD x:1..9', 'not closed'],
  ['n times: x:1..9 ▸| y:1..9', 'each kind of line starts with a word'],
  ['n times: "A" x:1..9 | ▸"A" y:1..9', 'two kinds of line start with "A"'],
  ['n times: "A" x:1..9 | ▸"B" x:str(1, "a")', 'another type'],
  ['n times: "A"|▸"B" x:1..9', 'name the choice'],
  ['n times:▸\n"A" x:1..9\n"B" y:1..9', 'in a block'],
  ['n times { "A" x:1..9 | "B"; z:1..▸x }', 'only some kinds of line have x'],
  ['▸"A" x:1..9 | "B"', '"1 times:"'],
  ['op:▸+|-', 'go in quotes'],
  ['op:▸-1|1', 'go in quotes'],
  ['op:▸["A", "B"]', 'write a choice of words as'],
  ['op:"A"▸, "B"', '"|" between the words'],
  ['op:▸"A|B"', 'two words or more'],
  ['n times: "A" op:"+" ▸| "-" | "B"', 'Write a choice as ("+" | "-")'],
  ['n times ▸op:"A"|"B"', 'expected ":"'],
  ['n times ▸x:1..9', 'expected ":"'],
  ['n times: p:1..▸i', '"n times i:"'],
  ['n times i ▸from 0: p:0..i', 'always counts from 1'],
  ['▸for i in 1..n: p:1..i', '"n times i:"'],
  ['n times ▸unique: x:1..9', 'expected distinct'],
  ['n times ▸increasing: x:1..9', 'expected distinct'],
  ['n times distinct(x, ▸n): x:1..9', 'n is no field of these rounds'],
  ['n times: ▸tree(n)', 'in a block'],
  ['n times: ▸u, v:1..n', 'a range of its own'],
  ['n times i: "Case" ▸i', 'k:i..i'],
  ['n times: "A" x:1..9 | "B" where sum(▸x) < 9', 'on a line of its own'],
  ['▸1 ≤ m ≤ 9', 'as a range'],
  ['m:1..100▸,000', '100_000'],
  ['m:1..9▸\u200b', 'U+200B'],
  ['▸p[2..n]:1..9', 'write p[n-1]'],
  ['s:str(3, "a,")▸","x:1..9', 'may hold its first character'],
  ['t:time("HH:MM")▸":"x:1..9', 'may hold its first character'],
  ['op:("L"|"R")▸k:1..9', 'only a fixed word can touch'],
  ['a[1..9]:1..9▸"."', 'after a space'],
  ['n times: ▸distinct x:1..9', '"n times distinct:"'],
  ['▸5 times distinct: x:1..2 y:1..2', 'at most 4 rounds can be distinct'],
  ['n times: u:1..9 v:1..9 ▸u != v', 'starts with "where"'],
  ['t:1..9; t times { m:1..9 }; ▸sum(m) <= 20', 'starts with "where"'],
  ['▸n % 2 == 0', 'starts with "where"'],
  ['m:1-100▸', 'as in 1..100'],
  ['▸until end: x:1..9', '1..100 times until end'],
  ['▸100 times until end: x:1..9', 'the fewest and the most rounds'],
  ['1..100 times▸: x:1..9', '"until end"'],
  ['1..100 times until ▸0 0: x:1..9', 'until "0 0"'],
  ['1..9 times until end: x:1..9; ▸y:1..9', 'no line can follow'],
  ['n times { 1..9 times until ▸end: x:1..9 }', 'the outer repeat'],
  ['1..9 times until end: x:1..▸rounds', 'only after the repeat'],
  ['▸a[1..n]:1..9', 'write a[n]'],
  ['a[1..5]:1..9 ▸b:1..9', 'only fixed words may follow'],
  ['a[n]▸[n]:1..9', 'n times: a[m]'],
])('%j is refused', ([marked, message]) => {
  expect(() => parseNotation(`n:1..9\n${marked.replace('▸', '')}`)).toThrow(
    expect.objectContaining({ line: 2, column: marked.indexOf('▸') + 1, message: expect.stringContaining(message) }),
  );
});

test('the new words are still names', () => {
  expect(read('for:1..9 int:1..9; for times: x:int..9', '1 2\n3\n')).toEqual({ for: 1, int: 2, x: [3] });
  const text = 'until:1..9 of:1..9 end:1..9 rounds:1..9; until times: distinct:1..of; a[of]:1..end';
  expect(read(text, '1 1 5 1\n1\n5\n')).toEqual({ until: 1, of: 1, end: 5, rounds: 1, distinct: [1], a: [5] });
});

test.for([
  ['kinds-in-order', 'AABBCC'],
  ['kinds-reversed', 'CCBBAA'],
  ['kinds-in-turn', 'ABCABC'],
  ['mostly-kind-2', 'BBBBCA'],
])('the family %s mixes kinds as %s', ([name, expected]) => {
  expect(build('6 times: "A" x:1..9 | "B" | "C"', name, 6).kind.join('')).toBe(expected);
});

test('a kind that the other fields rule out gives way', () => {
  const { kind } = build('n:1..2; where n == 1; 300 times: "1" l:1..n r:l+1..n | "2" i:1..n', 'mostly-kind-1', 300);
  expect(new Set(kind)).toEqual(new Set(['2']));
});

test.for(['all-minimum', 'all-maximum', 'random', 'few-distinct'])(
  '%s fills all the room for distinct rounds',
  (name) => {
    expect(build('n:1..52; n times distinct: r:1..13 s:"C"|"D"|"H"|"S"', name, 52).n).toBe(52);
    expect(build('n:1..400; n times distinct(x, y): x:1..20 y:1..20 w:1..1e9', name, 400).n).toBe(400);
    expect(build('380 times distinct: u:1..20 v:1..20 where u != v', name, 380).u).toHaveLength(380);
    expect(build('1..99 times until "0 0": x:0..1 y:0..1', name, 99).rounds).toBe(99);
  },
);
