import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stress } from '../../src/index.js';
import { withRuntime } from '../../src/languages/runtime.js';
import { sizeOfInput } from '../../src/search/input-size.js';
import { openOracle } from '../../src/search/oracle.js';
import { openSubject } from '../../src/search/subject.js';
import { folderWith } from '../helpers/files.js';
import { file, NOTATION } from './programs.js';

const WRONG = "it's wrong.c";
const run = (name, options = {}) =>
  stress(undefined, file(name), { reference: file('sum.ts'), input: NOTATION, trials: 200, ...options });
const generated = { input: undefined, reference: file('right.c'), generator: file('generator.c') };

test('shrinks to the least input, whatever the number of jobs, and saves it once, without overwriting', async () => {
  const save = folderWith({ 'stress-1.ans': 'mine' });
  const [one, three] = [await run(WRONG, { jobs: 1, save }), await run(WRONG, { jobs: 3, save })];
  const least = { input: '3\n0 0 0\n', expected: '0\n', actual: '1\n', verdict: 'WA', minimal: true };
  expect(one.counterexample).toMatchObject(least);
  expect(three).toMatchObject({ trials: one.trials, counterexample: least });
  const saved = ['stress-1.ans', 'stress-2.in', 'stress-2.ans'].map((name) => readFileSync(join(save, name), 'utf8'));
  expect(saved).toEqual(['mine', least.input, least.expected]);
  expect(three.counterexample.saved).toEqual(one.counterexample.saved);
});

test('two sources in a row are pointed to --reference', async () => {
  await expect(stress(file(WRONG), file('right.c'))).rejects.toThrow('a brute force follows --reference');
});

test('says what it tried when it finds nothing', async () => {
  const result = await run('right.c', { trials: 80 });
  expect(result).toMatchObject({ trials: 80, counterexample: null, sizes: { least: 1, most: 2000 }, notes: [] });
  expect(result.families.reduce((sum, { trials }) => sum + trials, 0)).toBe(80);
});

test('runs each input once, and stops when there are no more', async () => {
  const result = await run('right.c', { input: 'n:1..2; a[n]:0..1' });
  expect(result).toMatchObject({ trials: 6, notes: [expect.stringContaining('ended early')] });
});

test.for([
  ['overflows.c', 'WA'],
  ['hangs.c', 'TLE'],
])('reaches full size within 200 trials: %s', async ([name, verdict]) => {
  const { counterexample } = await run(name, { shrinkMs: 0, timeLimitMs: 100 });
  expect(counterexample).toMatchObject({ verdict, minimal: false });
});

test('stays below the size where the reference is slow, and runs the solution alone above it', async () => {
  const result = await run('crashes.c', { reference: file('slow.ts'), shrinkMs: 0 });
  expect(result.counterexample).toMatchObject({ verdict: 'RTE', expected: null });
  expect(result.notes[0]).toMatch(/too slow on large inputs, so answers were compared only up to size \d\d?\./);
});

test('deep recursion on a large input is no fault of the reference', async () => {
  const result = await run('right.c', { reference: file('deep.c'), trials: 60 });
  expect(result).toMatchObject({ counterexample: null, notes: [expect.stringContaining('runs out of stack')] });
});

test('shrinks what a generator made through the notation, or else keeps the smallest seen', async () => {
  const described = await run(WRONG, { ...generated, input: NOTATION });
  expect(described.counterexample).toMatchObject({ input: '3\n0 0 0\n', minimal: true });
  const bare = await run(WRONG, generated);
  expect(bare.counterexample).toMatchObject({ input: expect.stringMatching(/^3\n/), minimal: false });
});

test.for([
  ['right.c', { reference: file('exits.c') }, /The reference .*exits\.c .*4[\s\S]*The input was:\n {2}2\n/],
  ['right.c', { input: `${NOTATION}; where sum(a) % 2 == 5` }, /no input is valid: `sum\(a\) % 2 == 5` cannot hold/],
  ['right.c', { input: `${NOTATION}; where sum(a) % 2 == 1 and sum(a) % 4 == 0` }, /no input that satisfies/],
  ['right.c', { generator: file('long-generator.c') }, /given the seed 1, made invalid input: line 1/],
  ['right.c', { generator: file('right.c') }, /The generator .*given the seed 1, .*9/],
  ['right.c', { checker: file('checker.ts') }, /checker\.ts:1 threw an error: oops/],
  ['right.c', { reference: 'missing.py' }, /The reference missing\.py does not exist/],
  ['right.c', { input: undefined, reference: file('right.c') }, /Nothing describes the input/],
  ['broken.c', {}, /The solution .*broken\.c does not compile/],
])('reports a fault as what it is: %s %#', async ([name, options, message]) => {
  await expect(run(name, options)).rejects.toThrow(message);
});

test('an abort resolves with the best so far', async () => {
  const controller = new AbortController();
  const onProgress = ({ type }) => type === 'shrinking' && controller.abort();
  const result = await run(WRONG, { signal: controller.signal, onProgress });
  expect(result).toMatchObject({ interrupted: true, counterexample: { verdict: 'WA', minimal: false } });
});

test('an oracle remembers trials up to its bound, and makes the same ones again past it', async () => {
  const { problem } = await openSubject('willows', {});
  await withRuntime({}, async (runtime) => {
    const oracle = await openOracle(runtime, problem, { memoryBytes: 1 });
    const trial = (index) => oracle.trial(index, oracle.inputAt(index));
    const kept = await trial(0);
    const dropped = await trial(40);
    expect(await trial(0)).toBe(kept);
    expect(await trial(40)).not.toBe(dropped);
    expect(await trial(40)).toEqual(dropped);
  });
});

test('measures numbers by count and words by length', () => {
  expect(sizeOfInput(Buffer.from('3 -1200\nabc 0.123456 -\n'))).toEqual({ weight: 7, digits: 4 });
});
