// Distributions of heights and growth. Heights may be out of range: family.ts shifts them all, or discards the draw.
import type { Random } from 'assize';
import type { Grove } from '../../problems/willows/totals.js';
import { itemAt, listOf } from '../shared/lists.js';

export const MAX_VALUE = 100_000;
export const MAX_T = 1_000_000;

/** Draws `n` willows, for a test whose answer is to be `day`. */
export type Shape = (random: Random, n: number, day: number) => Grove;

/** Cutting everything leaves about S·N²/2, so much faster growth than this has no answer. */
const growthLimit = (n: number): number => Math.floor(Math.min((2 * MAX_T) / (n * n), (2 * MAX_VALUE) / (n + 1)));

const drawGrowth = (random: Random, n: number): number =>
  random.chance(0.6) ? random.int(growthLimit(n) >> 2, growthLimit(n)) : random.magnitude(n + 1, growthLimit(n));

const drawHeight = (random: Random, n: number, growth: number): number =>
  Math.min(MAX_VALUE, growth * random.int(1, 2 * n));

export const uniform: Shape = (random, n) => {
  const growth = drawGrowth(random, n);
  return { v: random.ints(n, 1, drawHeight(random, n, growth)), s: random.ints(n, 1, growth) };
};

export const tiny: Shape = (random, n) => ({
  v: random.ints(n, 1, random.int(2, 2 * n)),
  s: random.ints(n, 1, random.int(2, 4)),
});

export const ones: Shape = (_, n) => ({ v: listOf(n, () => 1), s: listOf(n, () => 1) });

export const largest: Shape = (_, n) => ({ v: listOf(n, () => MAX_VALUE), s: listOf(n, () => MAX_VALUE) });

export const sameGrowth: Shape = (random, n, day) => {
  const { v, s } = uniform(random, n, day);
  return { v, s: s.fill(itemAt(s, 0)) };
};

export const sameHeight: Shape = (random, n, day) => {
  const { v, s } = uniform(random, n, day);
  return { v: v.fill(itemAt(v, 0)), s };
};

/** No willow is both taller and faster than another, so none can be ruled out early. */
export const tallAreSlow: Shape = (random, n, day) => {
  const { v, s } = uniform(random, n, day);
  return { v: v.sort((left, right) => right - left), s: s.sort((left, right) => left - right) };
};

/** A few kinds of identical willows. Each kind adds a local maximum to the daily totals. */
export const clones: Shape = (random, n, day) => {
  const { v, s } = uniform(random, n, day);
  const kinds = random.ints(n, 0, Math.min(n - 1, random.int(1, 4)));
  return { v: kinds.map((kind) => itemAt(v, kind)), s: kinds.map((kind) => itemAt(s, kind)) };
};

/** `clones`, with enough noise that the choice within a kind matters. */
export const noisyClones: Shape = (random, n, day) => {
  const { v, s } = clones(random, n, day);
  const noise = 1 + (Math.min(...s) >> 3);
  return { v: v.map((height) => height + random.int(0, noise * day)), s: s.map((rate) => rate + random.int(0, noise)) };
};

/** A few willows at or near the greatest growth among slow ones: sums and products get as large as they can. */
export const fewVeryFast: Shape = (random, n) => {
  const count = random.pick([1, 2, 3, 3, 4, 4]);
  const slow = random.magnitude(2, growthLimit(n) >> 1);
  const height = random.pick([MAX_VALUE, Math.floor(MAX_T / Math.max(10, n))]);
  // One rate in each stretch between the points where 16 bits, or 32 with a height packed in, wrap round.
  const fast = [
    MAX_VALUE,
    MAX_VALUE - random.pick([0, 0, random.int(1, 12_000)]),
    random.int(35_000, 42_000),
    random.int(22_000, 32_000),
  ];
  return {
    v: listOf(n, () => (random.chance(0.2) ? height : random.int(1, height))),
    s: listOf(n, (index) => (index < count ? itemAt(fast, index) : random.int(1, slow))),
  };
};

/**
 * A few very fast willows, with all but the last few cuts tall: the heights and what is cut from them both add up to
 * tens of millions.
 */
export const largeSums: Shape = (random, n, day) => ({
  v: listOf(n, (willow) => (willow < day - 1 ? random.int(90_000, 95_000) : random.int(1, 9))),
  s: listOf(n, (willow) => (willow < 3 ? random.int(90_000, MAX_VALUE) : random.int(1, growthLimit(n) >> 1))),
});

export const allTallest: Shape = (random, n) => ({
  v: listOf(n, () => MAX_VALUE),
  s: random.ints(n, 1, drawGrowth(random, n)),
});

/** Three steps of height. The totals dip after the top step, dip a little lower after the second, then stay above. */
export const threeHeights: Shape = (random, n, day) => {
  const growth = 1 + (drawGrowth(random, n) >> 1);
  const top = Math.floor(n / 3) + random.int(-1, 0);
  const second = growth * (n - ((top + day + 1) >> 1));
  const heightOf = (willow: number): number => {
    if (willow < top) {
      return second + growth * n;
    }
    return willow < day ? second : 1;
  };
  return { v: listOf(n, heightOf), s: random.ints(n, growth, growth + (growth >> 4)) };
};

/** `tallDecoys` in which the two slowest willows are too tall to leave, so a sort must be right to its very end. */
export const slowestCut: Shape = (random, n, day) => {
  const { v, s } = tallDecoys(random, n, day);
  const slow = itemAt(
    s.toSorted((left, right) => left - right),
    Math.min(1, n - 1),
  );
  const tall = Math.max(...v) + day * Math.max(...s);
  return { v: v.map((height, willow) => (itemAt(s, willow) <= slow ? tall : height)), s };
};

/** Only values at the ends of their range. */
export const extremes: Shape = (random, n) => {
  const draw = (high: boolean): number => (high ? MAX_VALUE - random.pick([0, 0, 1]) : random.pick([1, 1, 2]));
  const tall = random.int(1, n);
  return { v: listOf(n, () => draw(random.int(1, n) <= tall)), s: listOf(n, () => draw(random.int(0, n) < 3)) };
};

/** Values of every length, which also sort differently as text. */
export const magnitudes: Shape = (random, n) => ({
  v: listOf(n, () => random.magnitude(1, MAX_VALUE)),
  s: listOf(n, () => random.magnitude(1, Math.min(MAX_VALUE, 8 * growthLimit(n)))),
});

/**
 * Every willow is within a small margin of being worth a cut, and a random `day` of them just are. Each day gets a
 * price, and each willow the height at which its best day just pays that price. No fixed ranking of the willows finds
 * the chosen ones, and simple bounds do not prune a search for them.
 */
export const nearTies: Shape = (random, n, day) => {
  const s = random.ints(n, 1, drawGrowth(random, n));
  const chosen = s.slice(0, day).sort((left, right) => left - right);
  const prices = [0];
  for (let index = 1; index < day; index++) {
    prices.push(itemAt(prices, index - 1) + random.int(itemAt(chosen, index - 1), itemAt(chosen, index)));
  }
  const margin = random.magnitude(1, 1 + Math.floor(Math.max(...chosen) / (4 * n)));
  const breakEven = (rate: number): number => Math.min(...prices.map((price, index) => price - index * rate));
  return {
    v: s.map((rate, willow) => breakEven(rate) + (willow < day ? random.int(0, margin) : -random.int(1, margin))),
    s,
  };
};

/**
 * `nearTies` with some chosen willows made far taller. The best plan is the same, but greedy cuts them on the wrong
 * day.
 */
export const tallDecoys: Shape = (random, n, day) => {
  const { v, s } = nearTies(random, n, day);
  const boost = Math.max(...s) * random.int(1, day);
  const share = random.pick([0.25, 0.5]);
  return {
    v: v.map((height, willow) => height + (willow < day && random.chance(share) ? random.int(1, boost) : 0)),
    s,
  };
};

/** Growth rates a few apart on a large base: sorting them by a rounded or blended key goes wrong. */
export const closeGrowth: Shape = (random, n, day) => {
  const base = random.int(growthLimit(n) >> 2, growthLimit(n) >> 1);
  const s = random.ints(n, base, base + n);
  return { v: random.ints(n, 1, random.pick([n * day, Math.min(MAX_VALUE, n * base) >> 1])), s };
};

/** Cutting all `n` leaves exactly the largest total that any T allows. */
export const largestTotal: Shape = (random, n) => {
  const s = listOf(n, () => 1);
  let spare = MAX_T - 1 - (n * (n - 1)) / 2;
  // Speeding up the `count` fastest by one costs 0 + 1 + ... + (count - 1), and a count of 2 takes up the remainder.
  for (let count = n; count >= 2; count--) {
    const cost = (count * (count - 1)) / 2;
    const step =
      count === 2
        ? spare
        : Math.min(Math.floor(spare / cost), random.int(0, Math.floor((2 * spare) / cost / (count - 1))));
    spare -= step * cost;
    for (let willow = 0; willow < count; willow++) {
      s[willow] = itemAt(s, willow) + step;
    }
  }
  return { v: random.ints(n, 1, MAX_VALUE >> 2), s };
};

const SHAPES = [uniform, tiny, tallAreSlow, clones, noisyClones, magnitudes, nearTies, tallDecoys, closeGrowth];

export const anyShape: Shape = (random, n, day) => random.pick(SHAPES)(random, n, day);
