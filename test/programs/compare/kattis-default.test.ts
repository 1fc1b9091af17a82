import { expect, test } from 'vitest';
import { kattisComparison } from '../../../src/programs/compare/kattis-default.js';

const compare = (flags, output, answer) =>
  kattisComparison(flags.split(' ').filter(Boolean))(Buffer.from(output), Buffer.from(answer));

test.each([
  ['', ' yEs\r\n\n2', 'Yes 2\n', 'AC'],
  ['', 'yess', 'YES', 'WA'],
  ['', '[', '{', 'WA'],
  ['', 'Я', 'я', 'WA'],
  ['', '1.0', '1', 'WA'],
  ['', '1 2', '1', 'WA'],
  ['', '\ufeff1', '1', 'WA'],
  ['case_sensitive', 'yes', 'Yes', 'WA'],
  ['space_change_sensitive', 'A b\n', 'a B\n', 'AC'],
  ['space_change_sensitive', 'a b', 'a b\n', 'WA'],
  ['space_change_sensitive', ' a', 'a', 'WA'],
  ['space_change_sensitive', 'A\tb', 'a b', 'WA'],
  ['space_change_sensitive float_tolerance 0', '1.00 +2 3\n', '1 2 3.0\n', 'AC'],
  ['space_change_sensitive float_tolerance 0', '1.00  2\n', '1 2\n', 'WA'],
  ['float_absolute_tolerance 0.5', '100.5', '100', 'AC'],
  ['float_absolute_tolerance 0.5', '101', '100', 'WA'],
  ['float_relative_tolerance 0.5', '-15e1', '-100', 'AC'],
  ['float_relative_tolerance 0.5', '0.001', '0', 'WA'],
  ['float_tolerance 0.5', '.5 150. OK', '0 100 ok', 'AC'],
  ['float_tolerance 0.5 case_sensitive', 'INF', 'inf', 'WA'],
  ['float_tolerance 0.5', 'nan', '1', 'WA'],
  ['float_tolerance 0.5', '0x1', '1', 'WA'],
  ['float_tolerance 0.5 float_tolerance 0.1', '1.3', '1', 'WA'],
])('with flags %j, %j for %j is %s', (flags, output, answer, verdict) => {
  expect(compare(flags, output, answer).verdict).toBe(verdict);
});

test('says where and by how much an output differs', () => {
  expect(compare('float_relative_tolerance 0.01', 'a\n1 12\n', 'A\n1 10\n')).toMatchObject({
    message: 'Line 2, token 2: expected "10", got "12": a difference of 2.00e+0, where 1.00e-1 is allowed.',
    outputSpan: { start: 4, end: 6 },
  });
  expect(compare('space_change_sensitive', 'a\nB \n', 'a\nb\n')).toMatchObject({
    message: 'White space differs. Line 2: expected "\\n", got " ".',
    outputSpan: { start: 3, end: 4 },
  });
});

test.each([
  ['case_sensitve', /no flag "case_sensitve".*case_sensitive/],
  ['float_tolerance', /needs a number/],
  ['float_tolerance -1', /got "-1"/],
])('refuses the flags %j', (flags, message) => {
  expect(() => compare(flags, '', '')).toThrow(message);
});
