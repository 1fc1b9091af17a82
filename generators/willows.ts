import type { Generator, Random } from 'assize';
import type { Willows } from '../problems/willows/totals.js';
import { aimFamily } from './willows/aim.js';
import * as shapes from './willows/shapes.js';
import * as traps from './willows/traps.js';

const { anyShape, lures, nearTies, tiers, uniform } = shapes;

const first = (): number => 1;
const last = (_: Random, n: number): number => n;
const lastButOne = (_: Random, n: number): number => n - 1;
const anyDay = (random: Random, n: number): number => random.int(1, n);
const early = (random: Random, n: number): number => random.int(2, 3 + (n >> 3));
const midway = (random: Random, n: number): number => random.int(Math.ceil(n / 3), Math.ceil((2 * n) / 3));
const late = (random: Random, n: number): number => n - random.int(1, 2 + (n >> 3));

const generator: Generator<Willows> = [
  // Every kind of answer.
  aimFamily('all-ones', [1, 2], { shape: shapes.ones, day: first }),
  aimFamily('all-largest', [1, 4], { shape: shapes.largest, day: anyDay, lift: 'none', upTo: 5 }),
  aimFamily('first-day', [2, 9, 60], { shape: uniform, day: first, lift: 'highest' }),
  aimFamily('first-day-missed', [3, 60], { shape: uniform, day: () => 2, edge: 'missed', from: 2 }),
  aimFamily('second-day-missed', [9, 60], {
    shape: uniform,
    day: () => 3,
    when: ({ totals, t }) => totals[2] === t,
    from: 4,
  }),
  aimFamily('early-day', [9, 60], { shape: lures, day: early }),
  aimFamily('late-day', [9, 45, 60], { shape: lures, day: late }),
  aimFamily('last-day-but-one', [9, 60], { shape: uniform, day: lastButOne }),
  aimFamily('last-day', [2, 9, 60], { shape: uniform, day: last, when: traps.onBothEdges, from: 2 }),
  aimFamily('last-day-missed', [8, 60], {
    shape: shapes.tallAreSlow,
    day: last,
    edge: 'missed',
    lift: 'highest',
    from: 2,
  }),

  // T on the edge, and at its bound.
  aimFamily('both-edges', [3, 5, 9, 17, 33, 60], { shape: anyShape, when: traps.onBothEdges, from: 2 }),
  aimFamily('total-equals-t', [6, 9, 60], { shape: uniform, edge: 'missed', lift: 'highest', from: 3 }),
  aimFamily('largest-t', [9, 60], { shape: uniform, day: anyDay, edge: 'largest', lift: 'highest' }),
  aimFamily('largest-t-reached', [24, 60], {
    shape: uniform,
    day: midway,
    lift: 'highest',
    when: ({ t }) => t === shapes.MAX_T,
    from: 20,
  }),
  aimFamily('largest-t-last-day', [9, 60], { shape: shapes.heaviest, day: last, lift: 'highest', from: 9 }),
  aimFamily('starts-below-t', [7, 60], { shape: uniform, day: first, when: traps.startsBelow, from: 2 }),
  aimFamily('starts-below-t-then-waits', [5, 9, 60], { shape: anyShape, day: late, when: traps.startsBelow, from: 4 }),

  // Totals that go down and up again.
  aimFamily('only-first-day', [8, 60], { shape: anyShape, day: first, when: traps.onlyDay, from: 3 }),
  aimFamily('only-one-day', [6, 9, 25, 60], { shape: tiers, day: midway, when: traps.onlyDay, from: 4 }),
  aimFamily('gap-in-good-days', [7, 9, 40, 60], { shape: tiers, when: traps.beatsBisection, from: 5 }),
  aimFamily('past-a-valley', [9, 60], { shape: tiers, day: late, when: traps.pastValley, from: 6 }),
  aimFamily('only-second-valley', [9, 60], {
    shape: shapes.terraces,
    day: (random, n) => random.int(Math.floor((2 * n) / 3) + 1, n - 2),
    when: (draft) => traps.onlyDay(draft) && traps.pastValley(draft),
    from: 9,
  }),

  // Choices that heuristics get wrong.
  aimFamily('against-greedy', [6, 7, 8, 9, 9, 12, 22, 60], { shape: lures, when: traps.beatsGreedy, from: 6 }),
  aimFamily('against-swaps', [7, 9, 9, 30, 60], { shape: lures, day: midway, when: traps.beatsSwaps, from: 7 }),
  aimFamily('near-ties', [10, 51, 59, 60, 60], { shape: nearTies, day: midway, lift: 'highest' }),
  aimFamily('tall-are-slow', [4, 9, 60], { shape: shapes.tallAreSlow, day: late }),
  aimFamily('growth-rising', [9, 60], { shape: nearTies, order: 'rising' }),
  aimFamily('growth-falling', [9, 60], { shape: shapes.slowestCut, day: late, order: 'falling' }),

  // Ties.
  aimFamily('same-growth', [8, 60], { shape: shapes.sameGrowth }),
  aimFamily('same-height', [9, 60], { shape: shapes.sameHeight }),
  aimFamily('clones', [9, 60], { shape: shapes.clones, edge: 'missed', from: 2 }),
  aimFamily('close-growth', [9, 60], { shape: shapes.closeGrowth, day: late }),
  aimFamily('tiny-values', [4, 9, 20, 60], { shape: shapes.tiny }),

  // Large and mixed values.
  aimFamily('tallest', [9, 60], { shape: uniform, day: late, lift: 'highest' }),
  aimFamily('tallest-left-standing', [9, 60], {
    shape: shapes.allTallest,
    day: late,
    lift: 'none',
    edge: 'missed',
    from: 4,
  }),
  aimFamily('largest-sums', [58, 60, 60], { shape: shapes.largeSums, day: late, when: traps.beatsFloats, from: 50 }),
  aimFamily('giants', [5, 9, 60, 60], { shape: shapes.giants, day: late, lift: 'none' }),
  aimFamily('giants-missed', [9, 60, 60], { shape: shapes.giants, day: late, lift: 'none', edge: 'missed', from: 3 }),
  aimFamily('extremes', [9, 60], { shape: shapes.extremes, lift: 'none' }),
  aimFamily('extremes-missed', [9, 60], { shape: shapes.extremes, lift: 'none', edge: 'missed', from: 3 }),
  aimFamily('mixed-magnitudes', [9, 36, 60], { shape: shapes.magnitudes }),
];

export default generator;
