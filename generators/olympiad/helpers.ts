// What the olympiad's families share.
import type { Family, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { itemAt } from '../shared/lists.js';

export const MAX_N = 100_000;
export const MAX_SCORE = 100_000;

export interface Days {
  a: number[];
  b: number[];
}

/** An input without its n. Its x may be out of bounds. */
export interface Candidate extends Days {
  x: number;
}

export type Draw = (random: Random, n: number) => Candidate;

/** Chooses a number of contestants out of n. */
export type Count = (random: Random, n: number) => number;

const maxOf = (scores: number[]): number => scores.reduce((top, score) => Math.max(top, score));

/** Caps the size, and drops a candidate whose x is out of bounds or breaks the guarantee. */
export const defineFamily = (name: string, sizes: number[], draw: Draw): Family<Olympiad> => ({
  name,
  sizes,
  build: (random: Random, size: number): Olympiad | undefined => {
    const { x, a, b } = draw(random, Math.min(size, MAX_N));
    return x >= 0 && x <= maxOf(a) + maxOf(b) ? { n: a.length, x, a, b } : undefined;
  },
});

/** The answer is the same with the days exchanged, but few solutions treat them alike. */
export const swapDays =
  (draw: Draw): Draw =>
  (random: Random, n: number): Candidate => {
    const { x, a, b } = draw(random, n);
    return { x, a: b, b: a };
  };

export const shuffleDays = (random: Random, { x, a, b }: Candidate): Candidate => ({
  x,
  a: random.shuffle(a),
  b: random.shuffle(b),
});

/** The greatest x that `pairs` contestants can reach at once: the top scores of each day, best with worst. */
export const findThreshold = ({ a, b }: Days, pairs: number): number => {
  const dayOne = Int32Array.from(a).sort();
  const dayTwo = Int32Array.from(b).sort();
  let lowest = 2 * MAX_SCORE;
  for (let index = 0; index < pairs; index++) {
    lowest = Math.min(lowest, itemAt(dayOne, a.length - pairs + index) + itemAt(dayTwo, b.length - 1 - index));
  }
  return lowest;
};
