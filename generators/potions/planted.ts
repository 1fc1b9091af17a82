// Rows with one best way to cast the spells, in a chosen place.
import type { Family, Random } from 'assize';
import type { Potions } from '../../problems/potions/input.js';
import {
  assemble,
  countKept,
  type Draft,
  type Draw,
  drawCongruent,
  drawLengths,
  drawSign,
  family,
  MAX_K,
  MAX_N,
  MAX_VALUE,
  type Range,
  repeat,
  scale,
  sum,
} from './rows.js';

/**
 * Each flask to keep is 1 more than a multiple of a modulus that exceeds their number, and every other flask is a
 * multiple. So K is reached only by keeping them all, while signs and sizes give no hint of where they are.
 */
const plant =
  (shape: string): Draw =>
  (random: Random, n: number): Draft | undefined => {
    const lengths = drawLengths(random, n, shape);
    if (lengths === undefined) {
      return undefined;
    }
    const keptCount = countKept(lengths);
    const modulus = keptCount + random.int(1, 3);
    const limit = n < 20 ? random.magnitude(modulus, MAX_VALUE) : MAX_VALUE;
    const draft = assemble(lengths, (length, kept) => {
      const top = kept ? Math.min(limit, Math.floor(MAX_K / keptCount)) : limit;
      const range = random.pick<Range>([
        [-top, top],
        [-top, top],
        [-Math.floor(top / 2), top],
        [-top, Math.floor(top / 2)],
      ]);
      return repeat(length, () => drawCongruent(random, range, modulus, Number(kept)));
    });
    return scale(draft, drawSign(random));
  };

/** Only positive flasks are to be kept, so K is the most that can remain. `fillRun` makes a run with none above 0. */
const plantBySign =
  (shape: string, fillRun: (random: Random, length: number) => number[]): Draw =>
  (random: Random, n: number): Draft | undefined => {
    const lengths = drawLengths(random, n, shape);
    const fill = (length: number, kept: boolean): number[] =>
      kept ? random.ints(length, 1, MAX_VALUE / 2) : fillRun(random, length);
    return lengths && scale(assemble(lengths, fill), drawSign(random));
  };

const fillZeros = (_: Random, length: number): number[] => repeat(length, () => 0);

/** Gives most runs a sum of their own. */
const fillWide = (random: Random, length: number): number[] => random.ints(length, -MAX_VALUE, -MAX_VALUE / 2);

/** Many runs share its sum, and only the longest is right. */
const fillPadded = (random: Random, length: number): number[] =>
  repeat(length, (index) => (index === length >> 1 ? -random.int(1, MAX_VALUE) : 0));

/** The second run holds the flasks of the first times `factor`: with -1 they cancel, with 1 their sums are equal. */
const plantTwins =
  (factor: number): Draw =>
  (random: Random, n: number): Draft | undefined => {
    if (n < 3) {
      return undefined;
    }
    const length = random.int(Math.ceil(n / 6), Math.floor(n / 3));
    const modulus = n - 2 * length + 1;
    const kept = repeat(modulus - 1, () => drawCongruent(random, [-MAX_VALUE, MAX_VALUE], modulus, 1));
    const run = repeat(length, () => drawCongruent(random, [-MAX_VALUE / 2, MAX_VALUE], modulus, 0));
    const twin = random.shuffle(run).map((value) => value * factor);
    const first = random.int(0, Math.floor(kept.length / 3));
    const second = random.int(first + 1, kept.length);
    const a = [...kept.slice(0, first), ...run, ...kept.slice(first, second), ...twin, ...kept.slice(second)];
    return { k: sum(kept), a };
  };

/** Every sum ends in ten zero bits, so a table indexed by the low bits loses the first run while it crosses the gap. */
const plantMultiples = (random: Random, n: number): Draft | undefined => {
  const lengths = drawLengths(random, n, 'sLLLs');
  const fill = (length: number, kept: boolean): number[] =>
    kept ? random.ints(length, 1, 9) : random.ints(length, -9, -6);
  return lengths && scale(assemble(lengths, fill), 1024 * drawSign(random));
};

const plantAnyShape = (random: Random, n: number): Draft | undefined => {
  const parts = repeat(4, () => random.int(0, 3)).map((index) => '01sL'[index]!);
  return plant(random.shuffle([...parts, 'L']).join(''))(random, n);
};

export const plantedFamilies: Family<Potions>[] = [
  family('no-spell', [1, 2, 7, MAX_N], plant('L')),
  family('first-flask-only', [2, MAX_N], plant('01L')),
  family('last-flask-only', [2, MAX_N], plant('L10')),
  family('one-inner-flask', [3, 300], plant('L1L')),
  family('one-inner-run', [8, 1200], plant('LLL')),
  family('all-but-the-first', [MAX_N], plant('1L0')),
  family('all-but-the-last', [4, 1025], plant('0L1')),
  family('prefix', [150], plant('0LL')),
  family('suffix', [150], plant('LL0')),
  family('both-end-flasks', [3, 520], plant('01L10')),
  family('prefix-and-suffix', [9, 600], plant('0LLL0')),
  family('prefix-and-inner-run', [10, MAX_N], plant('0LLLL')),
  family('inner-run-and-suffix', [10, MAX_N], plant('LLLL0')),
  family('two-inner-runs', [5, 30, 250, 1001, MAX_N], plant('LLLLL')),
  family('two-lone-flasks', [11, MAX_N], plant('L1L1L')),
  family('two-close-flasks', [120], plant('L111L')),
  family('one-flask-gap', [12, MAX_N], plant('LL1LL')),
  family('keep-one-inner-flask', [6, 1999], plant('0L1L0')),
  family('keep-three-apart', [9, 1500], plant('1L1L1')),
  family('lone-flask-then-long-run', [14, MAX_N], plant('L1LLL')),
  family('long-run-then-lone-flask', [14, MAX_N], plant('LLL1L')),
  family('short-runs-far-apart', [MAX_N], plant('ssLss')),
  family('short-runs-at-the-start', [700], plant('ssssL')),
  family('short-runs-at-the-end', [MAX_N], plant('Lssss')),
  family('long-prefix-kept', [900], plant('Lsss0')),
  family('any-shape', [45, 400], plantAnyShape),
  family('runs-of-zeros', [9, 500], plantBySign('LLLLL', fillZeros)),
  family('runs-padded-with-zeros', [15, MAX_N], plantBySign('sLLLs', fillPadded)),
  family('distinct-sums-then-short-run', [MAX_N], plantBySign('sLsss', fillWide)),
  family('distinct-sums-in-the-gap', [MAX_N], plantBySign('sLLLs', fillWide)),
  family('multiples-of-1024', [MAX_N], plantMultiples),
  family('runs-that-cancel', [8, 450], plantTwins(-1)),
  family('runs-with-equal-sums', [7, 60, 800], plantTwins(1)),
];
