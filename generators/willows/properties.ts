// Properties of a candidate test that make a tempting shortcut give the wrong day.
import { listWillows, type Willow } from '../../problems/willows/totals.js';
import { itemAt, sum } from '../shared/lists.js';
import type { Candidate } from './family.js';

/** All willows in the order of cutting. Those past the candidate's day stay uncut. */
type Plan = Willow[];

/** How much lower the total is on the candidate's day if the willow is at this position in the plan. */
const gain = ({ day }: Candidate, { height, growth }: Willow, position: number): number =>
  position < day ? height + (position + 1) * growth : 0;

/** Puts the willows that a plan cuts in their best order. */
const reorder = ({ day }: Candidate, plan: Plan): Plan => [
  ...plan.slice(0, day).sort((left, right) => left.growth - right.growth),
  ...plan.slice(day),
];

const fallsShort = (candidate: Candidate, plan: Plan): boolean => {
  const removed = sum(reorder(candidate, plan).map((willow, position) => gain(candidate, willow, position)));
  return sum(candidate.v) + candidate.day * sum(candidate.s) - removed >= candidate.t;
};

const rankByHeightOn = (willows: Willow[], day: number): Plan =>
  willows.toSorted((left, right) => right.height - left.height + day * (right.growth - left.growth));

/** Fills the days one by one with the tallest willow left. */
const fillDays = (candidate: Candidate, willows: Willow[], direction: 'forwards' | 'backwards'): Plan => {
  const left = [...willows];
  const plan: Plan = [];
  for (let step = 0; step < candidate.day; step++) {
    const position = direction === 'forwards' ? step : candidate.day - 1 - step;
    const gains = left.map((willow) => gain(candidate, willow, position));
    plan.push(...left.splice(gains.indexOf(Math.max(...gains)), 1));
  }
  return [...plan, ...left];
};

const swapWhileBetter = (candidate: Candidate, start: Plan): Plan => {
  const plan = reorder(candidate, start);
  let improved = true;
  while (improved) {
    improved = false;
    for (let early = 0; early < candidate.day; early++) {
      for (let late = early + 1; late < candidate.n; late++) {
        const first = itemAt(plan, early);
        const second = itemAt(plan, late);
        const now = gain(candidate, first, early) + gain(candidate, second, late);
        if (gain(candidate, second, early) + gain(candidate, first, late) > now) {
          plan[early] = second;
          plan[late] = first;
          improved = true;
        }
      }
    }
  }
  return plan;
};

const greedyPlans = (candidate: Candidate, willows: Willow[]): Plan[] => [
  fillDays(candidate, willows, 'forwards'),
  fillDays(candidate, willows, 'backwards'),
  rankByHeightOn(willows, 0),
  rankByHeightOn(willows, candidate.day),
];

/** Even the best of the greedy plans, and of the rankings by height on any day or half day, falls short. */
export const beatsGreedy = (candidate: Candidate): boolean => {
  const willows = listWillows(candidate);
  return (
    greedyPlans(candidate, willows).every((plan) => fallsShort(candidate, plan)) &&
    Array.from({ length: 2 * candidate.day }).every((_, half) =>
      fallsShort(candidate, rankByHeightOn(willows, half / 2)),
    )
  );
};

/** Swapping two willows at a time gets stuck from every greedy start. */
export const beatsSwaps = (candidate: Candidate): boolean =>
  greedyPlans(candidate, listWillows(candidate)).every((plan) =>
    fallsShort(candidate, swapWhileBetter(candidate, plan)),
  );

/** With T one less, or one more, the answer changes. */
export const isTightBothWays = ({ totals, day, t }: Candidate): boolean =>
  totals[day] === t - 1 && totals.slice(1, day).includes(t);

/** No day after the answer has a total below T. */
export const isOnlyDay = ({ totals, day, t }: Candidate): boolean => totals.slice(day + 1).every((total) => total >= t);

/** The last day works, yet a binary search up to it misses the first that does. */
export const beatsBinarySearch = ({ totals, day, n, t }: Candidate): boolean => {
  let low = 1;
  let high = n;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (itemAt(totals, middle) < t) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return itemAt(totals, n) < t && low !== day;
};

/** The totals fall and then rise again before the answer, so stopping at the first local minimum is too soon. */
export const isPastLocalMinimum = ({ totals, day }: Candidate): boolean =>
  totals.some((total, at) => at >= 2 && at < day && total < itemAt(totals, at - 1) && total < itemAt(totals, at + 1));

export const startsBelowT = ({ totals, t }: Candidate): boolean => itemAt(totals, 0) < t;

/** The usual knapsack gives another day when it adds up in single precision. */
export const beatsFloats = (candidate: Candidate): boolean => {
  const { v, s, day, t } = candidate;
  const removed = new Array<number>(day + 1).fill(0);
  for (const { height, growth } of listWillows(candidate).sort((left, right) => left.growth - right.growth)) {
    for (let cuts = day; cuts >= 1; cuts--) {
      removed[cuts] = Math.fround(Math.max(itemAt(removed, cuts), itemAt(removed, cuts - 1) + height + cuts * growth));
    }
  }
  return removed.findIndex((cut, on) => on >= 1 && Math.fround(sum(v) + on * sum(s)) - cut < t) !== day;
};
