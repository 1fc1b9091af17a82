// Turns a grove into a test whose answer is a chosen day, with T on the edge where that answer changes.
import type { Family, Random } from 'assize';
import { type Grove, lowestTotals, type Willows } from '../../problems/willows/totals.js';
import { MAX_T, MAX_VALUE, type Shape } from './shapes.js';

const MAX_N = 60;
const ATTEMPTS = 400;

export type Draft = Willows & { day: number; totals: number[] };

export interface Recipe {
  shape: Shape;
  /** The answer to aim for. By default, any day strictly between the first and the last. */
  day?: (random: Random, n: number) => number;
  /**
   * `lowest` (the default) shifts the heights until the day only just beats the earlier ones, so that one test often
   * sits on both edges. `highest` shifts them as far up as the bounds allow, and `none` keeps them as drawn.
   */
  lift?: 'lowest' | 'highest' | 'none';
  /**
   * `reached` (the default) puts T one above the day's total, which fails any plan but the best. `missed` puts T on the
   * best earlier total, which fails any undercount. `largest` is the greatest T there is.
   */
  edge?: 'reached' | 'missed' | 'largest';
  /** By growth. Shuffled by default. */
  order?: 'rising' | 'falling';
  /** The fewest and the most willows with which a draw succeeds often enough to try. */
  from?: number;
  upTo?: number;
  when?: (draft: Draft) => boolean;
}

const innerDay = (random: Random, n: number): number => (n < 3 ? random.int(1, n) : random.int(2, n - 1));

/** Adding x to every height adds (n - d)·x to the total of day d and changes no best plan, so it can favour any day. */
const liftHeights = ({ v, s }: Grove, day: number, lift: Recipe['lift']): Grove => {
  if (lift === 'none') {
    return { v, s };
  }
  const totals = lowestTotals({ v, s });
  let shift = 1 - Math.min(...v);
  for (let earlier = 1; earlier < day; earlier++) {
    shift = Math.max(shift, Math.floor((totals[day]! - totals[earlier]!) / (day - earlier)) + 1);
  }
  if (lift === 'highest') {
    const room = day === v.length ? MAX_VALUE : Math.floor((MAX_T - 1 - totals[day]!) / (v.length - day));
    shift = Math.max(shift, Math.min(room, MAX_VALUE - Math.max(...v)));
  }
  return { v: v.map((height) => height + shift), s };
};

const inRange = (value: number): boolean => value >= 1 && value <= MAX_VALUE;

const drawDraft = (random: Random, n: number, recipe: Recipe): Draft | undefined => {
  const day = Math.max(1, Math.min(n, (recipe.day ?? innerDay)(random, n)));
  const { v, s } = liftHeights(recipe.shape(random, n, day), day, recipe.lift);
  if (!v.every(inRange) || !s.every(inRange)) {
    return undefined;
  }
  const totals = lowestTotals({ v, s });
  const reached = totals[day]! + 1;
  const missed = Math.min(...totals.slice(1, day));
  const t = { reached, missed, largest: MAX_T }[recipe.edge ?? 'reached'];
  return reached <= t && t <= Math.min(missed, MAX_T) ? { n, t, v, s, day, totals } : undefined;
};

const arrange = (random: Random, { n, t, v, s }: Draft, order: Recipe['order']): Willows => {
  const willows = random.shuffle([...v.keys()]);
  if (order !== undefined) {
    willows.sort((left, right) => (order === 'rising' ? s[left]! - s[right]! : s[right]! - s[left]!));
  }
  return { n, t, v: willows.map((willow) => v[willow]!), s: willows.map((willow) => s[willow]!) };
};

export const aimFamily = (name: string, sizes: number[], recipe: Recipe): Family<Willows> => ({
  name,
  sizes,
  build: (random, size) => {
    const n = Math.min(size, MAX_N);
    if (n < (recipe.from ?? 1) || n > (recipe.upTo ?? MAX_N)) {
      return undefined;
    }
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const draft = drawDraft(random, n, recipe);
      if (draft !== undefined && (recipe.when?.(draft) ?? true)) {
        return arrange(random, draft, recipe.order);
      }
    }
    return undefined;
  },
});
