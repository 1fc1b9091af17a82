// The input's types and the knapsack that the reference, the validator and the generator share.

/** Starting heights and daily growth. */
export type Grove = { v: number[]; s: number[] };

export type Willows = Grove & { n: number; t: number };

export type Willow = { height: number; growth: number };

/** The number at an index that must be in range. */
const at = (values: readonly number[], index: number): number => {
  const value = values[index];
  if (value === undefined) {
    throw new RangeError(`There is no item ${index} in a list of ${values.length}.`);
  }
  return value;
};

export const listWillows = ({ v, s }: Grove): Willow[] => v.map((height, index) => ({ height, growth: at(s, index) }));

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * The lowest possible sum of heights on the evening of each day from 0 to N.
 *
 * A willow last cut on day d ends up lower by V + d·S, whatever happened to it before. So an earlier cut of the same
 * willow is wasted while any stands uncut, and every day after N can only repeat the total of day N. Among the willows
 * that are cut, the faster belongs on the later day, which leaves a knapsack over the willows in order of growth.
 */
export const lowestTotals = ({ v, s }: Grove): number[] => {
  // The most height that each number of cuts can remove, among the willows so far.
  const removed = [0];
  for (const willow of listWillows({ v, s }).sort((left, right) => left.growth - right.growth)) {
    removed.push(0);
    for (let day = removed.length - 1; day >= 1; day--) {
      removed[day] = Math.max(at(removed, day), at(removed, day - 1) + willow.height + day * willow.growth);
    }
  }
  const height = sum(v);
  const growth = sum(s);
  return removed.map((cut, day) => height + day * growth - cut);
};

/** The first day from 1 on whose total is below `t`, or -1. */
export const firstDayBelow = (totals: readonly number[], t: number): number =>
  totals.findIndex((total, day) => day >= 1 && total < t);
