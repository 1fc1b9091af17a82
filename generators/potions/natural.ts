// Rows with many ways to reach K, where the best one has to be searched for.
import type { Family, Random } from 'assize';
import type { Potions } from '../../problems/potions/input.js';
import solve from '../../problems/potions/reference.js';
import { itemAt, listOf, sum } from '../shared/lists.js';
import {
  ANY_VALUE,
  type Candidate,
  defineFamily,
  drawCongruent,
  drawReachable,
  drawSign,
  MAX_N,
  MAX_VALUE,
  scale,
} from './helpers.js';

const drawMixed = (random: Random, n: number): Candidate => {
  const top = random.magnitude(1, MAX_VALUE);
  const a = random.ints(n, random.pick([-top, -top, -1, 0]), top);
  return scale({ k: drawReachable(random, a) + random.pick([0, 0, 0, 0, -1, 1]), a }, drawSign(random));
};

/** Of several reachable targets, takes the one that lets the fewest flasks go: few ways lead to it. */
const withHardTarget = (random: Random, a: number[]): Candidate => {
  const targets = listOf(a.length < 10 || a.length > 500 ? 3 : 12, () => drawReachable(random, a));
  const answers = targets.map((k) => Number(solve({ n: a.length, k, a })));
  return { k: itemAt(targets, answers.indexOf(Math.min(...answers))), a };
};

const drawTies = (random: Random, n: number): Candidate => {
  const top = random.int(1, 3);
  return withHardTarget(random, random.ints(n, -top, top));
};

/** Nearly the most distinct sums that a row can have. */
const drawOneSign = (random: Random, n: number, sign: number): Candidate => {
  const a = random.ints(n, MAX_VALUE / 4, MAX_VALUE);
  return scale({ k: drawReachable(random, a), a }, sign);
};

/** Scattered flasks that must all be kept, as in planted.ts, leave many short stretches that compete for the spells. */
const drawCompetingStretches = (random: Random, n: number): Candidate => {
  const spacing = random.int(3, 12);
  const residues = listOf(n, () => (random.int(1, spacing) === 1 ? 1 : 0));
  const modulus = sum(residues) + 2;
  const a = residues.map((residue) => drawCongruent(random, ANY_VALUE, modulus, residue));
  const left = [...a];
  for (const start of random.ints(2, 0, n - 1)) {
    for (let index = start; residues[index] === 0; index++) {
      left[index] = 0;
    }
  }
  return { k: sum(left), a };
};

/** Long stretches that climb and fall in small steps, so that the same sums recur far apart. */
const drawWaves = (random: Random, n: number): Candidate => {
  const period = random.int(Math.ceil(n / 12), Math.ceil(n / 6));
  const a = listOf(n, (index) => random.int(-1, 4) * (Math.floor(index / period) % 2 === 0 ? 1 : -1));
  return withHardTarget(random, a);
};

/** K is the total, yet casting no spell is seldom best. */
const drawBalanced = (random: Random, n: number): Candidate => {
  const a = random.ints(n, -3, 9);
  return scale({ k: sum(a), a }, drawSign(random));
};

/** A flask of 0 equals K, which tempts a solution to keep it. */
const drawDestroyAll = (random: Random, n: number): Candidate => {
  const a = random.ints(n, ...ANY_VALUE);
  a[random.int(0, n - 1)] = 0;
  return { k: 0, a };
};

/**
 * The running total wanders in a narrow band, and the best answer keeps only its one steepest climb. Each of the two
 * runs beside the climb shares its sum with many longer runs, all of which overlap the other.
 */
const drawOverlappingRuns = (random: Random, n: number): Candidate => {
  const climb = random.int(1, Math.min(5, Math.ceil(n / 20)));
  const start = random.int(Math.floor((n - climb) * 0.4), Math.floor((n - climb) * 0.6));
  let level = 0;
  const a = listOf(n, (index) => {
    const isClimbing = index >= start && index < start + climb;
    const step = isClimbing ? 4 : random.int(level > -2 * climb ? -3 : 0, level < 2 * climb ? 3 : -1);
    level += step;
    return step;
  });
  return scale({ k: 4 * climb, a }, drawSign(random) * random.magnitude(1, MAX_VALUE / 4));
};

export const naturalFamilies: Family<Potions>[] = [
  defineFamily('mixed', [4, 20, 100], drawMixed),
  defineFamily('destroy-all', [2, 60], drawDestroyAll),
  defineFamily('longer-runs-overlap', [24, 110, 640, MAX_N], drawOverlappingRuns),
  defineFamily('many-equal-sums', [12, 25, 80, 300, MAX_N], drawTies),
  defineFamily('rare-target', [16, 50, MAX_N], (random, n) => withHardTarget(random, random.ints(n, ...ANY_VALUE))),
  defineFamily('all-positive', [40, MAX_N], (random, n) => drawOneSign(random, n, 1)),
  defineFamily('all-negative', [18, MAX_N], (random, n) => drawOneSign(random, n, -1)),
  defineFamily('competing-stretches', [35, 200, MAX_N], drawCompetingStretches),
  defineFamily('waves', [70, MAX_N], drawWaves),
  defineFamily('already-at-target', [13, 350], drawBalanced),
];
