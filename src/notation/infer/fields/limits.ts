// The likely limit behind the greatest or the least of some values.
import { absolute, exact, greatest, type Int, least, negate, subtract } from '../../exact.js';

interface Limit {
  readonly value: Int;
  readonly text: string;
  /** The bits that it takes to choose this limit. */
  readonly cost: number;
}

/** The extreme value of each input, and how many values lie in the outer half of the range. */
export interface Extremes {
  readonly ofInputs: readonly Int[];
  readonly nearby: number;
}

export interface Bound extends Pick<Limit, 'value' | 'text'> {
  /** Whether some value is at the bound, or as near it as chance would come. */
  readonly isReached: boolean;
}

const LEADING_DIGITS: readonly (readonly [digits: number, cost: number])[] = [
  [10, 0],
  [20, 1.5],
  [50, 2],
  [30, 3],
  [40, 5],
  [15, 5.5],
  [25, 5.5],
  [60, 7],
  [80, 7],
  [70, 8],
  [90, 8],
  [12, 8],
];

const MAX_EXPONENT = 40;
/** Below this, a number is written in full. */
const SHORT_FROM = 10_000;
/** How often a test is at a limit on purpose. */
const AT_LIMIT = 0.3;
/** How much less often a test is just below a limit. */
const JUST_BELOW_BITS = 3;
/** Limits such as 52 or 365 are common, but large ones are round. */
const MAX_ODD_LIMIT = 2000;
const NEAR_LIMIT = 1.02;
const MISS_BITS_PER_INPUT = 0.6;
const MAX_MISS_BITS = 11;
/** Values that follow a pattern are not so many independent draws. */
const MAX_NEARBY = 20_000;

/** A number that goes no higher is likely a flag or a kind of query. */
export const MAX_FLAG = 2;

const roundLimits = (exponent: number): Limit[] => [
  ...LEADING_DIGITS.filter(([digits]) => exponent > 0 || digits % 10 === 0).map(([digits, cost]) => {
    const value = exact((BigInt(digits) * 10n ** BigInt(exponent)) / 10n);
    const text = value < SHORT_FROM ? `${value}` : `${digits / 10}e${exponent}`;
    return { value, cost: value === 1 ? 1.5 : cost, text };
  }),
  {
    value: exact(10n ** BigInt(exponent) - 1n),
    cost: 7,
    text: exponent <= 4 ? `${10 ** exponent - 1}` : `1e${exponent}-1`,
  },
];

/** The widths of machine integers, and their neighbours. */
const USUAL_POWERS = [8, 15, 16, 20, 30, 31, 32, 60, 63, 64];

const binaryLimits = (exponent: number): Limit[] =>
  [0, 1].map((less) => {
    const value = exact(2n ** BigInt(exponent) - BigInt(less));
    const power = less === 0 ? `2^${exponent}` : `2^${exponent}-1`;
    return { value, cost: USUAL_POWERS.includes(exponent) ? 5 : 8, text: value < SHORT_FROM ? `${value}` : power };
  });

const LIMITS: readonly Limit[] = [
  ...Array.from({ length: MAX_EXPONENT + 1 }, (_, exponent) => roundLimits(exponent)).flat(),
  ...Array.from({ length: 128 }, (_, exponent) => binaryLimits(exponent + 1)).flat(),
  // One below the usual moduli.
  { value: 998_244_352, cost: 5, text: '998244352' },
  { value: 1_000_000_006, cost: 5, text: '1e9+6' },
];

const log2 = (value: Int): number => Math.log2(Number(value) + 1);

const literal = (value: Int): Limit => ({ value, text: `${value}`, cost: 2 + 2 * log2(absolute(value)) });

const hitsOf = (value: Int, ofInputs: readonly Int[]): number =>
  ofInputs.length < MIN_INPUTS_FOR_BOUNDS && absolute(value) < 10 ? 0 : ofInputs.filter((own) => own === value).length;

const best = (limits: readonly Limit[], costOf: (limit: Limit) => number): Limit =>
  limits.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));

/** The limit that gives the values in the fewest bits: a round one, unless the inputs keep stopping short of it. */
export const upperLimit = ({ ofInputs, nearby }: Extremes, isSize = false): Bound => {
  const max = ofInputs.reduce(greatest);
  if (max <= 0) {
    return { value: max === 0 ? 0 : -1, text: max === 0 ? '0' : '-1', isReached: max >= -1 };
  }
  // The values of samples are chosen to be easy to read.
  const isFlag = max <= MAX_FLAG && nearby > max;
  const draws =
    ofInputs.length < MIN_INPUTS_FOR_BOUNDS && max < 10 && !isFlag ? nearby / 4 : Math.min(nearby, MAX_NEARBY);
  const hits = hitsOf(max, ofInputs);
  const bitsPerHit = Math.log2(AT_LIMIT * Number(max));
  const hitBits = ({ value }: Limit): number => {
    const gap = Number(subtract(value, max));
    return gap > 1 + Number(max) / 1e4 ? 0 : hits * Math.max(0, bitsPerHit - Math.sign(gap) * JUST_BELOW_BITS);
  };
  // Of many tests, some have a size at its limit or close to it.
  const missBits = ({ value }: Limit): number =>
    isSize && max <= MAX_ODD_LIMIT && Number(value) > NEAR_LIMIT * Number(max) + 1
      ? Math.min(MAX_MISS_BITS, MISS_BITS_PER_INPUT * ofInputs.length)
      : 0;
  const { value, text } = best(
    [...LIMITS.filter((limit) => limit.value >= max && limit.value <= 10 * Number(max)), literal(max)],
    (limit) => limit.cost + draws * (log2(limit.value) - log2(max)) + missBits(limit) - hitBits(limit),
  );
  return { value, text, isReached: Number(max) >= 0.99 * Number(value) };
};

const negated = ({ value, text, isReached }: Bound): Bound => ({
  value: negate(value),
  text: /.[-+]/.test(text) ? `-(${text})` : `-${text}`,
  isReached,
});

const MAX_LEAST_SIZE = 4;
const LOWER_COSTS = [1, 0, 3, 5];
/** Fewer inputs are likely to be samples, which are at no limit on purpose. */
export const MIN_INPUTS_FOR_BOUNDS = 5;
/** A bound that no value reaches is taken to mirror the other one, if that is at most this many times as far from 0. */
const MAX_MIRROR_RATIO = 10;

const isNear = (far: Bound, near: Bound): boolean =>
  Math.abs(Number(far.value) / Number(near.value)) <= MAX_MIRROR_RATIO;

/** `nearby` counts the values that are below half the least, if that is negative, or else below twice the least. */
const lowerLimit = ({ ofInputs, nearby }: Extremes, upper: Bound, isSize: boolean): Bound => {
  const min = ofInputs.reduce(least);
  if (min < 0) {
    const own = upperLimit({ ofInputs: ofInputs.map(negate), nearby });
    const isMirror =
      upper.value >= -min && (upper.value <= own.value || (!own.isReached && (nearby < 10 || isNear(upper, own))));
    const isLoneMarker = min === -1 && upper.value > 1;
    return negated(isMirror && !isLoneMarker ? { ...upper, isReached: own.isReached } : own);
  }
  // A setter tests the least size, and an input below it would be invalid.
  if (isSize && min <= MAX_LEAST_SIZE) {
    return { value: min, text: `${min}`, isReached: true };
  }
  // An upper limit like 2^30-1 or 998244352 goes with 0.
  const first = /-1$|\+6$|^998244352$/.test(upper.text) && min > 1000 ? 0 : 1;
  const small = LOWER_COSTS.map((cost, value) => ({ value, text: `${value}`, cost: value === first ? -1 : cost }));
  const round = LIMITS.filter(({ value }) => value > 3 && value <= min && value > Number(min) / 2);
  const limits = [...small, ...round.map((limit) => ({ ...limit, cost: limit.cost + 9 })), literal(min)];
  const hitBits = hitsOf(min, ofInputs) * Math.max(3, Math.log2(AT_LIMIT * Number(min)));
  const { value, text } = best(
    limits.filter((limit) => limit.value <= min),
    (limit) => limit.cost + (limit.value < min ? Math.min(nearby / 4, 12) : -hitBits),
  );
  return { value, text, isReached: Number(min) - Number(value) <= (min <= 10 ? 0 : Number(upper.value) / 100) };
};

export interface Bounds {
  readonly low: Bound;
  readonly high: Bound;
}

/** A setter tests both limits of a number that `isSize`. */
export const likelyBounds = (mins: Extremes, maxes: Extremes, isSize: boolean): Bounds => {
  const isWellTested = isSize && mins.ofInputs.length >= MIN_INPUTS_FOR_BOUNDS;
  const high = upperLimit(maxes, isWellTested && mins.ofInputs.every((min) => min >= 0));
  const low = lowerLimit(mins, high, isWellTested);
  const isMirror = !high.isReached && high.value > 0 && -low.value > high.value && isNear(low, high);
  const mirrored = { value: negate(low.value), text: low.text.replace(/^-\(?|\)$/g, ''), isReached: false };
  return { low, high: isMirror ? mirrored : high };
};
