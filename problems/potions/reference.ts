import type { Solver } from 'assize';
import type { Potions } from './input.js';

const prefixSum = (prefixSums: Int32Array, length: number): number => {
  const sum = prefixSums[length];
  if (sum === undefined) {
    throw new RangeError(`The row has fewer than ${length} flasks.`);
  }
  return sum;
};

/**
 * Sweeps a border from left to right, keeping the longest run to its left for each sum, and pairs every run that starts
 * at the border with the partner that completes it. Either run may be empty. O(n²).
 */
const solve: Solver<Potions> = ({ n, k, a }: Potions): number => {
  const prefixSums = new Int32Array(n + 1);
  let lowest = 0;
  let highest = 0;
  for (const [index, value] of a.entries()) {
    lowest += Math.min(value, 0);
    highest += Math.max(value, 0);
    prefixSums[index + 1] = lowest + highest;
  }
  const sumToDestroy = lowest + highest - k;
  // Indexed by sum - lowest. Holds the length plus one, so that 0 can mean that no run has this sum.
  const longest = new Uint16Array(highest - lowest + 1);
  let best = -1;
  for (let border = 0; border <= n; border++) {
    const atBorder = prefixSum(prefixSums, border);
    for (let start = 0; start <= border; start++) {
      const slot = atBorder - prefixSum(prefixSums, start) - lowest;
      const known = longest[slot];
      if (known !== undefined && known <= border - start) {
        longest[slot] = border - start + 1;
      }
    }
    for (let end = border; end <= n; end++) {
      const slot = sumToDestroy - (prefixSum(prefixSums, end) - atBorder) - lowest;
      if (slot < 0 || slot >= longest.length) {
        continue;
      }
      const partner = longest[slot];
      if (partner) {
        best = Math.max(best, partner - 1 + end - border);
      }
    }
  }
  return best;
};

export default solve;
