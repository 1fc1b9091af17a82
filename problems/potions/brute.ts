import type { Solver } from 'assize';
import type { Potions } from './input.js';

/** The fewest flasks that can remain with a sum of `k` after at most `spells` spells, or Infinity. */
const findFewestLeft = (row: number[], k: number, spells: number): number => {
  let fewest = row.reduce((sum, value) => sum + value, 0) === k ? row.length : Number.POSITIVE_INFINITY;
  for (let start = 0; spells > 0 && start < row.length; start++) {
    for (let count = 1; start + count <= row.length; count++) {
      fewest = Math.min(fewest, findFewestLeft(row.toSpliced(start, count), k, spells - 1));
    }
  }
  return fewest;
};

/** Casts every first spell, and every second spell on what is left. O(n⁵). */
const solve: Solver<Potions> = ({ n, k, a }: Potions): number => Math.max(-1, n - findFewestLeft(a, k, 2));

export default solve;
