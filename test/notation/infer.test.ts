import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/notation/derive.js';
import { inferNotation } from '../../src/notation/infer/index.js';
import { parseNotation } from '../../src/notation/parse.js';
import { Random } from '../../src/notation/random.js';
import { readInput } from '../../src/notation/read.js';
import { writeInput } from '../../src/notation/write.js';

const inferFrom = (texts, options) =>
  inferNotation(
    texts.map((text, index) => ({ name: `${index + 1}.in`, size: text.length, read: () => Buffer.from(text) })),
    options,
  );

/** The notation on one line, without its comments. */
const compact = ({ notation }) =>
  notation
    ?.replace(/\n#.*/g, '')
    .replace(/:\n +\|/g, ':')
    .replace(/(?<=\{)\n *|\n *(?=[|}])/g, ' ')
    .replace(/\n */g, '; ');

const generate = (text, name, sizes) => {
  const notation = parseNotation(text);
  const family = derivedFamilies(notation).find((one) => one.name === name);
  const random = new Random(text + name);
  const built = (sizes ?? family?.sizes ?? []).map((size) => family.build(random, size)).filter(Boolean);
  return built.map((values) => writeInput(notation, values).toString());
};

/** What a setter would have: the smallest, the largest, and random tests of all sizes. */
const testsOf = (text) => [
  ...generate(text, 'all-minimum', [1, 1]),
  ...generate(text, 'all-maximum', [1e4]),
  ...generate(text, 'many-cases'),
  ...generate(text, 'small-values', [3, 5, 9]),
  ...generate(text, 'extremes', [4, 20]),
  ...generate(text, 'random', [2, 3, 4, 6, 8, 12, 17, 25, 33, 45, 70, 1e4, 1e4]),
];

test.for([
  'a:1..1e18 b:-1e9..1e9',
  'n:1..100 k:1..n; a[n]:-1e9..1e9 sorted',
  'n:1..100; a[n]:1..200 distinct',
  'n:1..100; a[n]:1..200 distinct descending',
  'n:1..100; p[n]:perm from 0',
  'n:1..100; a[n+1]:0..998244352; where a[1] == 1',
  'n:1..100; a[n]:1..1e9; b[i of n]:1..a[i]',
  'n:2..100; p[n-1]:parents',
  'n:2..100; p[n]:parents root 0',
  'n:2..100; tree(n) x:1..1e9',
  'n:2..100 q:1..50; a[n]:0..1e9; tree(n, from 0); q times: u:0..n-1 v:0..n-1 where u != v',
  'n:1..100 q:1..50; a[n]:0..1e9; q times: "1" x:1..n y:0..1e9 | "2" l:1..n r:l..n',
  'n:1..100; n times: "ADD" x:1..1000 | "POP"',
  'n:1..100; n times distinct: x:0..20 y:0..20',
  'n:1..50; n times: k:0..10 a[k]:1..n',
  't:1..100; t times { n:1..1000; a[n]:1..1e9 }; where sum(n) <= 1000',
  '1..100 times until end: x:1..1000 y:real(-100..100, 3)',
  '1..20 times until "0" { n:1..50; a[n]:1..1000 }',
  'n:1..30 m:1..20; grid(n, m, ".S#"); where count(grid, "S") == 1',
  'n:3..30 m:3..20; grid(n, m, ".#", wall "#")',
  'n:1..20; matrix(n, 1..1000, symmetric, diagonal 0)',
  'n:3..50; polygon(n, -1e4..1e4, convex, counterclockwise)',
  'n:prime(2..1e9) m:1..100; a[m]:0..n-1',
  'n:1..100; s:brackets(2*n)',
  's:digits(1..200) w:time("HH:MM")',
  'n:1..50; n times: s:/[A-Z][a-z]{1,9}/ x:0..100',
  'n:1..50; n times: s:line(1..20, "a-z ", words)","x:1..1e5","y:1..100',
  'n:1..50; n times: "("x:-100..100"," y:-100..100")"',
  'a:1..1000"/"b:1..1000 s:time("H:MM")',
  'n:1..50; n times: x:1..1000"-"y:1..1000',
  'n:1..50; n times: s[0..5]:str(1..5, "A-Z") "->" w:str(1..5, "A-Z")',
  'n:1..50; n times: a[0..5]:1..1000 "0"',
  'n:1..40; n times distinct: x:1..10 s:"C"|"D"|"H"|"S"',
  'n:1..100; n times distinct(x, y): x:0..20 y:0..20 z:1..1000',
])('finds %s again in its tests', async (text) => {
  expect(compact(await inferFrom(testsOf(text)))).toBe(text);
});

test.for([
  ['connected', 'graph(n, m, connected)'],
  ['dag, from 0', 'graph(n, m, dag, from 0)'],
  ['multi, loops', 'graph(n, m, multi, loops)'],
])('finds that a graph is %s', async ([words, line]) => {
  const { notation } = await inferFrom(testsOf(`n:2..50 m:1..100; graph(n, m, ${words})`));
  expect(notation.split('\n')[1]).toBe(line);
});

test('takes a multigraph for directed if a test has a cycle whose edges all lead one way', async () => {
  const tests = testsOf('n:2..50 m:1..100; graph(n, m, multi, loops)');
  const cycle = Array.from({ length: 41 }, (_, step) => `${((7 * step) % 41) + 1} ${((7 * step + 7) % 41) + 1}\n`);
  const { notation, guesses } = await inferFrom([...tests, `41 41\n${cycle.join('')}`]);
  expect(notation).toContain('graph(n, m, directed, multi, loops)');
  expect(guesses).toContain('A guess, from little evidence: the graph is directed.');
});

test('tells the order of numbers that are too close for a double', async () => {
  const close = Array.from({ length: 2000 }, (_, index) => 10n ** 18n - 2000n + BigInt(index));
  const small = generate('n:1..100; a[n]:1..200 distinct sorted', 'random', [5, 20, 40, 60, 80, 100]);
  const inferWith = async (values) => compact(await inferFrom([...small, `${values.length}\n${values.join(' ')}\n`]));
  expect(await inferWith(close)).toMatch(/ distinct sorted$/);
  expect(await inferWith(close.with(1, close[0]))).toMatch(/\d sorted$/);
  expect(await inferWith(close.with(0, close[1]).with(1, close[0]))).toMatch(/ distinct$/);
});

test('keeps a size within what many tests show', async () => {
  const sizes = [2, 5, 7, 10, 13, 20, 25, 31, 40, 47, 55, 64, 70, 88, 100, 111, 125, 140];
  expect(compact(await inferFrom(sizes.map((n) => `${n}\n`)))).toBe('n:2..140');
});

test('does not let a bound from another field make a value negative', async () => {
  const tests = testsOf('a:-1000..1000 b:max(a, 1)..1000');
  const { notation } = await inferFrom(tests);
  expect(() => readInput(parseNotation(notation), Buffer.from('-9 -5\n'))).toThrow('below its bound');
});

test('finds a shape that only a long test settles', async () => {
  const test = (n, m) => `${n} ${m}\n${'7 8\n'.repeat(m)}`;
  const { notation } = await inferFrom([test(2, 2), test(3, 3), test(1, 1), test(9000, 6000)]);
  expect(notation).toMatch(/^\w:\S+ (\w):\S+\n\1 times/);
});

test.for([
  [['3\n-4 7 9\n', '2\n8 -10\n'], 'n:1..1000\na[n]:-1e9..1e9'],
  [['abc 0\n', 'zebra 1\n', 'hi 1\n', 'ok 0\n'], 's:str(1..1000, "a-z") a:0..1'],
  [['1000000000000\n', '1\n'], undefined],
])('widens the bounds of %j', async ([samples, expected]) => {
  expect((await inferFrom(samples, { widens: true })).widened).toBe(expected);
});

test('fields may follow an array with no count, after a fixed word', () => {
  const notation = parseNotation('a[0..3]:1..9 "->" b:1..9 "by" c:1..9');
  expect(readInput(notation, Buffer.from('4 5 -> 6 by 7\n'))).toMatchObject({ a: [4, 5], b: 6, c: 7 });
  expect(readInput(notation, Buffer.from('-> 6 by 7\n'))).toMatchObject({ a: [], b: 6, c: 7 });
  for (const rest of ['b:1..9', '"->" b[2]:1..9', '"->" s:line(1..9)', '"->"b:1..9', '"->" b:1..9"!"']) {
    expect(() => parseNotation(`a[0..3]:1..9 ${rest}`)).toThrow('an array with no count takes the rest of its line');
  }
});

test('a pattern refuses a word that is nearly like those before it', () => {
  const notation = parseNotation('n:1..9; s[n]:/[a-c]{2}\\d/');
  expect(readInput(notation, Buffer.from('2\nab1 cc7\n')).s).toEqual(['ab1', 'cc7']);
  for (const word of ['ad1', 'ab', 'ab12', 'aé1']) {
    expect(() => readInput(notation, Buffer.from(`2\nab1 ${word}\n`))).toThrow('s[2]');
  }
});

test('a type before a name is named as the mistake', () => {
  expect(() => parseNotation('int n:1..10')).toThrow('a field has no type before its name');
});

test('takes a number whose length a field gives for a string', async () => {
  const inference = await inferFrom(['2 3\n121\n312\n', '1 4\n3321\n', '3 1\n1\n2\n3\n']);
  expect(compact(inference)).toBe('n:1..10 m:1..10; n times: g:str(m, "1-3")');
});

test.for([
  [['3\nabc\nba\ncab\n'], 'n:1..10; n times: s:str(1..10, "a-z")'],
  [['3\n1 2 3\n5 7 2\n10 4 4\n'], 'n:1..10; n times: x:1..10 y:1..10 z:1..10'],
  [['3 3\n.#.\n...\n#..\n'], 'n:1..10 m:1..10; grid(n, m, ".#")'],
  [['4 3\n1 2\n2 3\n3 4\n', '3 2\n1 2\n1 3\n'], 'n:1..10 m:1..10; graph(n, m)'],
  [['4 4\n1 2\n2 3\n3 4\n4 1\n'], 'n:1..10 m:1..10; graph(n, m)'],
  [['2\n4\n0110\n3\n101\n'], 't:1..10; t times { n:1..10; s:str(n, "01") }'],
  [['2\n3\n1 2\n1 3\n4\n1 2\n2 3\n2 4\n'], 't:1..10; t times { n:1..10; tree(n) }'],
  [['2\n3\n1 5 2\n4 4 1\n2\n7 1\n3 9\n'], 't:1..10; t times { n:1..10; a[n]:1..10; b[n]:1..10 }'],
  [['5 3\n9 2 7 4 5\n1 1 3\n2 2 5\n1 2 4\n'], 'n:1..10 q:1..10; a[n]:1..10; q times: x:1..2 l:1..n r:l..n'],
  [['3\n1 1 0\n1 1 1\n1 0 0\n', '2\n1 0 0\n0 1 1\n'], 'n:1..10; n times: x:0..1 y:0..1 z:0..1'],
])('is not misled by chance in the samples %j', async ([samples, text]) => {
  expect(compact(await inferFrom(samples))).toBe(text);
});

test('describes text with spaces and any characters', async () => {
  expect(compact(await inferFrom(['a cab\n', 'bb\n', 'c a ab b\n']))).toBe('s:line(1..10, "a-c ", words)');
  expect(compact(await inferFrom(['héllo 😀 x\n', 'ab c\n']))).toBe('s:line(1..10, unicode)');
});

test('takes a few lines of prose for lines of text', async () => {
  const prose =
    'a cat sat\non\nthe mat by a red door\nand it slept all day in a sunny old hall\nso we let it lie there in the warm sun too\n';
  expect(compact(await inferFrom([prose]))).toMatch(/^1..10 times until end: s:line\(/);
});

test('finds lists that name only earlier lines', async () => {
  const { notation, notes } = await inferFrom(testsOf('n:1..50; n times i: k:0..i-1 a[k]:1..i-1 distinct'));
  expect(notation).toMatch(/^n times i: k:0..i-1 \w\[k\]:1..i-1 distinct$/m);
  expect(notes).toEqual([]);
});

test('a size is drawn before the round numbers that its conditions use', () => {
  const text = 'n:1..9; n times i: k:0..i where k + i <= n';
  const inputs = generate(text, 'random', [3, 9]);
  expect(inputs.map((input) => readInput(parseNotation(text), Buffer.from(input)).k.at(-1))).toEqual([0, 0]);
});

test('says what a few tests leave open', async () => {
  const one = await inferFrom(['4\n2 3 5 9\n']);
  expect(compact(one)).toBe('n:1..10; a[n]:1..10');
  expect(one.guesses).toContain('Every bound is a guess, from only 1 test.');

  const two = await inferFrom(['4\n2 3 5 19\n', '3\n10 11 14\n']);
  expect(compact(two)).toBe('n:1..10; a[n]:1..20');
  expect(two.guesses).toContain('Left out, as it may be chance: a is sorted.');
  expect(two.notation).toContain('\n# Every bound is a guess, from only 2 tests.');
});

test('says which bounds no test reaches', async () => {
  const inference = await inferFrom(['1\n', '7\n', '310\n', '5000\n', '64999\n', '91234\n']);
  expect(inference.notation).toBe('n:1..1e5\n# A guess, as no test reaches it: n <= 1e5.');
});

test('withdraws a claim that only the last of many large tests breaks', async () => {
  const padding = 'x'.repeat(1_500_000);
  const sorted = (n) => `${n}\n${Array.from({ length: n }, (_, index) => 7 * index).join(' ')}\n`;
  const texts = [5, 20, 30, 40].map((n) => `${sorted(n)}x\n`);
  texts.push(...[6, 7, 8].map((n) => `${sorted(n)}${padding}\n`), `3\n9 9 2\n${padding}${padding}\n`);
  expect((await inferFrom(texts.slice(0, -1))).notation).toContain('sorted');

  const { notation } = await inferFrom(texts);
  expect(notation).not.toMatch(/sorted|distinct/);
  for (const text of texts) {
    readInput(parseNotation(notation), Buffer.from(text));
  }
});

test('whatever it prints for scrambled tests accepts them all', async () => {
  const random = new Random('scrambled');
  const token = () =>
    random.pick(['0', '1', '2', '2', '3', '-1', '10', 'a', 'B7', '1.5', '"', 'é', '007', '(', '1e9', '😀']);
  const line = () => Array.from({ length: random.int(1, 3) }, token).join(' ');
  let found = 0;
  for (let trial = 0; trial < 25; trial++) {
    const height = random.int(1, 3);
    const texts = Array.from(
      { length: random.int(1, 4) },
      () => `${Array.from({ length: height }, line).join('\n')}\n`,
    );
    const { notation, message } = await inferFrom(texts);
    expect(message).toMatch(notation === undefined ? /^No notation (fits|accepts)/ : /^$/);
    if (notation !== undefined) {
      found += texts.filter((text) => readInput(parseNotation(notation), Buffer.from(text))).length;
    }
  }
  expect(found).toBeGreaterThan(20);
});

const PAIRS = ['2\n1 5\n7 3\n', '1\n9 9\n', '3\n4 1\n2 8\n6 6\n', '4\n3 3\n1 9\n8 2\n5 7\n', '2\n10 2\n3 10\n'];

test.for([
  ['spaces at the ends of lines', '3 \n1 2 \n 9 4\n5 5 \n', 1],
  ['tabs', '3\n1\t2\n9\t4\n5  5\n', 2],
  ['blank lines at the end', '3\n1 2\n9 4\n5 5\n\n \n', 5],
  ['blank lines at the start and within', '\n3\n\n1 2\n9 4\n\n5 5\n', 1],
])('ignores %s only if asked, and names the test', async ([, text, line]) => {
  expect(await inferFrom([...PAIRS, text])).toMatchObject({
    notation: undefined,
    message: expect.stringContaining(`blanks in 6.in (line ${line}). Correct them, or give --ignore-blanks`),
  });
  const inference = await inferFrom([...PAIRS, text], { ignoreBlanks: true });
  expect(compact(inference)).toBe(compact(await inferFrom([...PAIRS, '3\n1 2\n9 4\n5 5\n'])));
  expect(inference.notes).toEqual([
    `Stray or missing blanks were ignored in 6.in (line ${line}), but are not valid input.`,
  ]);
});

test.for([
  ['an empty test', '', '6.in is empty'],
  ['a binary test', '\0\u0001\u0002', '6.in is not text in UTF-8'],
  ['a test that is cut short', '3\n1 2\n', '6.in ends too soon, after 2 lines'],
])('names %s', async ([, text, cause]) => {
  expect(await inferFrom([...PAIRS, text])).toMatchObject({
    notation: undefined,
    message: expect.stringContaining(cause),
  });
});

test('names a test for whose sake the shape is looser', async () => {
  const { guesses } = await inferFrom([...PAIRS, '1\n1 2\nend\n']);
  expect(guesses[0]).toMatch(
    /^The shape is a guess: most tests have a stricter one, but 6.in differs .* line 3, "end"/,
  );
});

test('reports progress, and stops when it is aborted', async () => {
  const controller = new AbortController();
  const events = [];
  const onProgress = (event) => events.push(event) === 7 && controller.abort(new Error('Stopped.'));
  await expect(inferFrom(PAIRS, { signal: controller.signal, onProgress })).rejects.toThrow('Stopped.');
  expect(events.map(({ type, done }) => `${type} ${done}`).slice(4)).toEqual(['reading 4', 'checking 0', 'checking 1']);
});
