// Changes how many different values an array or a string has.
import { add, greatest, type Int, type Range } from '../exact.js';
import type { Condition, Loop, Reference } from '../field.js';
import { constant } from '../formula/arithmetic.js';
import { comparison, textComparison } from '../formula/conditions.js';
import { forEachPosition } from '../formula/loops.js';
import { itemOf, numberAt, textAt } from '../formula/references.js';
import { between, uniform } from '../generate/distributions.js';
import type { Random } from '../random.js';
import type { Pass } from './pass.js';

type Item = Int | string;

const compareWith = (element: Reference, sign: '==' | '!=', item: Item): Condition =>
  typeof item === 'string'
    ? textComparison(textAt(element), sign, { source: item, uses: [], evaluate: (): string => item })
    : comparison(numberAt(element), sign, constant(item));

/** How many random numbers are tried for one that the array lacks, before the lowest such is taken. */
const RANDOM_TRIES = 4;

/** Gives a number within the bounds that is not in `present`, which may only grow. All calls together take linear time. */
const createAbsentSource = (random: Random, present: ReadonlySet<Item>): ((bounds: Range) => Int | undefined) => {
  let lowest: Int | undefined;
  return ({ min, max }) => {
    for (let tries = 0; min <= max && tries < RANDOM_TRIES; tries++) {
      const value = between(random, min, max);
      if (!present.has(value)) {
        return value;
      }
    }
    lowest = greatest(lowest ?? min, min);
    while (present.has(lowest)) {
      lowest = add(lowest, 1);
    }
    return lowest <= max ? lowest : undefined;
  };
};

/** The first values stay. A value too many becomes one of those, and for each one missing a repeated value changes. */
export const moveDistinct = (pass: Pass, loop: Loop, element: Reference, target: Range): boolean => {
  const { draft, random } = pass;
  const inner = { ...pass, source: uniform(random), isInLoop: true };
  const present = new Set<Item>();
  forEachPosition(loop, draft.values, () => present.add(itemOf(element, draft.values)));
  const absentWithin = createAbsentSource(random, present);
  const differingFrom = (item: Item): Condition => {
    const cell = typeof item === 'string' ? undefined : draft.cellAt(element);
    const absent = cell && absentWithin(draft.boundsOf(cell));
    return absent === undefined ? compareWith(element, '!=', item) : compareWith(element, '==', absent);
  };
  const seen = new Set<Item>();
  const kept: Item[] = [];
  let row: { items: unknown; taken: Set<unknown> } | undefined;
  // The element's own array may have to be distinct.
  const pickKept = (): Item => {
    const items = draft.cellAt(element)?.items;
    row = row !== undefined && row.items === items ? row : { items, taken: new Set(items) };
    let item = random.pick(kept);
    for (let tries = 1; tries < 2 * RANDOM_TRIES && row.taken.has(item); tries++) {
      item = random.pick(kept);
    }
    row.taken.add(item);
    return item;
  };
  forEachPosition(loop, draft.values, () => {
    const item = itemOf(element, draft.values);
    if (!seen.has(item) && kept.length < Math.max(1, Number(target.max))) {
      seen.add(item);
      kept.push(item);
    } else if (!seen.has(item)) {
      pass.satisfy(inner, compareWith(element, '==', pickKept()), true);
    } else if (present.size < target.min) {
      pass.satisfy(inner, differingFrom(item), true);
      present.add(itemOf(element, draft.values));
    }
  });
  return present.size >= target.min;
};
