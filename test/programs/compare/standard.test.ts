import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STANDARD_CHECKERS, standardChecker } from '../../../src/programs/compare/standard.js';

const check = (name, output, answer) => standardChecker(name)(Buffer.from(output), Buffer.from(answer));
const UNTIDY = ['1 2\r\n3\r\n', '1 2  \n3 \n', '1 2\n3', '\ufeff1 2\n3\n', '1 2\n3\n\n\n'];

describe.each(['tokens', 'lines', 'floats', 'yesno'])('%s', (name) => {
  test.each(UNTIDY)('accepts %j on either side', (text) => {
    expect(check(name, text, '1 2\n3\n').verdict).toBe('AC');
    expect(check(name, '1 2\n3\n', text).verdict).toBe('AC');
  });
});

test.each(STANDARD_CHECKERS)('%s compares bytes that are not UTF-8, and escapes them', (name) => {
  expect(check(name, [0x61, 0xff, 0x1b], [0x61, 0xfe, 0x1b])).toMatchObject({
    verdict: 'WA',
    message: 'Line 1: expected "a\\xfe\\x1b", got "a\\xff\\x1b".',
  });
});

test.each([
  ['2 2', 'Line 1, token 2: expected nothing more, got "2".'],
  ['2abc', 'Line 1: expected "2", got "2abc", which has other characters after its digits.'],
  ['2.0', 'Line 1: expected "2", got "2.0", which has a decimal point.'],
  ['0x2', 'Line 1: expected "2", got "0x2", which is hexadecimal.'],
  ['\n\n3', 'Line 3: expected "2", got "3".'],
  ['', 'Line 1: expected "2", but the output is empty.'],
])('%j against the integer 2 says what was wrong', (output, message) => {
  expect(check('tokens', output, '2\n')).toMatchObject({ verdict: 'WA', message });
});

test.each([
  ['tokens', '9007199254740993', '9007199254740992', 'WA'],
  ['tokens', 'yes', 'YES', 'WA'],
  ['floats', 'nan', '1.5', 'WA'],
  ['floats', '0', 'inf', 'WA'],
  ['floats', 'inf', '0', 'WA'],
  ['floats', 'inf', 'inf\n', 'AC'],
  ['floats', 'Infinity', 'inf', 'AC'],
  ['floats', '-inf', 'inf', 'WA'],
  ['floats', '1e999', '2e999', 'WA'],
  ['floats', '0.500001', '0.5', 'AC'],
  ['floats', '0.5000011', '0.5', 'WA'],
  ['floats', '1.0000009e9', '1000000000', 'AC'],
  ['floats', '-0.000', '0', 'AC'],
  ['floats', '0x2', '2', 'WA'],
  ['floats', '.', '0', 'WA'],
  ['floats', '-', '0', 'WA'],
  ['floats', 'Case 1.0', 'case 1', 'WA'],
  ['floats:1e-9', '0.500001', '0.5', 'WA'],
  ['Float:0.1', '0.55', '0.5', 'AC'],
  ['yes/no', 'yEs no 3', 'YES NO 3', 'AC'],
  ['yesno', 'no', 'YES', 'WA'],
  ['yesno', 'yess', 'YES', 'WA'],
  ['yesno', 'yes abc', 'YES ABC', 'WA'],
])('%s: %j against %j is %s', (name, output, answer, verdict) => {
  expect(check(name, output, answer).verdict).toBe(verdict);
});

test.each([...UNTIDY.map((text) => ['exact', text]), ['lines', '1\n2\n3\n'], ['lines', ' 1 2\n3\n']])(
  '%s says that %j differs only in white space',
  (name, output) => {
    expect(check(name, output, '1 2\n3\n')).toMatchObject({
      verdict: 'WA',
      message: expect.stringContaining('Only white space differs'),
    });
  },
);

test('quotes long tokens where they first differ', () => {
  const row = '.'.repeat(20_000);
  const { message } = check('tokens', `${row}#${row}`, `${row}o${row}`);
  expect(message).toMatch(/^Line 1: expected "…\.{20}o\.{19}…", got "…\.{20}#\.{19}…"\.$/);
});

test('agrees with splitting the text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\r'), maxLength: 6 });
  const models = {
    tokens: (value) => value.trim().split(/\s+/).join(' '),
    lines: (value) => value.trimEnd().replace(/[ \r]+\n/g, '\n'),
    exact: (value) => value,
  };
  const agrees = (prefix, a, b, name) =>
    (check(name, prefix + a, prefix + b).verdict === 'AC') === (models[name](prefix + a) === models[name](prefix + b));
  const prefix = fc.constantFrom('', '', '', 'ab '.repeat(1535));
  fc.assert(fc.property(prefix, text, text, fc.constantFrom(...Object.keys(models)), agrees), {
    seed: 1,
    numRuns: 10_000,
  });
});

test('knows no other names, and refuses a bad tolerance', () => {
  expect(standardChecker('floats.ts')).toBeUndefined();
  for (const name of ['floats:', 'floats:x', 'floats:-1', 'floats:1e9']) {
    expect(() => standardChecker(name)).toThrow(/tolerance must be/);
  }
});
