// Inputs built around pairs that total exactly x, where one wasted score or one point of error changes the answer.
import type { Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { itemAt, listOf } from '../shared/lists.js';
import {
  type Candidate,
  type Count,
  type Draw,
  defineFamily,
  MAX_N,
  MAX_SCORE,
  shuffleDays,
  swapDays,
} from './helpers.js';

/** Exact pairs, as many as `count` says, among scores too low for any partner, half of them by a single point. */
const plantPairs =
  (count: Count): Draw =>
  (random: Random, n: number): Candidate => {
    const x = random.int(MAX_SCORE + 1, 2 * MAX_SCORE - 1);
    const least = x - MAX_SCORE;
    const exact = random.ints(Math.max(1, Math.min(n, count(random, n))), least, MAX_SCORE);
    exact[0] = MAX_SCORE;
    exact[exact.length - 1] = least;
    const drawUseless = (): number => (random.chance(0.5) ? least - 1 : random.int(0, least - 1));
    const a = listOf(n, (index) => exact[index] ?? drawUseless());
    const b = listOf(n, (index) => (index < exact.length ? x - itemAt(exact, index) : drawUseless()));
    return shuffleDays(random, { x, a, b });
  };

/** Every pair is exact, and the scores 0 and x are both needed. */
const complement: Draw = (random, n) => {
  const a = random.ints(n, 0, MAX_SCORE);
  a[0] = 0;
  a[n - 1] = MAX_SCORE;
  return shuffleDays(random, { x: MAX_SCORE, a, b: a.map((score) => MAX_SCORE - score) });
};

/** Every pair is exact but the one at `position`, a point short. Each score has a partner, yet one pair must fail. */
const onePairShort =
  (position: Count): Draw =>
  (random: Random, n: number): Candidate => {
    const step = random.magnitude(1, Math.floor(MAX_SCORE / n));
    const a = listOf(n, (index) => 1 + index * step);
    const b = a.toReversed();
    const short = position(random, n);
    b[short] = itemAt(b, short) - 1;
    return shuffleDays(random, { x: 2 + (n - 1) * step, a, b });
  };

const inside: Count = (random, n) => random.int(Math.floor(n / 4), Math.floor((3 * n) / 4));
const centre: Count = (_, n) => Math.floor(n / 2);

/** Groups of equal scores whose exact partners come in other numbers, so surpluses must be carried along. */
const unevenGroups: Draw = (random, n) => {
  const levels = random.ints(2 + Math.floor(Math.sqrt(n)), 0, MAX_SCORE);
  const drawLevel = (): number => itemAt(levels, random.int(0, random.int(0, levels.length - 1)));
  const a = listOf(n, drawLevel);
  levels.reverse();
  return { x: MAX_SCORE, a, b: listOf(n, () => MAX_SCORE - drawLevel()) };
};

/**
 * Many scores can use only the few high scores of the other day, so counting the scores that have a partner is too
 * high.
 */
const fewHighScores: Draw = (random, n) => {
  const half = random.magnitude(2, MAX_SCORE / 2);
  const drawDay = (): number[] => {
    const highCount = random.int(1, Math.ceil(n / 3));
    return listOf(n, (index) => (index < highCount ? 2 * half : random.int(0, half - 1)));
  };
  return shuffleDays(random, { x: 2 * half - random.int(0, 1), a: drawDay(), b: drawDay() });
};

/** Day one runs out of useful scores while day two has plenty, so the last search finds nothing and must stop. */
const sparePartners: Draw = (random, n) => {
  const useful = random.int(1, Math.ceil(n / 2));
  const a = listOf(n, (index) =>
    index < useful ? random.int(MAX_SCORE / 2, MAX_SCORE) : random.int(0, MAX_SCORE / 4),
  );
  return shuffleDays(random, { x: MAX_SCORE, a, b: random.ints(n, MAX_SCORE / 2, (3 * MAX_SCORE) / 4 - 1) });
};

/** Day one reaches x alone and day two adds nothing, so a scan finds a partner even past the end of an array. */
const oneDayEnough: Draw = (random, n) => {
  const x = random.magnitude(1, MAX_SCORE);
  return { x, a: random.ints(n, x, MAX_SCORE), b: listOf(n, () => (random.chance(0.5) ? 0 : random.int(0, x))) };
};

/** The scores that decide the answer come first and last, where a sort or a read over the wrong range misses them. */
const decisiveEnds =
  (first: number): Draw =>
  (random: Random, n: number): Candidate => {
    const inner = random.ints(Math.max(0, n - 2), 1, MAX_SCORE - 1);
    const surround = (scores: number[]): number[] => [first, ...scores, MAX_SCORE - first].slice(0, n);
    return { x: MAX_SCORE, a: surround(inner), b: surround(random.shuffle(inner).map((score) => MAX_SCORE - score)) };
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
    [12, 1500, MAX_N],
    plantPairs((random, n) => random.int(Math.ceil((2 * n) / 3), Math.ceil((9 * n) / 10))),
  ),
  defineFamily(
    'all-but-two-exact',
    [9, 1000],
    plantPairs((_, n) => n - 2),
  ),
  defineFamily('complements', [2, 7, 1024, MAX_N], complement),
  defineFamily('one-point-short', [4, 10, MAX_N], onePairShort(inside)),
  defineFamily('one-point-short-swapped', [6, 2001], swapDays(onePairShort(inside))),
  defineFamily('centre-point-short', [3, 101, MAX_N - 1], onePairShort(centre)),
  defineFamily('uneven-crowds', [14, 90, 3000], unevenGroups),
  defineFamily('scarce-stars', [8, 300, 20_000], fewHighScores),
  defineFamily('spare-partners', [2, 70], sparePartners),
  defineFamily('spare-partners-swapped', [5], swapDays(sparePartners)),
  defineFamily('day-one-enough', [1, 6, 12_000], oneDayEnough),
  defineFamily('day-two-enough', [1, 40], swapDays(oneDayEnough)),
  defineFamily('top-first-zero-last', [11], decisiveEnds(MAX_SCORE)),
  defineFamily('zero-first-top-last', [16], decisiveEnds(0)),
];
