import type { Solver } from 'assize';
import type { Potions } from './input.js';

const prefixSum = (prefixSums: number[], length: number): number => {
  const sum = prefixSums[length];
  if (sum === undefined) {
    throw new RangeError(`The row has fewer than ${length} flasks.`);
  }
  return sum;
};

/** -1 if no run so far has this slot's sum, as none does outside the table. */
const longestRun = (longest: Uint16Array, slot: number): number => {
  const entry = slot >= 0 && slot < longest.length ? longest[slot] : undefined;
  return entry === undefined ? -1 : entry - 1;
};

/**
 * Sweeps a border from left to right, keeping the longest run to its left for each sum, and pairs every run that starts
 * at the border with the partner that completes it. Either run may be empty. O(n²).
 */
const solve: Solver<Potions> = ({ n, k, a }: Potions): number => {
  const prefixSums = [0];
  let lowest = 0;
  let highest = 0;
  for (const value of a) {
    lowest += Math.min(value, 0);
    highest += Math.max(value, 0);
    prefixSums.push(lowest + highest);
  }
  const sumToDestroy = lowest + highest - k;
  // Indexed by sum - lowest. Holds the length plus one, so that 0 can mean that no run has this sum.
  const longest = new Uint16Array(highest - lowest + 1);
  let best = -1;
  for (let border = 0; border <= n; border++) {
    const atBorder = prefixSum(prefixSums, border);
    for (let start = 0; start <= border; start++) {
      const slot = atBorder - prefixSum(prefixSums, start) - lowest;
      longest[slot] = Math.max(longestRun(longest, slot), border - start) + 1;
    }
    for (let end = border; end <= n; end++) {
      const partner = longestRun(longest, sumToDestroy - (prefixSum(prefixSums, end) - atBorder) - lowest);
      if (partner >= 0) {
        best = Math.max(best, partner + end - border);
      }
    }
  }
  return best;
};

export default solve;
