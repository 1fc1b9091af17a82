import type { Generator, Random } from 'assize';
import type { Willows } from '../problems/willows/totals.js';
import { defineFamily } from './willows/family.js';
import * as properties from './willows/properties.js';
import * as shapes from './willows/shapes.js';

const { anyShape, tallDecoys, nearTies, noisyClones, uniform } = shapes;

const first = (): number => 1;
const last = (_: Random, n: number): number => n;
const lastButOne = (_: Random, n: number): number => n - 1;
const anyDay = (random: Random, n: number): number => random.int(1, n);
const early = (random: Random, n: number): number => random.int(2, 3 + (n >> 3));
const midway = (random: Random, n: number): number => random.int(Math.ceil(n / 3), Math.ceil((2 * n) / 3));
const late = (random: Random, n: number): number => n - random.int(1, 2 + (n >> 3));

const generator: Generator<Willows> = [
  // Every kind of answer.
  defineFamily('all-ones', [1, 2], { shape: shapes.ones, day: first }),
  defineFamily('all-largest', [1, 4], { shape: shapes.largest, day: anyDay, shift: 'none', maxN: 5 }),
  defineFamily('first-day', [2, 9, 60], { shape: uniform, day: first, shift: 'highest' }),
  defineFamily('first-day-missed', [3, 60], { shape: uniform, day: () => 2, threshold: 'missed', minN: 2 }),
  defineFamily('second-day-missed', [9, 60], {
    shape: uniform,
    day: () => 3,
    when: ({ totals, t }) => totals[2] === t,
    minN: 4,
  }),
  defineFamily('early-day', [9, 60], { shape: tallDecoys, day: early }),
  defineFamily('late-day', [9, 45, 60], { shape: tallDecoys, day: late }),
  defineFamily('last-day-but-one', [9, 60], { shape: uniform, day: lastButOne }),
  defineFamily('last-day', [2, 9, 60], { shape: uniform, day: last, when: properties.isTightBothWays, minN: 2 }),
  defineFamily('last-day-missed', [8, 60], {
    shape: shapes.tallAreSlow,
    day: last,
    threshold: 'missed',
    shift: 'highest',
    minN: 2,
  }),

  // T where the answer changes, and at its bound.
  defineFamily('both-edges', [3, 5, 9, 17, 33, 60], { shape: anyShape, when: properties.isTightBothWays, minN: 2 }),
  defineFamily('total-equals-t', [6, 9, 60], { shape: uniform, threshold: 'missed', shift: 'highest', minN: 3 }),
  defineFamily('largest-t', [9, 60], { shape: uniform, day: anyDay, threshold: 'largest', shift: 'highest' }),
  defineFamily('largest-t-reached', [24, 60], {
    shape: uniform,
    day: midway,
    shift: 'highest',
    when: ({ t }) => t === shapes.MAX_T,
    minN: 20,
  }),
  defineFamily('largest-t-last-day', [9, 60], { shape: shapes.largestTotal, day: last, shift: 'highest', minN: 9 }),
  defineFamily('starts-below-t', [7, 60], { shape: uniform, day: first, when: properties.startsBelowT, minN: 2 }),
  defineFamily('starts-below-t-then-waits', [5, 9, 60], {
    shape: anyShape,
    day: late,
    when: properties.startsBelowT,
    minN: 4,
  }),

  // Totals that go down and up again.
  defineFamily('only-first-day', [8, 60], { shape: anyShape, day: first, when: properties.isOnlyDay, minN: 3 }),
  defineFamily('only-one-day', [6, 9, 25, 60], {
    shape: noisyClones,
    day: midway,
    when: properties.isOnlyDay,
    minN: 4,
  }),
  defineFamily('gap-in-good-days', [7, 9, 40, 60], { shape: noisyClones, when: properties.beatsBinarySearch, minN: 5 }),
  defineFamily('past-a-valley', [9, 60], {
    shape: noisyClones,
    day: late,
    when: properties.isPastLocalMinimum,
    minN: 6,
  }),
  defineFamily('only-second-valley', [9, 60], {
    shape: shapes.threeHeights,
    day: (random, n) => random.int(Math.floor((2 * n) / 3) + 1, n - 2),
    when: (candidate) => properties.isOnlyDay(candidate) && properties.isPastLocalMinimum(candidate),
    minN: 9,
  }),

  // Choices that heuristics get wrong.
  defineFamily('against-greedy', [6, 7, 8, 9, 9, 12, 22, 60], {
    shape: tallDecoys,
    when: properties.beatsGreedy,
    minN: 6,
  }),
  defineFamily('against-swaps', [7, 9, 9, 30, 60], {
    shape: tallDecoys,
    day: midway,
    when: properties.beatsSwaps,
    minN: 7,
  }),
  defineFamily('near-ties', [10, 51, 59, 60, 60], { shape: nearTies, day: midway, shift: 'highest' }),
  defineFamily('tall-are-slow', [4, 9, 60], { shape: shapes.tallAreSlow, day: late }),
  defineFamily('growth-rising', [9, 60], { shape: nearTies, order: 'rising' }),
  defineFamily('growth-falling', [9, 60], { shape: shapes.slowestCut, day: late, order: 'falling' }),

  // Ties.
  defineFamily('same-growth', [8, 60], { shape: shapes.sameGrowth }),
  defineFamily('same-height', [9, 60], { shape: shapes.sameHeight }),
  defineFamily('clones', [9, 60], { shape: shapes.clones, threshold: 'missed', minN: 2 }),
  defineFamily('close-growth', [9, 60], { shape: shapes.closeGrowth, day: late }),
  defineFamily('tiny-values', [4, 9, 20, 60], { shape: shapes.tiny }),

  // Large and mixed values.
  defineFamily('tallest', [9, 60], { shape: uniform, day: late, shift: 'highest' }),
  defineFamily('tallest-left-standing', [9, 60], {
    shape: shapes.allTallest,
    day: late,
    shift: 'none',
    threshold: 'missed',
    minN: 4,
  }),
  defineFamily('largest-sums', [58, 60, 60], {
    shape: shapes.largeSums,
    day: late,
    when: properties.beatsFloats,
    minN: 50,
  }),
  defineFamily('giants', [5, 9, 60, 60], { shape: shapes.fewVeryFast, day: late, shift: 'none' }),
  defineFamily('giants-missed', [9, 60, 60], {
    shape: shapes.fewVeryFast,
    day: late,
    shift: 'none',
    threshold: 'missed',
    minN: 3,
  }),
  defineFamily('extremes', [9, 60], { shape: shapes.extremes, shift: 'none' }),
  defineFamily('extremes-missed', [9, 60], { shape: shapes.extremes, shift: 'none', threshold: 'missed', minN: 3 }),
  defineFamily('mixed-magnitudes', [9, 36, 60], { shape: shapes.magnitudes }),
];

export default generator;
