import type { Solver } from 'assize';
import type { Input } from './input.js';

// Tries every run. It shares no idea with the reference, so it is unlikely to share a mistake.
const solve: Solver<Input> = ({ a }) => {
  let best = -Infinity;
  for (const first of a.keys()) {
    let total = 0;
    for (const profit of a.slice(first)) {
      total += profit;
      best = Math.max(best, total);
    }
  }
  return best;
};

export default solve;
