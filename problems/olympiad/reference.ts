import type { Solver } from 'assize';
import type { Olympiad } from './input.js';

// The two top scores reach x by the guarantee and nobody beats them, so the best place is always 1.
// At worst Vasya is last among those who reach x, so the worst place is the most pairs that can reach x at once.
const solve: Solver<Olympiad> = ({ n, x, a, b }) => {
  const dayTwo = Int32Array.from(b).sort();
  let pairs = 0;
  // If the best free score of day two cannot lift this score to x, none can. If it can, later scores need it less.
  for (const score of Int32Array.from(a).sort()) {
    const bestFree = dayTwo[n - 1 - pairs];
    if (bestFree !== undefined && score + bestFree >= x) {
      pairs++;
    }
  }
  return `1 ${pairs}`;
};

export default solve;
