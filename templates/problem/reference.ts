import type { Solver } from 'assize';
import type { Input } from './input.js';

// A module gets the input already read, and returns the output. Totals stay below 2^53, so numbers are exact.
const solve: Solver<Input> = ({ a }) => {
  let best = -Infinity;
  let endingHere = 0;
  for (const profit of a) {
    endingHere = Math.max(endingHere, 0) + profit;
    best = Math.max(best, endingHere);
  }
  return best;
};

export default solve;
