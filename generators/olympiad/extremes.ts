// Scores and x on their bounds. At full size these make the longest scans, walks over values and lists of pairs.
import type { Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { listOf } from '../shared/lists.js';
import { type Candidate, type Draw, defineFamily, MAX_N, MAX_SCORE, shuffleDays, swapDays } from './helpers.js';

const constant =
  (dayOne: number, dayTwo: number, x: number): Draw =>
  (_: Random, n: number): Candidate => ({ x, a: listOf(n, () => dayOne), b: listOf(n, () => dayTwo) });

/** Zero and the top score make the partner needed as negative as it can be. */
const zeroX: Draw = (random, n) => {
  const drawDay = (): number[] => listOf(n, (index) => [0, MAX_SCORE][index] ?? random.magnitude(0, MAX_SCORE));
  return shuffleDays(random, { x: 0, a: drawDay(), b: drawDay() });
};

/** Only top scores count, the days have different numbers of them, and a zero needs a partner above any score. */
const topX: Draw = (random, n) => {
  const drawDay = (): number[] =>
    listOf(n, (index) => [MAX_SCORE, 0][index] ?? random.pick([MAX_SCORE, MAX_SCORE, MAX_SCORE - 1]));
  return shuffleDays(random, { x: 2 * MAX_SCORE, a: drawDay(), b: drawDay() });
};

/** A single pair reaches x, so every other search runs to its end. */
const loneWinner: Draw = (random, n) => {
  const drawDay = (): number[] => listOf(n, (index) => (index === 0 ? MAX_SCORE : random.int(0, MAX_SCORE / 2)));
  return shuffleDays(random, { x: 2 * MAX_SCORE - random.int(0, 1), a: drawDay(), b: drawDay() });
};

/** Every day-one score wants the one day-two score that is not zero, and searches all values for another. */
const lonePartner: Draw = (random, n) => {
  const partner = random.int(0, n - 1);
  return {
    x: MAX_SCORE + 1,
    a: listOf(n, () => MAX_SCORE),
    b: listOf(n, (index) => (index === partner ? MAX_SCORE : 0)),
  };
};

/**
 * Half of day two's scores reach x with any partner, so a solution that tries each answer from n down fails late, n / 2
 * times over.
 */
const halfPartners: Draw = (random, n) => {
  const a = random.ints(n, 1, MAX_SCORE / 2);
  const b = listOf(n, (index) => (2 * index < n ? MAX_SCORE : random.int(0, MAX_SCORE / 2)));
  return shuffleDays(random, { x: MAX_SCORE + 1, a, b });
};

/** Zeros and ones, with more than 2^16 ones a day at full size. */
const bits =
  (x: number, share: number): Draw =>
  (random: Random, n: number): Candidate => {
    const drawDay = (): number[] => listOf(n, () => (random.chance(share) ? 1 : 0));
    return { x, a: drawDay(), b: drawDay() };
  };

export const extremeFamilies: Generator<Olympiad> = [
  defineFamily('all-zero', [1, 7, MAX_N], constant(0, 0, 0)),
  defineFamily('all-top', [1, MAX_N], constant(MAX_SCORE, MAX_SCORE, 2 * MAX_SCORE)),
  defineFamily('all-top-low-x', [MAX_N], constant(MAX_SCORE, MAX_SCORE, MAX_SCORE)),
  defineFamily('zeros-then-tops', [3], constant(0, MAX_SCORE, MAX_SCORE)),
  defineFamily('tops-then-zeros', [4], constant(MAX_SCORE, 0, MAX_SCORE)),
  defineFamily('zero-x', [4, 130, MAX_N], zeroX),
  defineFamily('top-x', [2, 10, 2500], topX),
  defineFamily('lone-winner', [2, MAX_N], loneWinner),
  defineFamily('lone-partner', [5, MAX_N], lonePartner),
  defineFamily('lone-partner-swapped', [6, MAX_N], swapDays(lonePartner)),
  defineFamily('half-partners', [MAX_N], halfPartners),
  defineFamily('half-partners-swapped', [MAX_N], swapDays(halfPartners)),
  defineFamily('bits-either', [24], bits(1, 0.3)),
  defineFamily('bits-both', [MAX_N], bits(2, 0.8)),
];
