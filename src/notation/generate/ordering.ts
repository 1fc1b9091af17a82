// Makes drawn numbers distinct or sorted, while changing them as little as it can.
import { itemAt } from '../../support/required.js';
import { DEAD_END } from '../errors.js';
import { add, clamp, compare, greatest, type Int, least, subtract } from '../exact.js';
import type { Order } from '../notation.js';
import type { Random } from '../random.js';
import { between } from './distributions.js';

const MAX_TRIES = 30;

/**
 * Returns a function to call on each of `count` sorted numbers in turn, which makes them strictly increasing: it raises
 * each above the one before, but leaves room below `high` for those that follow.
 */
const createSeparator = (count: number, high: Int): ((value: Int) => Int) => {
  let previous: Int | undefined;
  let remaining = count;
  return (value) => {
    previous = previous === undefined ? value : greatest(value, add(previous, 1));
    remaining--;
    return least(previous, subtract(high, remaining));
  };
};

/** May change `items` in place. For `distinct`, their range up to `high` must have room for them all. */
export const applyOrder = (random: Random, items: Int[], high: Int, { distinct, sorted }: Order): Int[] => {
  if (sorted) {
    items.sort(compare);
    return distinct ? items.map(createSeparator(items.length, high)) : items;
  }
  if (distinct) {
    const separate = createSeparator(items.length, high);
    // The shuffle breaks ties at random.
    const entries = random.shuffle(items.map((value, index) => ({ value, index })));
    for (const { value, index } of entries.sort((a, b) => compare(a.value, b.value))) {
      items[index] = separate(value);
    }
  }
  return items;
};

/** A field that is distinct or sorted across the rounds of a repeat. All its values are drawn in the first round. */
export class OrderedColumn {
  readonly #items: Int[];
  readonly #order: Order;
  readonly #used = new Set<Int>();

  constructor(items: Int[], order: Order) {
    this.#items = items;
    this.#order = order;
  }

  /** The value for a round, changed if that round's own bounds or the earlier values rule it out. */
  take(random: Random, round: number, low: Int, high: Int): Int {
    const { distinct, sorted } = this.#order;
    const previous = this.#items[round - 1];
    const min = sorted && previous !== undefined ? greatest(low, add(previous, distinct ? 1 : 0)) : low;
    if (distinct && previous !== undefined) {
      this.#used.add(previous);
    }
    for (let tries = 0; tries < MAX_TRIES && min <= high; tries++) {
      const value = tries === 0 ? clamp(itemAt(this.#items, round), min, high) : between(random, min, high);
      if (!this.#used.has(value)) {
        this.#items[round] = value;
        return value;
      }
    }
    throw DEAD_END;
  }
}
