// Rows whose answer is -1, though K is nearly reached. No search can stop early on them.
import type { Family, Random } from 'assize';
import type { Potions } from '../../problems/potions/input.js';
import { itemAt, listOf, sum } from '../shared/lists.js';
import {
  ANY_VALUE,
  assemble,
  type Candidate,
  type Draw,
  defineFamily,
  drawCongruent,
  drawLengths,
  drawReachable,
  drawSign,
  MAX_N,
  MAX_VALUE,
  scale,
} from './helpers.js';

/** K is the sum of the positive flasks, and the negative ones form three runs. */
const needThreeSpells =
  (shape: string): Draw =>
  (random: Random, n: number): Candidate | undefined => {
    const lengths = drawLengths(random, n, shape);
    const fill = (length: number, kept: boolean): number[] =>
      kept ? random.ints(length, 1, MAX_VALUE) : random.ints(length, -MAX_VALUE, -1);
    return lengths && scale(assemble(lengths, fill), drawSign(random));
  };

/** One flask is not a multiple of 3, and K needs it destroyed twice. No common divisor or range check shows that. */
const needOverlap = (random: Random, n: number): Candidate => {
  const shared = random.int(n >> 2, n - 1 - (n >> 2));
  const a = listOf(n, (index) => drawCongruent(random, ANY_VALUE, 3, index === shared ? 1 : 0));
  const destroyed = sum(a.slice(random.int(0, shared), shared + 1)) + sum(a.slice(shared, random.int(shared + 1, n)));
  return { k: sum(a) - destroyed, a };
};

const missByOne = (random: Random, n: number): Candidate => {
  const a = listOf(n, () => drawCongruent(random, [-MAX_VALUE / 10, MAX_VALUE], 2, 0));
  return scale({ k: drawReachable(random, a) + drawSign(random), a }, drawSign(random));
};

/** Over nine in ten runs have a sum of their own. K lies between one flask and two. */
const drawDistinctSums = (random: Random, n: number): Candidate => ({
  k: MAX_VALUE + random.int(1, 1000),
  a: random.ints(n, 6000, MAX_VALUE),
});

/** The runs share a handful of sums, and the one flask that is not a multiple of 3 would have to go twice. */
const drawEqualSums = (random: Random, n: number): Candidate => {
  const a = listOf(n, (index) => (index % 2 === 0 ? 3 : -3));
  const special = random.int(0, n - 1);
  a[special] = itemAt(a, special) + 1;
  return { k: sum(a) - 2, a };
};

/** The one flask that is not 0 would have to go twice, so huge numbers of runs have the right sums but overlap. */
const drawOverlappingZeros = (random: Random, n: number): Candidate => {
  const value = random.int(1, MAX_VALUE) * drawSign(random);
  return { k: -value, a: listOf(n, (index) => (index === n >> 1 ? value : 0)) };
};

/** The sum to destroy is off by 2^16 from a reachable one, and beyond all that the row holds. */
const wrapAround = (random: Random, n: number): Candidate => {
  const top = Math.floor(Math.min(MAX_VALUE, 30_000 / n));
  const a = random.ints(n, -top, top);
  return { k: drawReachable(random, a) + 65_536 * drawSign(random), a };
};

export const unreachableFamilies: Family<Potions>[] = [
  defineFamily('needs-three-spells', [7, MAX_N], needThreeSpells('LLLLLLL')),
  defineFamily('needs-both-ends-and-middle', [5, 90], needThreeSpells('0LLLLL0')),
  defineFamily('needs-overlap', [1, 2, 6, MAX_N], needOverlap),
  defineFamily('off-by-one-target', [10, MAX_N], missByOne),
  defineFamily('most-distinct-sums', [MAX_N], drawDistinctSums),
  defineFamily('most-equal-sums', [MAX_N], drawEqualSums),
  defineFamily('overlapping-zeros', [MAX_N], drawOverlappingZeros),
  defineFamily('target-wraps-16-bits', [20], wrapAround),
];
