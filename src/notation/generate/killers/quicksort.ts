// Orders that make quicksort take quadratic time, as ranks from 0. Sorted input already does so for a pivot that is
// the first or the last item.
import { itemAt } from '../../../support/required.js';

/** The middle item is always the largest that is left, when partitioning swaps it to the end. */
export const againstMiddlePivot = (length: number): number[] => {
  const ranks = Array.from({ length }, (_, index) => index);
  for (let index = 2; index < length; index++) {
    [ranks[index], ranks[index >> 1]] = [itemAt(ranks, index >> 1), itemAt(ranks, index)];
  }
  return ranks;
};

/** The median of the first, middle and last items is always the second smallest, under Hoare's partition. */
export const againstMedianOfThree = (length: number): number[] => {
  const ranks = new Array<number>(length).fill(length - 1);
  // Follows the sort: where the item at each position was in the input.
  const origins = [...ranks.keys()];
  for (let first = 0; first + 1 < length; first += 2) {
    const middle = Math.max(first + 1, (first + length - 1) >> 1);
    ranks[itemAt(origins, first)] = first;
    ranks[itemAt(origins, middle)] = first + 1;
    origins[middle] = itemAt(origins, first + 1);
  }
  return ranks;
};
