import type { Solver } from 'assize';
import type { Olympiad } from './input.js';

/** Yields the totals under every way to hand the free day-two scores to the contestants who have none yet. */
function* listPairings(a: number[], free: number[], totals: number[]): Iterable<number[]> {
  const dayOne = a[totals.length];
  if (dayOne === undefined) {
    yield totals;
    return;
  }
  for (const [index, score] of free.entries()) {
    yield* listPairings(a, free.toSpliced(index, 1), [...totals, dayOne + score]);
  }
}

// Tries all n! pairings and every place in each, so it suits n up to about 8.
const solve: Solver<Olympiad> = ({ x, a, b }) => {
  const places = new Set<number>();
  for (const totals of listPairings(a, b, [])) {
    // Ties go any way, so Vasya can be in any place whose total is at least x.
    for (const [index, total] of totals.toSorted((left, right) => right - left).entries()) {
      if (total >= x) {
        places.add(index + 1);
      }
    }
  }
  return `${Math.min(...places)} ${Math.max(...places)}`;
};

export default solve;
