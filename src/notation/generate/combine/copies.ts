// Makes an array, a row or a string from an earlier one. Two that are drawn apart are never equal, nor is one a prefix,
// a rotation or an anagram of the other.
import { itemAt } from '../../../support/required.js';
import { clamp } from '../../exact.js';
import type { Random } from '../../random.js';
import { between } from '../distributions.js';
import type { Draws } from '../style.js';
import type { CaseDistribution, DrawnList } from './case-context.js';

/** Gives the position in the original of each of the copy's. The two overlap in `count` items. */
type Arrangement = (random: Random, count: number, originalLength: number) => (index: number) => number;

const same: Arrangement = () => (index) => index;

const reversed: Arrangement = (_random, count) => (index) => count - 1 - (index % count);

/** A shorter copy is a substring. */
const rotated: Arrangement = (random, count, originalLength) => {
  const start = random.int(1, originalLength - (count < originalLength ? count : 1));
  return (index) => start + index;
};

const suffix: Arrangement = (_random, count, originalLength) => (index) => originalLength - count + index;

const shuffled: Arrangement = (random, count) => {
  const positions = random.shuffle(Array.from({ length: count }, (_, index) => index));
  return (index) => itemAt(positions, index % count);
};

const withSwap: Arrangement = (random, count) => {
  const first = random.int(0, count - 1);
  const second = random.chance(0.5) ? (first + 1) % count : random.int(0, count - 1);
  return (index) => (index === first || index === second ? first + second - index : index);
};

/** One item is left out, or comes twice. */
const withGap: Arrangement = (random, count) => {
  const place = random.int(0, count - 1);
  const shift = random.pick([1, -1]);
  return (index) => (index > place ? index + shift : index);
};

const ARRANGEMENTS = [same, same, reversed, rotated, suffix, shuffled, withSwap, withGap];

/** The share of a field's lists that are new, so that not all descend from the first. */
const NEW_SHARE = 0.15;

const copiesBy =
  (arrangement: Arrangement, draws: Draws): CaseDistribution =>
  (random, { recentLists }, field) => {
    const prefersLatest = random.chance(0.5);
    const changeShare = random.pick([0, 0, 0.5, 1]);
    let copy: { original: DrawnList; positionOf(index: number): number; changed: number } | undefined;
    const startCopy = (length: number): typeof copy => {
      const lists = recentLists.filter((list) => list.draws === draws && list.length > 1);
      const original = lists.length === 0 || prefersLatest ? lists.at(-1) : random.pick(lists);
      if (original === undefined || (original.field === field && random.chance(NEW_SHARE))) {
        return undefined;
      }
      const positionOf = arrangement(random, Math.min(length, original.length), original.length);
      const changed = random.chance(changeShare) ? random.pick([length - 1, random.int(0, length - 1)]) : -1;
      return { original, positionOf, changed };
    };
    return (low, high, index, length) => {
      copy = index === 0 ? startCopy(length) : copy;
      // A column of the same repeat is still growing, and has gaps if there are several kinds of line.
      const item = copy?.original.items[copy.positionOf(index) % copy.original.items.length];
      return item === undefined || index === copy?.changed ? between(random, low, high) : clamp(item, low, high);
    };
  };

export const copies = (draws: Draws): CaseDistribution[] => ARRANGEMENTS.map((one) => copiesBy(one, draws));
