import type { Solver } from 'assize';
import type { Potions } from './input.js';

/**
 * Sweeps a border from left to right, keeping the longest run to its left for each sum, and pairs every run that starts
 * at the border with the partner that completes it. Either run may be empty. O(n²).
 */
const solve: Solver<Potions> = ({ n, k, a }: Potions): number => {
  const prefix = new Int32Array(n + 1);
  let lowest = 0;
  let highest = 0;
  for (const [index, value] of a.entries()) {
    prefix[index + 1] = prefix[index]! + value;
    lowest += Math.min(value, 0);
    highest += Math.max(value, 0);
  }
  const target = prefix[n]! - k;
  // Indexed by sum - lowest. Holds the length plus one, so that 0 can mean that no run has this sum.
  const longest = new Uint16Array(highest - lowest + 1);
  let best = -1;
  for (let border = 0; border <= n; border++) {
    const atBorder = prefix[border]!;
    for (let start = 0; start <= border; start++) {
      const slot = atBorder - prefix[start]! - lowest;
      longest[slot] = Math.max(longest[slot]!, border - start + 1);
    }
    for (let end = border; end <= n; end++) {
      const slot = target - (prefix[end]! - atBorder) - lowest;
      if (slot >= 0 && slot < longest.length && longest[slot]! > 0) {
        best = Math.max(best, longest[slot]! - 1 + end - border);
      }
    }
  }
  return best;
};

export default solve;
