// Orders that make a naive quicksort quadratic. The scores are consecutive, which also gives a matching algorithm
// its longest augmenting paths.
import type { Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { itemAt, listOf } from '../shared/lists.js';
import { type Candidate, type Count, type Draw, defineFamily, findThreshold, MAX_N, MAX_SCORE } from './helpers.js';

/** Lists n scores below n. */
type Order = (n: number) => number[];

const rising: Order = (n) => listOf(n, (index) => index);
const organPipe: Order = (n) => listOf(n, (index) => Math.min(2 * index, 2 * (n - index) - 1));

/** Does to a descending sort what `order` does to an ascending one. */
const mirror =
  (order: Order): Order =>
  (n: number): number[] =>
    order(n).map((score) => n - 1 - score);

/**
 * Replays Hoare's partition, giving each pivot the largest score left, so that a pass only swaps it to the end.
 * With `ofThree` the last item gets the largest and the middle one, now the median, the next.
 */
const defeatPivot =
  (findMiddle: (last: number) => number, ofThree: boolean): Order =>
  (n: number): number[] => {
    const origins = rising(n);
    const scores = rising(n);
    for (let last = n - 1; last >= 0; last--) {
      const middle = findMiddle(last);
      if (ofThree && middle < last) {
        scores[itemAt(origins, last)] = last;
        last--;
      }
      scores[itemAt(origins, middle)] = last;
      origins[middle] = itemAt(origins, last);
    }
    return scores;
  };

const findLowerMiddle = (last: number): number => Math.floor(last / 2);
const middleKiller = defeatPivot(findLowerMiddle, false);
const upperMiddleKiller = defeatPivot((last) => Math.ceil(last / 2), false);
const medianKiller = defeatPivot(findLowerMiddle, true);
const falling = mirror(rising);

/** Shifts day two to end on the top score, and sets x so that the answer is n less `missing`. */
const withOrders =
  (dayOne: Order, dayTwo: Order, missing: Count): Draw =>
  (random: Random, n: number): Candidate => {
    const days = { a: dayOne(n), b: dayTwo(n).map((score) => score + MAX_SCORE - n + 1) };
    return { ...days, x: findThreshold(days, Math.max(1, n - missing(random, n))) };
  };

const none: Count = () => 0;
const one: Count = () => 1;
const some: Count = (random, n) => random.int(0, Math.floor(n / 2));

export const orderFamilies: Generator<Olympiad> = [
  defineFamily('rising', [4, MAX_N], withOrders(rising, rising, none)),
  defineFamily('falling', [9, MAX_N], withOrders(falling, falling, one)),
  defineFamily('rising-then-falling', [21], withOrders(rising, falling, some)),
  defineFamily('falling-then-rising', [64], withOrders(falling, rising, one)),
  defineFamily('organ-pipe', [MAX_N], withOrders(organPipe, organPipe, some)),
  defineFamily('middle-pivot-killer', [MAX_N], withOrders(middleKiller, middleKiller, some)),
  defineFamily('middle-pivot-killer-descending', [MAX_N], withOrders(mirror(middleKiller), mirror(middleKiller), one)),
  defineFamily('upper-middle-pivot-killer', [MAX_N], withOrders(upperMiddleKiller, upperMiddleKiller, none)),
  defineFamily(
    'upper-middle-pivot-killer-descending',
    [MAX_N],
    withOrders(mirror(upperMiddleKiller), mirror(upperMiddleKiller), some),
  ),
  defineFamily('median-of-three-killer', [MAX_N], withOrders(medianKiller, medianKiller, some)),
  defineFamily(
    'median-of-three-killer-descending',
    [MAX_N],
    withOrders(mirror(medianKiller), mirror(medianKiller), none),
  ),
];
