// Keys that make the hash tables of standard libraries take quadratic time. Each attack first makes the table grow to
// a known size, then builds one long chain, and then looks up its far end for as long as the input lasts.
import { itemAt } from '../../../support/required.js';
import { add, clamp, divide, greatest, type Int, least, multiply, type Range, subtract } from '../../exact.js';

export interface Attack {
  /** About how many keys or slots the table inspects in all. */
  readonly steps: number;
  keys(): Int[];
}

/** The best attack with `length` keys in a range, or undefined if there is no room for any. */
export type Attacker = (range: Range, length: number, isDistinct: boolean) => Attack | undefined;

/** This many steps pass any time limit. */
const ENOUGH_STEPS = 2e10;

/** The smallest table that will do comes first, since a program that stores only some keys never fills a larger one. */
const bestOf = (attacks: readonly Attack[]): Attack | undefined =>
  attacks.find(({ steps }) => steps >= ENOUGH_STEPS) ?? attacks.toSorted((a, b) => b.steps - a.steps)[0];

/** The multiples of `step` in the range that are not negative: the first, and how many. */
const multiplesIn = ({ min, max }: Range, step: number): { first: Int; count: number } => {
  const first = multiply(divide(add(greatest(0, min), step - 1), step), step);
  return { first, count: first > max ? 0 : Number(least(2 ** 31, add(divide(subtract(max, first), step), 1))) };
};

/** A table with chains has `buckets` buckets while it holds more than `before` keys and at most `capacity`. */
const chainAttack = (
  range: Range,
  length: number,
  isDistinct: boolean,
  table: { before: number; capacity: number; buckets: number },
): Attack[] => {
  const { before, capacity, buckets } = table;
  const { first, count } = multiplesIn(range, buckets);
  const chain = Math.min(count, capacity - before, length - before);
  if (chain < 2) {
    return [];
  }
  const repeats = isDistinct ? 0 : length - before - chain;
  const keyAt = (index: number): Int => {
    if (index < before || (isDistinct && index >= before + chain)) {
      // These only fill the table, and skip the chain's bucket.
      return least(range.max, add(first, index + 1 + Math.floor(index / (buckets - 1))));
    }
    return add(first, multiply((index - before) % chain, buckets));
  };
  return [{ steps: (chain * (chain + repeats)) / 2, keys: () => Array.from({ length }, (_, index) => keyAt(index)) }];
};

/** `sizes` are the numbers of buckets that a table goes through, each of which it keeps until it has as many keys. */
const againstChains =
  (sizes: readonly number[]): Attacker =>
  (range, length, isDistinct) =>
    bestOf(
      sizes.flatMap((buckets, index) =>
        chainAttack(range, length, isDistinct, { before: sizes[index - 1] ?? 0, capacity: buckets, buckets }),
      ),
    );

/** `std::unordered_map` and `unordered_set` in GCC, whose hash of an integer is the integer. */
export const againstGcc: Attacker = againstChains([
  13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697, 1_447_153,
]);

/** The same for a table that starts from 3 buckets, as after `reserve(2)` and in older versions. */
export const againstOlderGcc: Attacker = againstChains([
  3, 7, 17, 37, 79, 167, 337, 709, 1493, 3209, 6427, 12_983, 26_267, 53_201, 107_897, 218_971, 444_487, 902_483,
]);

/** The first `count` different slots that CPython tries for `key`, in runs of `run` neighbours. */
const probedSlots = (key: Int, slots: number, run: number, count: number): number[] => {
  const seen = new Set<number>();
  let perturbation = BigInt(key);
  let slot = Number(perturbation % BigInt(slots));
  while (seen.size < count) {
    const last = slot + run <= slots ? slot + run - 1 : slot;
    for (let near = slot; near <= last && seen.size < count; near++) {
      seen.add(near);
    }
    perturbation >>= 5n;
    slot = (5 * slot + 1 + Number(perturbation % BigInt(slots))) % slots;
  }
  return [...seen];
};

/** Each of `tables` is a number of slots, and the most keys that a table of that size holds. */
const againstProbing =
  (run: number, tables: readonly (readonly [slots: number, capacity: number])[]): Attacker =>
  (range, length, isDistinct) =>
    bestOf(
      tables.flatMap(([slots, capacity], index): Attack[] => {
        const { first, count } = multiplesIn(range, slots);
        const filled = Math.min(capacity - 2, Math.max(length >> 1, (tables[index - 1]?.[1] ?? 0) + 1));
        if (isDistinct || count < 2 || filled >= length) {
          return [];
        }
        const keys = (): Int[] => {
          const victim = add(first, slots);
          const blockers = probedSlots(victim, slots, run, filled).map((slot) => add(first, slot));
          return Array.from({ length }, (_, position) => blockers[position] ?? victim);
        };
        return [{ steps: filled * (length - filled), keys }];
      }),
    );

const tablesOf = (bits: readonly number[], load: number): [number, number][] =>
  bits.map((count) => [2 ** count, Math.floor(load * 2 ** count)]);

export const againstPythonDict: Attacker = againstProbing(1, tablesOf([10, 11, 12, 13, 14, 15, 16, 17, 18, 19], 2 / 3));

/** A set grows fourfold until it has 50,000 keys, and tries ten neighbouring slots at a time. */
export const againstPythonSet: Attacker = againstProbing(10, tablesOf([11, 13, 15, 17, 18, 19], 3 / 5));

/** The keys of an attack, for one array or column after another. Where there is none, the lower bound. */
export const attackSource = (
  attacker: Attacker,
  isDistinct: boolean,
): ((low: Int, high: Int, index: number, length: number) => Int) => {
  let keys: Int[] = [];
  return (low, high, index, length) => {
    if (keys.length !== length) {
      keys = attacker({ min: low, max: high }, length, isDistinct)?.keys() ?? new Array(length).fill(low);
    }
    return clamp(itemAt(keys, index), low, high);
  };
};
