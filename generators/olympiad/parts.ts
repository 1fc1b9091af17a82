import type { Family, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';

/** The largest n. */
export const FULL = 100_000;
/** The largest score. */
export const TOP = 100_000;

export interface Days {
  a: number[];
  b: number[];
}

export interface Draft extends Days {
  x: number;
}

export type Build = (random: Random, n: number) => Draft;

/** Chooses a number of contestants out of n. */
export type Count = (random: Random, n: number) => number;

const findTop = (scores: number[]): number => scores.reduce((top, score) => Math.max(top, score));

/** Caps the size, and drops a draft whose x is out of bounds or breaks the guarantee. */
export const defineFamily = (name: string, sizes: number[], build: Build): Family<Olympiad> => ({
  name,
  sizes,
  build: (random: Random, size: number): Olympiad | undefined => {
    const { x, a, b } = build(random, Math.min(size, FULL));
    return x >= 0 && x <= findTop(a) + findTop(b) ? { n: a.length, x, a, b } : undefined;
  },
});

export const makeScores = (n: number, score: (index: number) => number): number[] => {
  const scores: number[] = [];
  for (let index = 0; index < n; index++) {
    scores.push(score(index));
  }
  return scores;
};

/** The answer is the same with the days exchanged, but few solutions treat them alike. */
export const swapDays =
  (build: Build): Build =>
  (random: Random, n: number): Draft => {
    const { x, a, b } = build(random, n);
    return { x, a: b, b: a };
  };

export const shuffleDays = (random: Random, { x, a, b }: Draft): Draft => ({
  x,
  a: random.shuffle(a),
  b: random.shuffle(b),
});

/** The greatest x that `pairs` contestants can reach at once: the top scores of each day, best with worst. */
export const findThreshold = ({ a, b }: Days, pairs: number): number => {
  const dayOne = Int32Array.from(a).sort();
  const dayTwo = Int32Array.from(b).sort();
  let lowest = 2 * TOP;
  for (let index = 0; index < pairs; index++) {
    lowest = Math.min(lowest, dayOne[a.length - pairs + index]! + dayTwo[b.length - 1 - index]!);
  }
  return lowest;
};
