// Numbers that are nearly right.
import type { HintRule } from '../rule.js';
import { differsOnlyBy, type TokenTest } from '../search-output.js';

const DECIMAL = /^-?\d+(?:\.(\d*))?(e[+-]?\d+)?$/i;
const INTEGER = /^-?\d+$/;

interface Decimal {
  value: number;
  /** What its last digit is worth. */
  unit: number;
}

const parseDecimal = (token: string): Decimal | undefined => {
  const [found, fraction = '', exponent] = DECIMAL.exec(token) ?? [];
  const value = Number(found);
  // C++ prints six digits by default, and leaves out the zeros at the end, as in 1e+06.
  const unit = exponent === undefined ? 10 ** -fraction.length : Math.abs(value) * 1e-5;
  return found === undefined ? undefined : { value, unit };
};

const isWholeAsReal: TokenTest = (got, wanted) => INTEGER.test(wanted) && /^(-?\d+)\.0+$/.exec(got)?.[1] === wanted;

const isTruncated: TokenTest = (got, wanted) =>
  /^-?\d+\.0+$/.test(got) &&
  DECIMAL.test(wanted) &&
  Number(got) !== Number(wanted) &&
  Number(got) === Math.trunc(Number(wanted));

const isRoundedDifferently: TokenTest = (gotToken, wantedToken) => {
  const got = parseDecimal(gotToken);
  const wanted = parseDecimal(wantedToken);
  if (got === undefined || wanted === undefined || (INTEGER.test(gotToken) && INTEGER.test(wantedToken))) {
    return false;
  }
  const gap = Math.abs(got.value - wanted.value);
  const size = Math.abs(wanted.value);
  if (got.unit === wanted.unit) {
    return gap <= size * 1e-6 || (gap < 1.5 * got.unit && gap <= size / 100);
  }
  return gap < Math.max(got.unit, wanted.unit, size * 1e-6) && gap <= size / 2;
};

export const wholeNumberAsReal: HintRule = {
  id: 'whole-number-as-real',
  verdicts: ['WA'],
  inRun: (run) => differsOnlyBy(run, isWholeAsReal),
  message: ({ syntax }) =>
    `The program prints a whole number with a decimal point, as 7.0 in place of 7. ${syntax === 'py' ? 'Read with `int`, not `float`, and divide with `//`, since `/` always gives a float.' : 'Keep it in an integer type, or round it to one before you print it.'}`,
};

export const integerDivision: HintRule = {
  id: 'integer-division',
  verdicts: ['WA'],
  inRun: (run, { code }) => differsOnlyBy(run, isTruncated) && code.includes('/'),
  message: ({ syntax }) =>
    `The output is the answer rounded down, with its fraction lost. ${syntax === 'py' ? 'Divide with `/`, not `//`.' : 'Dividing two integers drops the fraction, so make one of them a real number first, as in `sum / 2.0`.'}`,
};

const FIXED_DIGITS: Readonly<Record<string, string>> = {
  c: 'printf("%.6f", x)',
  cpp: 'cout << fixed << setprecision(6) << x',
  go: 'fmt.Printf("%.6f", x)',
  java: 'System.out.printf("%.6f", x)',
  js: 'x.toFixed(6)',
  pas: 'writeln(x:0:6)',
  py: 'print(f"{x:.6f}")',
  rs: 'println!("{:.6}", x)',
};

export const rounding: HintRule = {
  id: 'rounding',
  verdicts: ['WA'],
  isFallback: true,
  inRun: (run) => differsOnlyBy(run, isRoundedDifferently),
  message: ({ syntax }) => {
    const example = FIXED_DIGITS[syntax];
    return `The output differs from the answer only in rounding, or in how its numbers are written. Print as many digits after the decimal point as the statement asks for${example === undefined ? '' : `: \`${example}\` prints six`}. Compute with full precision, and round only when you print.`;
  },
};
