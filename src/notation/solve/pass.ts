// One pass of changes over a draft, toward meeting a condition.
import type { Condition, Formula, Reference } from '../field.js';
import { referencesIn, type Term } from '../formula/tree.js';
import type { NumberSource } from '../generate/distributions.js';
import type { Random } from '../random.js';
import type { NumberCells } from './cells.js';
import type { Draft } from './draft.js';

export interface Pass {
  readonly draft: Draft;
  readonly cells: NumberCells;
  readonly random: Random;
  /** Chooses among the values that would do. Without it, a value changes as little as it can. */
  readonly source: NumberSource | undefined;
  /** Whether loops run from their ends, and the earliest element changes in place of the latest. */
  readonly isBackward: boolean;
  /** Whether the condition at hand is met once for each position of a loop. */
  readonly isInLoop: boolean;
  /** For each name, the letters that there have been too many of, in this pass or an earlier one. */
  readonly surplus: Map<string, Set<string>>;
  /** For each array, the elements that were changed where another of its elements pointed at them. */
  readonly pointedAt: Map<unknown, Set<number>>;
  /** Set if a sum is to leave its largest term as it is. */
  readonly keepsLargest?: boolean;
  /** How many positions this pass has left broken, and how many more searches for a value have failed than succeeded. */
  readonly failures: { positions: number; searches: number };
  /** Changes the draft until the condition has the value `wanted`. Returns whether it seems to. */
  satisfy(pass: Pass, condition: Condition, wanted: boolean): boolean;
  /** What `inChangingOrder` has found. */
  readonly orders: Map<unknown, boolean>;
}

const compareLists = (a: readonly number[], b: readonly number[]): number => {
  const level = a.findIndex((item, index) => item !== b[index]);
  return level < 0 ? a.length - b.length : (a[level] ?? 0) - (b[level] ?? -1);
};

/** The least of the ranks is changed first: elements before single values, and the latest of those, or the earliest. */
const rankOf = ({ draft, isBackward }: Pass, references: readonly Reference[]): number[] => {
  const names = Object.keys(draft.values);
  const ranks = references
    .filter(({ field }) => draft.canChange(field))
    .map(({ field, indexes }) => {
      const place = [...indexes.map((index) => Number(index.evaluate(draft.values))), names.indexOf(field.name)];
      return [Number(indexes.length === 0), ...place.map((step) => (isBackward ? step : -step))];
    });
  return ranks.sort(compareLists)[0] ?? [2];
};

type Side = Formula<unknown> & (Term | { readonly reference?: Reference });

const referencesOf = (side: Side): Reference[] => {
  if ('reference' in side) {
    return side.reference === undefined ? [] : [side.reference];
  }
  return referencesIn(side as Term);
};

/** The two sides of an operator in the order in which to change them. It is found once, and kept for every position. */
export const inChangingOrder = <Item extends Side>(pass: Pass, form: { left: Item; right: Item }): [Item, Item] => {
  const { left, right } = form;
  let isRightFirst = pass.orders.get(form);
  if (isRightFirst === undefined) {
    isRightFirst = compareLists(rankOf(pass, referencesOf(right)), rankOf(pass, referencesOf(left))) < 0;
    pass.orders.set(form, isRightFirst);
  }
  return isRightFirst ? [right, left] : [left, right];
};
