// Properties of a draft that make a tempting shortcut give the wrong day.
import { sum } from '../../problems/willows/totals.js';
import type { Draft } from './aim.js';

/** All willows in the order of cutting. Those past the draft's day stay uncut. */
type Plan = number[];

const gain = ({ v, s, day }: Draft, willow: number, place: number): number =>
  place < day ? v[willow]! + (place + 1) * s[willow]! : 0;

/** Gives a plan the benefit of the best order for the willows that it chose. */
const reorder = ({ s, day }: Draft, plan: Plan): Plan => [
  ...plan.slice(0, day).sort((left, right) => s[left]! - s[right]!),
  ...plan.slice(day),
];

const fallsShort = (draft: Draft, plan: Plan): boolean => {
  const removed = sum(reorder(draft, plan).map((willow, place) => gain(draft, willow, place)));
  return sum(draft.v) + draft.day * sum(draft.s) - removed >= draft.t;
};

const rankByHeightOn = ({ v, s }: Draft, day: number): Plan =>
  [...v.keys()].sort((left, right) => v[right]! - v[left]! + day * (s[right]! - s[left]!));

/** Fills the days one by one with the tallest willow left. */
const fillDays = (draft: Draft, direction: 'forwards' | 'backwards'): Plan => {
  const left = [...draft.v.keys()];
  const plan: Plan = [];
  for (let step = 0; step < draft.day; step++) {
    const place = direction === 'forwards' ? step : draft.day - 1 - step;
    const gains = left.map((willow) => gain(draft, willow, place));
    plan.push(...left.splice(gains.indexOf(Math.max(...gains)), 1));
  }
  return [...plan, ...left];
};

const swapWhileBetter = (draft: Draft, start: Plan): Plan => {
  const plan = reorder(draft, start);
  for (let improved = true; improved; ) {
    improved = false;
    for (let early = 0; early < draft.day; early++) {
      for (let late = early + 1; late < draft.n; late++) {
        const [first, second] = [plan[early]!, plan[late]!];
        const now = gain(draft, first, early) + gain(draft, second, late);
        if (gain(draft, second, early) + gain(draft, first, late) > now) {
          [plan[early], plan[late], improved] = [second, first, true];
        }
      }
    }
  }
  return plan;
};

const greedyPlans = (draft: Draft): Plan[] => [
  fillDays(draft, 'forwards'),
  fillDays(draft, 'backwards'),
  rankByHeightOn(draft, 0),
  rankByHeightOn(draft, draft.day),
];

/** Even the best of the greedy plans, and of the rankings by height on any day or half day, falls short. */
export const beatsGreedy = (draft: Draft): boolean =>
  greedyPlans(draft).every((plan) => fallsShort(draft, plan)) &&
  Array.from({ length: 2 * draft.day }).every((_, half) => fallsShort(draft, rankByHeightOn(draft, half / 2)));

/** Swapping two willows at a time gets stuck from every greedy start. */
export const beatsSwaps = (draft: Draft): boolean =>
  greedyPlans(draft).every((plan) => fallsShort(draft, swapWhileBetter(draft, plan)));

/** T is on both edges at once: one less, or one more, and the answer changes. */
export const onBothEdges = ({ totals, day, t }: Draft): boolean =>
  totals[day] === t - 1 && totals.slice(1, day).includes(t);

export const onlyDay = ({ totals, day, t }: Draft): boolean => totals.slice(day + 1).every((total) => total >= t);

/** The last day works, yet a binary search up to it misses the first that does. */
export const beatsBisection = ({ totals, day, n, t }: Draft): boolean => {
  let [low, high] = [1, n];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = totals[middle]! < t ? [low, middle] : [middle + 1, high];
  }
  return totals[n]! < t && low !== day;
};

/** The totals fall and then rise again before the day, so giving up at the first valley is too soon. */
export const pastValley = ({ totals, day }: Draft): boolean =>
  totals.some((total, at) => at >= 2 && at < day && total < totals[at - 1]! && total < totals[at + 1]!);

export const startsBelow = ({ totals, t }: Draft): boolean => totals[0]! < t;

/** The usual knapsack gives another day when it adds up in single precision. */
export const beatsFloats = ({ v, s, day, t }: Draft): boolean => {
  const removed = new Float32Array(day + 1);
  for (const willow of [...v.keys()].sort((left, right) => s[left]! - s[right]!)) {
    for (let cuts = day; cuts >= 1; cuts--) {
      removed[cuts] = Math.max(removed[cuts]!, removed[cuts - 1]! + v[willow]! + cuts * s[willow]!);
    }
  }
  return removed.findIndex((cut, on) => on >= 1 && Math.fround(sum(v) + on * sum(s)) - cut < t) !== day;
};
