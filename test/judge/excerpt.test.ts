import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerpt, excerptPair } from '../../src/judge/excerpt.js';

const marked = ({ lines, mark }) => lines[mark.line].slice(mark.start, mark.end);
const pair = (output, answer, outcome = {}) =>
  excerptPair(Buffer.from(output), Buffer.from(answer), { verdict: 'WA', message: '', ...outcome });
const numbers = Array.from({ length: 100 }, (_, index) => `${index + 1}\n`).join('');

test('shows a small file whole, without BOM or CRLF', () => {
  expect(excerpt(Buffer.from('\ufeffa\r\n\n\x1b\tб'))).toEqual({
    lines: ['a', '', '\\x1b\\tб'],
    firstLine: 1,
    moreLines: 0,
  });
  expect(excerpt(Buffer.alloc(0)).lines).toEqual([]);
});

test('shows the lines around the first unequal token', () => {
  const { expected, actual } = pair(numbers.replace('50', 'x'), numbers);
  expect(expected).toMatchObject({ firstLine: 47, moreLines: 44, mark: { line: 3 } });
  expect([marked(expected), marked(actual)]).toEqual(['50', 'x']);
});

test('finds the place in a long line and in a long token', () => {
  for (const filler of ['щ '.repeat(5000), '.'.repeat(5000)]) {
    const { actual } = pair(`${filler}X${filler}`, `${filler}Y${filler}`);
    expect(actual.lines[0]).toMatch(/^….{90,100}…$/);
    expect(marked(actual)[0]).toBe('X');
  }
});

test('marks missing text with an empty mark', () => {
  expect(pair('1 2\n', '1 2 3\n').actual.mark).toEqual({ line: 0, start: 3, end: 3 });
  expect(pair('', '1').actual).toMatchObject({ lines: [''], mark: { line: 0, start: 0, end: 0 } });
});

test("prefers the checker's place, and marks nothing without a WA", () => {
  const { expected, actual } = pair('1 2\r\n', '3 4', { outputSpan: { start: 3, end: 4 } });
  expect([marked(actual), expected.mark]).toEqual(['\\r', undefined]);
  expect(pair('1', '2', { verdict: 'AC' }).actual.mark).toBeUndefined();
});

test('is bounded and printable for any bytes', () => {
  const file = fc.uint8Array({ maxLength: 3000, size: 'max' });
  const holds = (array, offset, length) => {
    const start = offset % (array.length + 1);
    const { lines, mark } = excerpt(Buffer.from(array), { start, end: Math.min(array.length, start + length) });
    expect(lines.length).toBeLessThanOrEqual(10);
    expect(lines.filter((line) => line.length > 115 || /\p{Cc}/u.test(line))).toEqual([]);
    expect(mark.start <= mark.end && mark.end <= lines[mark.line].length).toBe(true);
  };
  fc.assert(fc.property(file, fc.nat(), fc.nat(200), holds), { seed: 1, numRuns: 200 });
});
