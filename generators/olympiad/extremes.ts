// Scores and x on their bounds. At full size these make the longest scans, walks over values and lists of pairs.
import type { Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { type Build, type Draft, defineFamily, FULL, makeScores, shuffleDays, swapDays, TOP } from './parts.js';

const constant =
  (dayOne: number, dayTwo: number, x: number): Build =>
  (_: Random, n: number): Draft => ({ x, a: makeScores(n, () => dayOne), b: makeScores(n, () => dayTwo) });

/** Zero and the top score make the partner needed as negative as it can be. */
const zeroX: Build = (random, n) => {
  const drawDay = (): number[] => makeScores(n, (index) => [0, TOP][index] ?? random.magnitude(0, TOP));
  return shuffleDays(random, { x: 0, a: drawDay(), b: drawDay() });
};

/** Only top scores count, the days have different numbers of them, and a zero needs a partner above any score. */
const topX: Build = (random, n) => {
  const drawDay = (): number[] => makeScores(n, (index) => [TOP, 0][index] ?? random.pick([TOP, TOP, TOP - 1]));
  return shuffleDays(random, { x: 2 * TOP, a: drawDay(), b: drawDay() });
};

/** A single pair reaches x, so every other search runs to its end. */
const loneWinner: Build = (random, n) => {
  const drawDay = (): number[] => makeScores(n, (index) => (index === 0 ? TOP : random.int(0, TOP / 2)));
  return shuffleDays(random, { x: 2 * TOP - random.int(0, 1), a: drawDay(), b: drawDay() });
};

/** Every day-one score wants the one day-two score that is not zero, and searches all values for another. */
const lonePartner: Build = (random, n) => {
  const partner = random.int(0, n - 1);
  return { x: TOP + 1, a: makeScores(n, () => TOP), b: makeScores(n, (index) => (index === partner ? TOP : 0)) };
};

/** Half of day two lifts anyone, so a solution that tries each answer from n down fails late, n / 2 times over. */
const halfPartners: Build = (random, n) => {
  const a = random.ints(n, 1, TOP / 2);
  const b = makeScores(n, (index) => (2 * index < n ? TOP : random.int(0, TOP / 2)));
  return shuffleDays(random, { x: TOP + 1, a, b });
};

/** Zeros and ones, with more than 2^16 ones a day at full size. */
const bits =
  (x: number, share: number): Build =>
  (random: Random, n: number): Draft => {
    const drawDay = (): number[] => makeScores(n, () => (random.chance(share) ? 1 : 0));
    return { x, a: drawDay(), b: drawDay() };
  };

export const extremeFamilies: Generator<Olympiad> = [
  defineFamily('all-zero', [1, 7, FULL], constant(0, 0, 0)),
  defineFamily('all-top', [1, FULL], constant(TOP, TOP, 2 * TOP)),
  defineFamily('all-top-low-x', [FULL], constant(TOP, TOP, TOP)),
  defineFamily('zeros-then-tops', [3], constant(0, TOP, TOP)),
  defineFamily('tops-then-zeros', [4], constant(TOP, 0, TOP)),
  defineFamily('zero-x', [4, 130, FULL], zeroX),
  defineFamily('top-x', [2, 10, 2500], topX),
  defineFamily('lone-winner', [2, FULL], loneWinner),
  defineFamily('lone-partner', [5, FULL], lonePartner),
  defineFamily('lone-partner-swapped', [6, FULL], swapDays(lonePartner)),
  defineFamily('half-partners', [FULL], halfPartners),
  defineFamily('half-partners-swapped', [FULL], swapDays(halfPartners)),
  defineFamily('bits-either', [24], bits(1, 0.3)),
  defineFamily('bits-both', [FULL], bits(2, 0.8)),
];
