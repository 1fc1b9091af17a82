// The values of a checktestdata script. Its integers and floats have any size and precision.

/** A float. The denominator is positive. */
export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

export type Value = bigint | Fraction | string | boolean;

/** The script cannot go on with this input, which is therefore invalid. */
export class Rejection extends Error {}

/** The script needs more than Assize can do, which says nothing about the input. */
export class Unsupported extends Error {}

const MAX_POWER_BITS = 10_000_000n;

const toFraction = (value: Value): Fraction => {
  if (typeof value === 'bigint') {
    return { numerator: value, denominator: 1n };
  }
  if (typeof value !== 'object') {
    throw new Rejection('a number is needed');
  }
  return value;
};

export const toInteger = (value: Value): bigint => {
  if (typeof value !== 'bigint') {
    throw new Rejection('an integer is needed');
  }
  return value;
};

export const toText = (value: Value): string => {
  if (typeof value !== 'string') {
    throw new Rejection('a string is needed');
  }
  return value;
};

export const toBoolean = (value: Value): boolean => {
  if (typeof value !== 'boolean') {
    throw new Rejection('a condition is needed');
  }
  return value;
};

const nonZero = (divisor: bigint): bigint => {
  if (divisor === 0n) {
    throw new Rejection('division by zero');
  }
  return divisor;
};

/** In lowest terms, so that equal values have equal keys and sums stay short. */
const fraction = (numerator: bigint, denominator: bigint): Fraction => {
  let [a, b] = [numerator, nonZero(denominator)];
  while (b !== 0n) {
    [a, b] = [b, a % b];
  }
  const divisor = a < 0n === denominator < 0n ? a : -a;
  return { numerator: numerator / divisor, denominator: denominator / divisor };
};

const integerPower = (base: bigint, exponent: bigint): bigint => {
  if (exponent < 0n) {
    throw new Rejection('an exponent is negative');
  }
  if (BigInt(base.toString(2).length - 1) * exponent > MAX_POWER_BITS) {
    throw new Unsupported(`makes a number of over ${MAX_POWER_BITS} bits`);
  }
  return base ** exponent;
};

/** For text such as `-1.25e3`. */
export const parseFloatValue = (text: string): Fraction => {
  const [digits = '', exponent = '0'] = text.split(/e/i);
  const [whole = '', decimals = ''] = digits.split('.');
  const scale = BigInt(exponent) - BigInt(decimals.length);
  const numerator = BigInt(whole + decimals);
  return scale < 0n
    ? fraction(numerator, integerPower(10n, -scale))
    : fraction(numerator * integerPower(10n, scale), 1n);
};

export type Operation = (a: Value, b: Value) => Value;

const arithmetic =
  (onIntegers: (a: bigint, b: bigint) => bigint, onFractions: (a: Fraction, b: Fraction) => Fraction): Operation =>
  (a, b) =>
    typeof a === 'bigint' && typeof b === 'bigint' ? onIntegers(a, b) : onFractions(toFraction(a), toFraction(b));

export const add = arithmetic(
  (a, b) => a + b,
  (a, b) => fraction(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator),
);

export const multiply = arithmetic(
  (a, b) => a * b,
  (a, b) => fraction(a.numerator * b.numerator, a.denominator * b.denominator),
);

export const divide = arithmetic(
  (a, b) => a / nonZero(b),
  (a, b) => fraction(a.numerator * b.denominator, a.denominator * b.numerator),
);

export const subtract: Operation = (a, b) => add(a, multiply(-1n, b));

export const remainder: Operation = (a, b) => toInteger(a) % nonZero(toInteger(b));

export const power: Operation = (base, exponent) => {
  const raise = (integer: bigint): bigint => integerPower(integer, toInteger(exponent));
  if (typeof base === 'bigint') {
    return raise(base);
  }
  const { numerator, denominator } = toFraction(base);
  return { numerator: raise(numerator), denominator: raise(denominator) };
};

const order = <Item extends bigint | string>(a: Item, b: Item): number => Number(a > b) - Number(a < b);

/** Negative if `a` is less, and positive if it is greater. */
export const compare = (a: Value, b: Value): number => {
  if (typeof a === 'string') {
    return order(a, toText(b));
  }
  if (typeof a === 'bigint' && typeof b === 'bigint') {
    return order(a, b);
  }
  const [x, y] = [toFraction(a), toFraction(b)];
  return order(x.numerator * y.denominator, y.numerator * x.denominator);
};

/** The same for equal values, and different for others. */
export const keyOf = (value: Value): string => {
  if (typeof value === 'object') {
    return value.denominator === 1n ? String(value.numerator) : `${value.numerator}/${value.denominator}`;
  }
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
};
