// Rows with one best way to cast the spells, in a chosen place. `drawLengths` explains shapes like 'L1L'.
import type { Family, Random } from 'assize';
import type { Potions } from '../../problems/potions/input.js';
import { listOf, sum } from '../shared/lists.js';
import {
  assemble,
  type Candidate,
  countKept,
  type Draw,
  defineFamily,
  drawCongruent,
  drawLengths,
  drawSign,
  MAX_K,
  MAX_N,
  MAX_VALUE,
  type Range,
  scale,
} from './helpers.js';

/**
 * Each flask to keep is 1 more than a multiple of a modulus that exceeds their number, and every other flask is a
 * multiple. So K is reached only by keeping them all, while signs and sizes give no hint of where they are.
 */
const plant =
  (shape: string): Draw =>
  (random: Random, n: number): Candidate | undefined => {
    const lengths = drawLengths(random, n, shape);
    if (lengths === undefined) {
      return undefined;
    }
    const keptCount = countKept(lengths);
    const modulus = keptCount + random.int(1, 3);
    const limit = n < 20 ? random.magnitude(modulus, MAX_VALUE) : MAX_VALUE;
    const candidate = assemble(lengths, (length, kept) => {
      const top = kept ? Math.min(limit, Math.floor(MAX_K / keptCount)) : limit;
      const range = random.pick<Range>([
        [-top, top],
        [-top, top],
        [-Math.floor(top / 2), top],
        [-top, Math.floor(top / 2)],
      ]);
      return listOf(length, () => drawCongruent(random, range, modulus, kept ? 1 : 0));
    });
    return scale(candidate, drawSign(random));
  };

/** Only positive flasks are to be kept, so K is the most that can remain. `fillRun` makes a run with none above 0. */
const plantBySign =
  (shape: string, fillRun: (random: Random, length: number) => number[]): Draw =>
  (random: Random, n: number): Candidate | undefined => {
    const lengths = drawLengths(random, n, shape);
    const fill = (length: number, kept: boolean): number[] =>
      kept ? random.ints(length, 1, MAX_VALUE / 2) : fillRun(random, length);
    return lengths && scale(assemble(lengths, fill), drawSign(random));
  };

const fillZeros = (_: Random, length: number): number[] => listOf(length, () => 0);

/** Gives most runs a sum of their own. */
const fillWide = (random: Random, length: number): number[] => random.ints(length, -MAX_VALUE, -MAX_VALUE / 2);

/** Many runs share this run's sum, and only the longest is right. */
const fillPadded = (random: Random, length: number): number[] =>
  listOf(length, (index) => (index === length >> 1 ? -random.int(1, MAX_VALUE) : 0));

/** The second run holds the flasks of the first times `factor`: with -1 they cancel, with 1 their sums are equal. */
const plantTwins =
  (factor: number): Draw =>
  (random: Random, n: number): Candidate | undefined => {
    if (n < 3) {
      return undefined;
    }
    const length = random.int(Math.ceil(n / 6), Math.floor(n / 3));
    const modulus = n - 2 * length + 1;
    const kept = listOf(modulus - 1, () => drawCongruent(random, [-MAX_VALUE, MAX_VALUE], modulus, 1));
    const run = listOf(length, () => drawCongruent(random, [-MAX_VALUE / 2, MAX_VALUE], modulus, 0));
    const twin = random.shuffle(run).map((value) => value * factor);
    const first = random.int(0, Math.floor(kept.length / 3));
    const second = random.int(first + 1, kept.length);
    const a = [...kept.slice(0, first), ...run, ...kept.slice(first, second), ...twin, ...kept.slice(second)];
    return { k: sum(kept), a };
  };

/** Every sum ends in ten zero bits, so a table indexed by the low bits loses the first run while it crosses the gap. */
const plantMultiples = (random: Random, n: number): Candidate | undefined => {
  const lengths = drawLengths(random, n, 'sLLLs');
  const fill = (length: number, kept: boolean): number[] =>
    kept ? random.ints(length, 1, 9) : random.ints(length, -9, -6);
  return lengths && scale(assemble(lengths, fill), 1024 * drawSign(random));
};

const plantAnyShape = (random: Random, n: number): Candidate | undefined => {
  const parts = listOf(4, () => random.int(0, 3)).map((index) => '01sL'.charAt(index));
  return plant(random.shuffle([...parts, 'L']).join(''))(random, n);
};

export const plantedFamilies: Family<Potions>[] = [
  defineFamily('no-spell', [1, 2, 7, MAX_N], plant('L')),
  defineFamily('first-flask-only', [2, MAX_N], plant('01L')),
  defineFamily('last-flask-only', [2, MAX_N], plant('L10')),
  defineFamily('one-inner-flask', [3, 300], plant('L1L')),
  defineFamily('one-inner-run', [8, 1200], plant('LLL')),
  defineFamily('all-but-the-first', [MAX_N], plant('1L0')),
  defineFamily('all-but-the-last', [4, 1025], plant('0L1')),
  defineFamily('prefix', [150], plant('0LL')),
  defineFamily('suffix', [150], plant('LL0')),
  defineFamily('both-end-flasks', [3, 520], plant('01L10')),
  defineFamily('prefix-and-suffix', [9, 600], plant('0LLL0')),
  defineFamily('prefix-and-inner-run', [10, MAX_N], plant('0LLLL')),
  defineFamily('inner-run-and-suffix', [10, MAX_N], plant('LLLL0')),
  defineFamily('two-inner-runs', [5, 30, 250, 1001, MAX_N], plant('LLLLL')),
  defineFamily('two-lone-flasks', [11, MAX_N], plant('L1L1L')),
  defineFamily('two-close-flasks', [120], plant('L111L')),
  defineFamily('one-flask-gap', [12, MAX_N], plant('LL1LL')),
  defineFamily('keep-one-inner-flask', [6, 1999], plant('0L1L0')),
  defineFamily('keep-three-apart', [9, 1500], plant('1L1L1')),
  defineFamily('lone-flask-then-long-run', [14, MAX_N], plant('L1LLL')),
  defineFamily('long-run-then-lone-flask', [14, MAX_N], plant('LLL1L')),
  defineFamily('short-runs-far-apart', [MAX_N], plant('ssLss')),
  defineFamily('short-runs-at-the-start', [700], plant('ssssL')),
  defineFamily('short-runs-at-the-end', [MAX_N], plant('Lssss')),
  defineFamily('long-prefix-kept', [900], plant('Lsss0')),
  defineFamily('any-shape', [45, 400], plantAnyShape),
  defineFamily('runs-of-zeros', [9, 500], plantBySign('LLLLL', fillZeros)),
  defineFamily('runs-padded-with-zeros', [15, MAX_N], plantBySign('sLLLs', fillPadded)),
  defineFamily('distinct-sums-then-short-run', [MAX_N], plantBySign('sLsss', fillWide)),
  defineFamily('distinct-sums-in-the-gap', [MAX_N], plantBySign('sLLLs', fillWide)),
  defineFamily('multiples-of-1024', [MAX_N], plantMultiples),
  defineFamily('runs-that-cancel', [8, 450], plantTwins(-1)),
  defineFamily('runs-with-equal-sums', [7, 60, 800], plantTwins(1)),
];
