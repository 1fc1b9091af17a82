// Inputs built around pairs that total exactly x, where one wasted score or one point of error changes the answer.
import type { Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import {
  type Build,
  type Count,
  type Draft,
  defineFamily,
  FULL,
  makeScores,
  shuffleDays,
  swapDays,
  TOP,
} from './parts.js';

/** Exact pairs, as many as `count` says, among scores too low for any partner, half of them by a single point. */
const plantPairs =
  (count: Count): Build =>
  (random: Random, n: number): Draft => {
    const x = random.int(TOP + 1, 2 * TOP - 1);
    const least = x - TOP;
    const exact = random.ints(Math.max(1, Math.min(n, count(random, n))), least, TOP);
    exact[0] = TOP;
    exact[exact.length - 1] = least;
    const drawUseless = (): number => (random.chance(0.5) ? least - 1 : random.int(0, least - 1));
    const a = makeScores(n, (index) => exact[index] ?? drawUseless());
    const b = makeScores(n, (index) => (index < exact.length ? x - exact[index]! : drawUseless()));
    return shuffleDays(random, { x, a, b });
  };

/** Every pair is exact, and the scores 0 and x are both needed. */
const complement: Build = (random, n) => {
  const a = random.ints(n, 0, TOP);
  a[0] = 0;
  a[n - 1] = TOP;
  return shuffleDays(random, { x: TOP, a, b: a.map((score) => TOP - score) });
};

/** Every pair is exact but the one at `place`, a point short. Each score has a partner, yet one pair must fail. */
const dent =
  (place: Count): Build =>
  (random: Random, n: number): Draft => {
    const step = random.magnitude(1, Math.floor(TOP / n));
    const a = makeScores(n, (index) => 1 + index * step);
    const b = a.toReversed();
    b[place(random, n)]!--;
    return shuffleDays(random, { x: 2 + (n - 1) * step, a, b });
  };

const inside: Count = (random, n) => random.int(Math.floor(n / 4), Math.floor((3 * n) / 4));
const centre: Count = (_, n) => Math.floor(n / 2);

/** Crowds of equal scores whose exact partners come in other numbers, so surpluses must be carried along. */
const unevenCrowds: Build = (random, n) => {
  const levels = random.ints(2 + Math.floor(Math.sqrt(n)), 0, TOP);
  const drawLevel = (): number => levels[random.int(0, random.int(0, levels.length - 1))]!;
  const a = makeScores(n, drawLevel);
  levels.reverse();
  return { x: TOP, a, b: makeScores(n, () => TOP - drawLevel()) };
};

/** Many scores can use only the few stars of the other day, so counting the scores that have a partner is too high. */
const scarceStars: Build = (random, n) => {
  const half = random.magnitude(2, TOP / 2);
  const drawDay = (): number[] => {
    const stars = random.int(1, Math.ceil(n / 3));
    return makeScores(n, (index) => (index < stars ? 2 * half : random.int(0, half - 1)));
  };
  return shuffleDays(random, { x: 2 * half - random.int(0, 1), a: drawDay(), b: drawDay() });
};

/** Day one runs out of useful scores while day two has plenty, so the last search finds nothing and must stop. */
const sparePartners: Build = (random, n) => {
  const useful = random.int(1, Math.ceil(n / 2));
  const a = makeScores(n, (index) => (index < useful ? random.int(TOP / 2, TOP) : random.int(0, TOP / 4)));
  return shuffleDays(random, { x: TOP, a, b: random.ints(n, TOP / 2, (3 * TOP) / 4 - 1) });
};

/** Day one reaches x alone and day two adds nothing, so a scan finds a partner even past the end of an array. */
const oneDayEnough: Build = (random, n) => {
  const x = random.magnitude(1, TOP);
  return { x, a: random.ints(n, x, TOP), b: makeScores(n, () => (random.chance(0.5) ? 0 : random.int(0, x))) };
};

/** The scores that decide the answer come first and last, where a sort or a read over the wrong range misses them. */
const decisiveEnds =
  (first: number): Build =>
  (random: Random, n: number): Draft => {
    const inner = random.ints(Math.max(0, n - 2), 1, TOP - 1);
    const surround = (scores: number[]): number[] => [first, ...scores, TOP - first].slice(0, n);
    return { x: TOP, a: surround(inner), b: surround(random.shuffle(inner).map((score) => TOP - score)) };
  };

export const plantedFamilies: Generator<Olympiad> = [
  defineFamily(
    'one-exact-pair',
    [1, 2, 9, 150],
    plantPairs(() => 1),
  ),
  defineFamily(
    'two-exact-pairs',
    [2, 3, 500],
    plantPairs(() => 2),
  ),
  defineFamily(
    'all-but-one-exact',
    [4, 257],
    plantPairs((_, n) => n - 1),
  ),
  defineFamily(
    'most-exact',
    [12, 1500, FULL],
    plantPairs((random, n) => random.int(Math.ceil((2 * n) / 3), Math.ceil((9 * n) / 10))),
  ),
  defineFamily(
    'all-but-two-exact',
    [9, 1000],
    plantPairs((_, n) => n - 2),
  ),
  defineFamily('complements', [2, 7, 1024, FULL], complement),
  defineFamily('one-point-short', [4, 10, FULL], dent(inside)),
  defineFamily('one-point-short-swapped', [6, 2001], swapDays(dent(inside))),
  defineFamily('centre-point-short', [3, 101, FULL - 1], dent(centre)),
  defineFamily('uneven-crowds', [14, 90, 3000], unevenCrowds),
  defineFamily('scarce-stars', [8, 300, 20_000], scarceStars),
  defineFamily('spare-partners', [2, 70], sparePartners),
  defineFamily('spare-partners-swapped', [5], swapDays(sparePartners)),
  defineFamily('day-one-enough', [1, 6, 12_000], oneDayEnough),
  defineFamily('day-two-enough', [1, 40], swapDays(oneDayEnough)),
  defineFamily('top-first-zero-last', [11], decisiveEnds(TOP)),
  defineFamily('zero-first-top-last', [16], decisiveEnds(0)),
];
