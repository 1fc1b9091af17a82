/** Starting heights and daily growth. */
export type Grove = { v: number[]; s: number[] };

export type Willows = Grove & { n: number; t: number };

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * The lowest possible sum of heights on the evening of each day from 0 to N.
 *
 * A willow last cut on day d ends up lower by V + d·S, whatever happened to it before. So an earlier cut of the same
 * willow is wasted while any stands uncut, and every day after N can only repeat the total of day N. Among the willows
 * that are cut, the faster belongs on the later day, which leaves a knapsack over the willows in order of growth.
 */
export const lowestTotals = ({ v, s }: Grove): number[] => {
  const slowestFirst = v.map((_, willow) => willow).sort((left, right) => s[left]! - s[right]!);
  const removed = [0];
  for (const willow of slowestFirst) {
    removed.push(0);
    for (let day = removed.length - 1; day >= 1; day--) {
      removed[day] = Math.max(removed[day]!, removed[day - 1]! + v[willow]! + day * s[willow]!);
    }
  }
  const height = sum(v);
  const growth = sum(s);
  return removed.map((cut, day) => height + day * growth - cut);
};

/** The first day from 1 on whose total is below `t`, or -1. */
export const firstDayBelow = (totals: readonly number[], t: number): number =>
  totals.findIndex((total, day) => day >= 1 && total < t);
