// Turns a set of willows into a test whose answer is a chosen day, with T where that answer is about to change.
import type { Family, Random } from 'assize';
import { type Grove, listWillows, lowestTotals, type Willows } from '../../problems/willows/totals.js';
import { itemAt } from '../shared/lists.js';
import { MAX_T, MAX_VALUE, type Shape } from './shapes.js';

const MAX_N = 60;
const ATTEMPTS = 400;

/** An input, with the answer that it was made for and the lowest total of each day. */
export type Candidate = Willows & { day: number; totals: number[] };

export interface FamilyOptions {
  shape: Shape;
  /** The answer to aim for. By default, any day strictly between the first and the last. */
  day?: (random: Random, n: number) => number;
  /**
   * `lowest` (the default) shifts the heights until the day only just beats the earlier ones, so that T is often
   * tight both ways. `highest` shifts them as far up as the bounds allow, and `none` keeps them as drawn.
   */
  shift?: 'lowest' | 'highest' | 'none';
  /**
   * `reached` (the default) puts T one above the day's total, which fails any plan but the best. `missed` puts T on the
   * best earlier total, which fails any undercount. `largest` is the greatest T there is.
   */
  threshold?: 'reached' | 'missed' | 'largest';
  /** The order of the willows by growth. They are shuffled by default. */
  order?: 'rising' | 'falling';
  /** The fewest and the most willows with which a draw succeeds often enough to try. */
  minN?: number;
  maxN?: number;
  /** A property that the test must have. */
  when?: (candidate: Candidate) => boolean;
}

const innerDay = (random: Random, n: number): number => (n < 3 ? random.int(1, n) : random.int(2, n - 1));

/** Adding x to every height adds (n - d)·x to the total of day d and changes no best plan, so it can favour any day. */
const shiftHeights = ({ v, s }: Grove, day: number, mode: FamilyOptions['shift']): Grove => {
  if (mode === 'none') {
    return { v, s };
  }
  const totals = lowestTotals({ v, s });
  let shift = 1 - Math.min(...v);
  for (let earlier = 1; earlier < day; earlier++) {
    shift = Math.max(shift, Math.floor((itemAt(totals, day) - itemAt(totals, earlier)) / (day - earlier)) + 1);
  }
  if (mode === 'highest') {
    const room = day === v.length ? MAX_VALUE : Math.floor((MAX_T - 1 - itemAt(totals, day)) / (v.length - day));
    shift = Math.max(shift, Math.min(room, MAX_VALUE - Math.max(...v)));
  }
  return { v: v.map((height) => height + shift), s };
};

const inRange = (value: number): boolean => value >= 1 && value <= MAX_VALUE;

const drawCandidate = (random: Random, n: number, options: FamilyOptions): Candidate | undefined => {
  const day = Math.max(1, Math.min(n, (options.day ?? innerDay)(random, n)));
  const { v, s } = shiftHeights(options.shape(random, n, day), day, options.shift);
  if (!v.every(inRange) || !s.every(inRange)) {
    return undefined;
  }
  const totals = lowestTotals({ v, s });
  const reached = itemAt(totals, day) + 1;
  const missed = Math.min(...totals.slice(1, day));
  const t = { reached, missed, largest: MAX_T }[options.threshold ?? 'reached'];
  return reached <= t && t <= Math.min(missed, MAX_T) ? { n, t, v, s, day, totals } : undefined;
};

const toInput = (random: Random, candidate: Candidate, order: FamilyOptions['order']): Willows => {
  const willows = random.shuffle(listWillows(candidate));
  if (order !== undefined) {
    willows.sort((left, right) => (order === 'rising' ? left.growth - right.growth : right.growth - left.growth));
  }
  const { n, t } = candidate;
  return { n, t, v: willows.map(({ height }) => height), s: willows.map(({ growth }) => growth) };
};

export const defineFamily = (name: string, sizes: number[], options: FamilyOptions): Family<Willows> => ({
  name,
  sizes,
  build: (random, size) => {
    const n = Math.min(size, MAX_N);
    if (n < (options.minN ?? 1) || n > (options.maxN ?? MAX_N)) {
      return undefined;
    }
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const candidate = drawCandidate(random, n, options);
      if (candidate !== undefined && (options.when?.(candidate) ?? true)) {
        return toInput(random, candidate, options.order);
      }
    }
    return undefined;
  },
});
