import type { Solver } from 'assize';
import { listWillows, type Willows } from './totals.js';

/** Every row of heights that one more day can lead to, second cuts included, without repeats. */
const passDay = (evenings: Iterable<number[]>, s: number[]): number[][] => {
  const next = new Map<string, number[]>();
  for (const heights of evenings) {
    const grown = listWillows({ v: heights, s }).map(({ height, growth }) => height + growth);
    for (const willow of grown.keys()) {
      const cut = grown.with(willow, 0);
      next.set(cut.join(), cut);
    }
  }
  return [...next.values()];
};

/**
 * Plays out every sequence of cuts, so it suits N up to about 7. It goes on past day N, so as not to share the
 * reference's assumption that later days never help, and gives -1 if two more days find nothing.
 */
const brute: Solver<Willows> = ({ n, t, v, s }) => {
  let evenings = [v];
  for (let day = 1; day <= n + 2; day++) {
    evenings = passDay(evenings, s);
    if (evenings.some((heights) => heights.reduce((total, height) => total + height) < t)) {
      return day;
    }
  }
  return -1;
};

export default brute;
