// What the potions families share, to make a row of flasks.
import type { Family, Random } from 'assize';
import type { Potions } from '../../problems/potions/input.js';
import { itemAt, sum } from '../shared/lists.js';

export const MAX_N = 2000;
export const MAX_K = 10_000_000;
export const MAX_VALUE = 10_000;

/** An input without its n. Its K may be out of bounds. */
export type Candidate = Omit<Potions, 'n'>;
export type Draw = (random: Random, n: number) => Candidate | undefined;

/** Keeps the size within bounds, and drops a draw whose K is out of bounds. */
export const defineFamily = (name: string, sizes: number[], draw: Draw): Family<Potions> => ({
  name,
  sizes,
  build: (random: Random, size: number): Potions | undefined => {
    const candidate = draw(random, Math.min(size, MAX_N));
    if (candidate === undefined || Math.abs(candidate.k) > MAX_K) {
      return undefined;
    }
    // Adding 0 turns -0 into 0.
    return { n: candidate.a.length, k: candidate.k + 0, a: candidate.a.map((value) => value + 0) };
  },
});

/** Multiplying everything by one factor leaves the answer as it is. */
export const scale = ({ k, a }: Candidate, factor: number): Candidate => ({
  k: k * factor,
  a: a.map((value) => value * factor),
});

export const drawSign = (random: Random): number => random.pick([-1, 1]);

/** A value from `min` to `max` that is `residue` more than a multiple of `modulus`. */
export const drawCongruent = (random: Random, [min, max]: Range, modulus: number, residue: number): number =>
  residue + modulus * random.int(Math.ceil((min - residue) / modulus), Math.floor((max - residue) / modulus));

export type Range = readonly [min: number, max: number];
export const ANY_VALUE: Range = [-MAX_VALUE, MAX_VALUE];

/** What remains after two spells cast at random. */
export const drawReachable = (random: Random, a: number[]): number => {
  const cuts = random.ints(4, 0, a.length).sort((left, right) => left - right);
  return sum(a) - sum(a.slice(cuts[0], cuts[1])) - sum(a.slice(cuts[2], cuts[3]));
};

/**
 * Splits `n` flasks into parts, one for each character of `shape`: `0` is empty, `1` is one flask, `s` is short and `L`
 * is long. The parts are kept and destroyed in turn, and the first is kept. Undefined if `n` is too small for the
 * shape.
 */
export const drawLengths = (random: Random, n: number, shape: string): number[] | undefined => {
  const parts = [...shape];
  const drawShort = (): number => (n < 40 ? 1 : random.int(2, 6));
  const leastLength = (part: string): number => (part === '0' ? 0 : 1);
  const lengths = parts.map((part) => (part === 's' ? drawShort() : leastLength(part)));
  let spare = n - sum(lengths);
  if (spare < 0) {
    return undefined;
  }
  const weights = parts.map((part) => (part === 'L' ? random.int(60, 100) : 0));
  let weightLeft = sum(weights);
  return lengths.map((length, index) => {
    const weight = itemAt(weights, index);
    const share = weightLeft === 0 ? 0 : Math.floor((spare * weight) / weightLeft);
    spare -= share;
    weightLeft -= weight;
    return length + share;
  });
};

const isKept = (_: unknown, index: number): boolean => index % 2 === 0;

export const countKept = (lengths: number[]): number => sum(lengths.filter(isKept));

/** Fills each part, and sets K to what the kept parts add up to. */
export const assemble = (lengths: number[], fill: (length: number, kept: boolean) => number[]): Candidate => {
  const parts = lengths.map((length, index) => fill(length, isKept(length, index)));
  return { k: sum(parts.filter(isKept).map(sum)), a: ([] as number[]).concat(...parts) };
};
