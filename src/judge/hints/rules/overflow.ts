// Integers that are too large for their type.
import type { HintRule, ProgramFacts } from '../rule.js';
import { firstDiffersBy, type TokenTest } from '../search-output.js';
import type { BySyntax } from '../source-code.js';

const INTEGER = /^-?\d+$/;

const forIntegers =
  (test: (got: bigint, wanted: bigint) => boolean): TokenTest =>
  (got, wanted) =>
    INTEGER.test(got) && INTEGER.test(wanted) && test(BigInt(got), BigInt(wanted));

const fits = (bits: number, value: bigint): boolean => BigInt.asIntN(bits, value) === value;

/** Whether `got` is what an integer of this size, signed or not, keeps of `wanted`. */
const isWrapped = (bits: number, got: bigint, wanted: bigint): boolean =>
  got !== wanted && (got === BigInt.asIntN(bits, wanted) || got === BigInt.asUintN(bits, wanted));

const WIDE_TYPES: BySyntax<string> = {
  c: '`long long` (with `%lld`)',
  cpp: '`long long`',
  cs: '`long`',
  go: '`int64`',
  hs: '`Int` or `Integer`',
  java: '`long`',
  kt: '`Long`',
  pas: '`int64`',
  rs: '`i64`',
};

const HAS_WIDE_TYPE = /\b(?:long|ll|u?int64(?:_t)?|[iu]64|qword|double|BigInteger)\b/i;
const TOO_LARGE_TO_READ =
  /For input string: "-?\d{10,19}"|(?:Pos|Neg)Overflow|too large or too small for an Int32|out_of_range'\s{1,8}what\(\): {1,4}stoi/;

const looksOverflowed = (got: bigint, wanted: bigint, { syntax, code }: ProgramFacts): boolean => {
  const isWideFree = (): boolean => syntax !== 'go' && syntax !== 'hs' && !HAS_WIDE_TYPE.test(code);
  if (isWrapped(32, got, wanted) && wanted !== -1n) {
    return true;
  }
  // C++'s cin reads a number that is too large as the largest int.
  if (got === 2n ** 31n - 1n && wanted > got) {
    return true;
  }
  // Free Pascal's `integer` has 16 bits.
  if (syntax === 'pas' && isWrapped(16, got, wanted)) {
    return true;
  }
  if (!fits(32, got) || fits(16, got)) {
    return false;
  }
  // A sum or a product wrapped round, and was then divided, as in n * (n + 1) / 2.
  const wasDivided = [2n, 3n, 4n, 6n].some(
    (divisor) => fits(4, BigInt.asIntN(32, (wanted - got) * divisor)) && !fits(16, wanted - got),
  );
  const isNegativeRemainder = got < 0n && wanted >= 0n && /\*[^;\n]{0,80}%/.test(code);
  return wasDivided || ((!fits(32, wanted) || isNegativeRemainder) && isWideFree());
};

export const overflow32: HintRule = {
  id: 'integer-overflow',
  verdicts: ['WA', 'RTE'],
  inRun: (run, program) =>
    program.syntax in WIDE_TYPES &&
    (run.verdict === 'RTE'
      ? TOO_LARGE_TO_READ.test(run.stderr)
      : firstDiffersBy(
          run,
          forIntegers((got, wanted) => looksOverflowed(got, wanted, program)),
        )),
  message: ({ syntax }) => {
    const limit =
      syntax === 'pas' ? '`integer` holds only up to 32767, and a 32-bit `longint`' : 'a 32-bit integer holds only';
    return `This is probably an overflow: ${limit} up to about 2 billion. Use ${WIDE_TYPES[syntax]} for large values, and for every step of the sums and products that lead to them.`;
  },
};

export const overflow64: HintRule = {
  id: 'long-overflow',
  verdicts: ['WA'],
  inRun: (run) =>
    firstDiffersBy(
      run,
      forIntegers((got, wanted) => !fits(64, wanted) && !fits(32, got) && isWrapped(64, got, wanted)),
    ),
  message: () =>
    'This is probably an overflow: even a 64-bit integer holds only about 19 digits. Use a type for big integers, or keep the number as an array of digits.',
};

const isRoundedLikeDouble: TokenTest = (got, wanted) =>
  INTEGER.test(wanted) && Math.abs(Number(wanted)) > 2 ** 53 && Math.abs(Number(got) / Number(wanted) - 1) < 1e-15;

export const lostPrecision: HintRule = {
  id: 'lost-precision',
  verdicts: ['WA'],
  inRun: (run, { syntax, code }) =>
    firstDiffersBy(run, isRoundedLikeDouble) &&
    (syntax === 'js'
      ? !code.includes('BigInt')
      : /\b(?:double|float|pow|sqrt)\b/.test(code) || (syntax === 'py' && /[^/]\/[^/]/.test(code))),
  message: ({ syntax }) => {
    const cures: BySyntax<string> = {
      js: 'Use `BigInt`.',
      py: 'Use integers only: `//` in place of `/`, and `**` in place of `math.pow`.',
    };
    return `The last digits of a large number are wrong. A floating-point number keeps only about 16 digits, and rounds the rest. ${cures[syntax] ?? 'Use integers only, with no `double` and no `pow`.'}`;
  },
};
