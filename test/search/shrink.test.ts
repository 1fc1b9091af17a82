import { expect, test } from 'vitest';
import { parseNotation } from '../../src/notation/parse.js';
import { shrink } from '../../src/search/shrink.js';

const numbers = (bytes) =>
  bytes
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));

const options = (run, more = {}) => ({
  probe: { test: run, answer: async () => Buffer.from('0') },
  notation: parseNotation('n:1..1e5; a[n]:0..9'),
  budgetMs: 60_000,
  width: 2,
  onBetter: () => undefined,
  ...more,
});

const ones = (n) => Buffer.from(`${n}\n${Array(n).fill(1).join(' ')}\n`);

test('with only a validator, counts are guessed and lowered with each deletion', async () => {
  const run = async (input) => {
    const [[n, q], a = [], ...queries] = numbers(input);
    const isValid = a.length === n && queries.length === q && q >= 1 && queries.every((line) => line.length === 1);
    return isValid && a.some((x) => x > 40) ? { input, verdict: 'WA' } : undefined;
  };
  const first = { input: Buffer.from('5 3\n1 2 77 4 5\n9\n8\n7\n'), verdict: 'WA' };
  const { failing, minimal } = await shrink(first, options(run, { notation: undefined }));
  expect([failing.input.toString(), minimal]).toEqual(['1 1\n41\n0\n', true]);
});

test('the verdict stays the same', async () => {
  const run = async (input) => ({ input, verdict: numbers(input)[0][0] >= 3 ? 'WA' : 'RTE' });
  const { failing } = await shrink({ input: ones(9), verdict: 'WA' }, options(run));
  expect(failing).toEqual({ input: Buffer.from('3\n0 0 0\n'), verdict: 'WA' });
});

test('a slow failure stays well past the limit, and is not called minimal', async () => {
  const run = async (input, margin = { time: 1 }) =>
    numbers(input)[0][0] > 1000 * margin.time ? { input, verdict: 'TLE' } : undefined;
  const { failing, minimal } = await shrink({ input: ones(20_000), verdict: 'TLE' }, options(run));
  expect([numbers(failing.input)[0][0], minimal]).toEqual([2001, false]);
});

test('an abort returns the best so far', async () => {
  const controller = new AbortController();
  const run = async (input) => (numbers(input)[0][0] >= 3 ? { input, verdict: 'WA' } : undefined);
  const more = { signal: controller.signal, onBetter: () => controller.abort() };
  const { failing, minimal } = await shrink({ input: ones(40), verdict: 'WA' }, options(run, more));
  expect(numbers(failing.input)[0][0]).toBeLessThan(40);
  expect(minimal).toBe(false);
});

test('a result cut short by the budget is not called minimal', async () => {
  const run = async (input) => ({ input, verdict: 'WA' });
  expect(await shrink({ input: ones(9), verdict: 'WA' }, options(run, { budgetMs: -1 }))).toMatchObject({
    minimal: false,
    probes: 0,
  });
});

test('with only a validator, whole cases are deleted and equal numbers are lowered together', async () => {
  const run = async (input) => {
    const [[t], ...rest] = numbers(input);
    const values = rest.filter((_, index) => index % 2 === 1).flat();
    const isValid =
      rest.length === 2 * t && rest.every((line, index) => line.length === 1 && (index % 2 === 1 || line[0] === 1));
    return isValid && values.some((x, i) => x >= 3 && values.indexOf(x) < i) ? { input, verdict: 'WA' } : undefined;
  };
  const first = { input: Buffer.from('3\n1\n10\n1\n7\n1\n10\n'), verdict: 'WA' };
  const { failing } = await shrink(first, options(run, { notation: undefined }));
  expect(failing.input.toString()).toBe('2\n1\n3\n1\n3\n');
});
