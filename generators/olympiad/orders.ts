// Orders that make a naive quicksort quadratic. The scores are a staircase, which also gives a matching algorithm
// its longest augmenting paths.
import type { Generator, Random } from 'assize';
import type { Olympiad } from '../../problems/olympiad/input.js';
import { type Build, type Count, type Draft, defineFamily, FULL, findThreshold, makeScores, TOP } from './parts.js';

/** Lists n scores below n. */
type Order = (n: number) => number[];

const rising: Order = (n) => makeScores(n, (index) => index);
const organPipe: Order = (n) => makeScores(n, (index) => Math.min(2 * index, 2 * (n - index) - 1));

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
        scores[origins[last]!] = last;
        last--;
      }
      scores[origins[middle]!] = last;
      origins[middle] = origins[last]!;
    }
    return scores;
  };

const findLowerMiddle = (last: number): number => Math.floor(last / 2);
const middleKiller = defeatPivot(findLowerMiddle, false);
const upperMiddleKiller = defeatPivot((last) => Math.ceil(last / 2), false);
const medianKiller = defeatPivot(findLowerMiddle, true);
const falling = mirror(rising);

/** Lifts day two to end on the top score, and sets x so that the answer is n less `missing`. */
const arrange =
  (dayOne: Order, dayTwo: Order, missing: Count): Build =>
  (random: Random, n: number): Draft => {
    const days = { a: dayOne(n), b: dayTwo(n).map((score) => score + TOP - n + 1) };
    return { ...days, x: findThreshold(days, Math.max(1, n - missing(random, n))) };
  };

const none: Count = () => 0;
const one: Count = () => 1;
const some: Count = (random, n) => random.int(0, Math.floor(n / 2));

export const orderFamilies: Generator<Olympiad> = [
  defineFamily('rising', [4, FULL], arrange(rising, rising, none)),
  defineFamily('falling', [9, FULL], arrange(falling, falling, one)),
  defineFamily('rising-then-falling', [21], arrange(rising, falling, some)),
  defineFamily('falling-then-rising', [64], arrange(falling, rising, one)),
  defineFamily('organ-pipe', [FULL], arrange(organPipe, organPipe, some)),
  defineFamily('middle-pivot-killer', [FULL], arrange(middleKiller, middleKiller, some)),
  defineFamily('middle-pivot-killer-descending', [FULL], arrange(mirror(middleKiller), mirror(middleKiller), one)),
  defineFamily('upper-middle-pivot-killer', [FULL], arrange(upperMiddleKiller, upperMiddleKiller, none)),
  defineFamily(
    'upper-middle-pivot-killer-descending',
    [FULL],
    arrange(mirror(upperMiddleKiller), mirror(upperMiddleKiller), some),
  ),
  defineFamily('median-of-three-killer', [FULL], arrange(medianKiller, medianKiller, some)),
  defineFamily('median-of-three-killer-descending', [FULL], arrange(mirror(medianKiller), mirror(medianKiller), none)),
];
