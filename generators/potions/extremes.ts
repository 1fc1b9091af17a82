// Sums and targets at the ends of their ranges, which break tables that are too small and types that are too narrow.
import type { Family, Random } from 'assize';
import type { Potions } from '../../problems/potions/input.js';
import { listOf } from '../shared/lists.js';
import {
  assemble,
  type Candidate,
  countKept,
  type Draw,
  defineFamily,
  drawCongruent,
  drawLengths,
  MAX_K,
  MAX_N,
  MAX_VALUE,
  scale,
} from './helpers.js';

/** At full size the sum to destroy is 3·10^7, which no run comes near. */
const drawFarthestTarget = (_: Random, n: number): Candidate => ({ k: -MAX_K, a: listOf(n, () => MAX_VALUE) });

/** Half the flasks are kept and all are at a bound, so at full size K is at its bound too. */
const drawLargestK = (random: Random, n: number): Candidate => {
  const kept = Math.ceil(n / 2);
  const before = random.int(0, kept >> 1);
  const run = random.int(0, n - kept);
  const after = random.int(0, kept >> 2);
  const lengths = [before, run, kept - before - after, n - kept - run, after];
  return assemble(lengths, (length, isKept) => listOf(length, () => (isKept ? MAX_VALUE : -MAX_VALUE)));
};

/**
 * Like `plant` in planted.ts, with one run whose sum nears 2·10^7 at full size: past 2^24, where a float drops units.
 */
const plantHeavyRun =
  (shape: string): Draw =>
  (random: Random, n: number): Candidate | undefined => {
    const lengths = drawLengths(random, n, shape);
    if (lengths === undefined) {
      return undefined;
    }
    // An odd modulus, so that sums are not all even.
    const modulus = (countKept(lengths) + 1) | 1;
    return assemble(lengths, (length, kept) =>
      listOf(length, () => drawCongruent(random, [MAX_VALUE - 3 * modulus, MAX_VALUE], modulus, kept ? 1 : 0)),
    );
  };

/** The flasks are even and K is odd, which a float cannot tell once the sum to destroy passes 2^24. */
const drawHeavyNearMiss = (random: Random, n: number): Candidate => ({
  k: Math.ceil(n / 100) * 9500 + 1,
  a: listOf(n, () => drawCongruent(random, [9000, MAX_VALUE], 2, 0)),
});

/** K is far out of reach, but not modulo any table size below about 3·10^7. */
const drawFarTarget = (random: Random, n: number): Candidate => ({
  k: random.int(0, MAX_VALUE) - MAX_K,
  a: random.ints(n, 9000, MAX_VALUE),
});

const withBothSigns = (name: string, draw: Draw): Family<Potions>[] => [
  defineFamily(`${name}-positive`, [MAX_N], draw),
  defineFamily(`${name}-negative`, [MAX_N], (random, n) => {
    const candidate = draw(random, n);
    return candidate && scale(candidate, -1);
  }),
];

export const extremeFamilies: Family<Potions>[] = [
  ...withBothSigns('farthest-target', drawFarthestTarget),
  defineFamily('far-target-wraps-a-table', [MAX_N], drawFarTarget),
  defineFamily('heavy-off-by-one', [MAX_N], drawHeavyNearMiss),
  ...withBothSigns('largest-sum-destroyed', (_, n) => ({ k: 0, a: listOf(n, () => MAX_VALUE) })),
  ...withBothSigns('k-at-bound', drawLargestK),
  ...withBothSigns('heavy-first-run', plantHeavyRun('1L111')),
  ...withBothSigns('heavy-second-run', plantHeavyRun('111Ls')),
];
