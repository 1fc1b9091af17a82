// Distributions that decide how often each value occurs: once, as in a permutation, exactly twice, or by a power law.
import { itemAt } from '../../../support/required.js';
import { add, clamp, type Int, remainder, subtract } from '../../exact.js';
import type { Random } from '../../random.js';
import { between, type Distribution } from '../distributions.js';

/** Makes a whole list of ranks from 0. */
type Ranks = (random: Random, length: number) => number[];

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Each rank counts up from the lower bound, and wraps around at the upper one. */
const consecutive =
  (ranksOf: Ranks): Distribution =>
  (random) => {
    let ranks: number[] = [];
    return (low, high, index, length) => {
      ranks = index === 0 || ranks.length !== length ? ranksOf(random, length) : ranks;
      return add(low, remainder(itemAt(ranks, index), add(subtract(high, low), 1)));
    };
  };

export const eachOnce: Distribution = consecutive((random, length) => random.shuffle(upTo(length)));

/** A permutation whose cycles all have one length, but for the last. */
export const cycles: Distribution = consecutive((random, length) => {
  const cycleLength = random.pick([length, length, 2, 3, random.magnitude(1, length)]);
  const order = random.shuffle(upTo(length));
  const ranks = upTo(length);
  for (const [place, index] of order.entries()) {
    const first = place - (place % cycleLength);
    ranks[index] = itemAt(order, place + 1 < Math.min(length, first + cycleLength) ? place + 1 : first);
  }
  return ranks;
});

/** If each item names another: a long path with short branches, which ends in a cycle. */
export const longChain: Distribution = consecutive((random, length) => {
  const reach = random.pick([1, 1, 3]);
  const nextOf = (index: number): number => index + random.int(1, reach);
  return upTo(length)
    .map(nextOf)
    .map((next) => (next < length ? next : random.int(0, length - 1)));
});

/** The two copies of each rank nest as brackets do. */
const nestedPairs: Ranks = (random, length) => {
  const openShare = random.pick([0, 0.5, 0.5, 1]);
  const open: number[] = [];
  let opened = 0;
  return upTo(length).map((index) => {
    const closed = open.length < length - index - 1 && random.chance(openShare) ? undefined : open.pop();
    if (closed === undefined) {
      open.push(opened++);
    }
    return closed ?? opened - 1;
  });
};

const nearlyNestedPairs: Ranks = (random, length) => {
  const ranks = nestedPairs(random, length);
  const first = random.int(0, length - 1);
  const second = (first + random.int(1, 2)) % length;
  return ranks.with(first, itemAt(ranks, second)).with(second, itemAt(ranks, first));
};

const shuffledGroups: Ranks = (random, length) => {
  const size = random.pick([2, 2, 3]);
  return random.shuffle(upTo(length).map((index) => Math.floor(index / size)));
};

/** Each half has every rank once. */
const twoHalves: Ranks = (random, length) => {
  const half = upTo((length + 1) >> 1);
  return [...half, ...(random.chance(0.5) ? half : random.shuffle(half))].slice(0, length);
};

/** In these, each value occurs exactly twice, or three times, as far as the length and the range allow. */
export const EQUAL_COUNTS: readonly Distribution[] = [nestedPairs, nearlyNestedPairs, shuffledGroups, twoHalves].map(
  consecutive,
);

/** Numbers from a pool. `slotAt` chooses among its values, which are drawn when they are first used. */
const pooled =
  (createSlots: (random: Random) => (index: number, length: number) => number): Distribution =>
  (random) => {
    const slotAt = createSlots(random);
    const pool = new Map<number, Int>();
    return (low, high, index, length) => {
      const slot = slotAt(index, length);
      const value = pool.get(slot) ?? between(random, low, high);
      pool.set(slot, value);
      return clamp(value, low, high);
    };
  };

/** A few values are frequent, and many are rare. */
export const skewed: Distribution = pooled((random) => (_index, length) => random.magnitude(0, length >> 1));

export const periodic: Distribution = pooled((random) => {
  let period: number | undefined;
  return (index, length) => {
    period ??= random.magnitude(2, Math.max(2, length >> 1));
    return index % period;
  };
});
