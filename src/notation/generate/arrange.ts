// Makes drawn numbers distinct or sorted, and keeps as much of their shape as it can.
import { DEAD_END } from '../errors.js';
import { add, clamp, greatest, type Int, least, subtract } from '../exact.js';
import type { Order } from '../notation.js';
import type { Random } from '../random.js';
import { between } from './shapes.js';

const PROBES = 30;

const compare = (a: Int, b: Int): number => (a < b ? -1 : Number(a > b));

/** Pushes equal numbers up and apart, then back down from the upper bound. */
const spread = (rising: Int[], high: Int): Int[] => {
  for (let index = 1; index < rising.length; index++) {
    rising[index] = greatest(rising[index]!, add(rising[index - 1]!, 1));
  }
  return rising.map((value, index) => least(value, subtract(high, rising.length - 1 - index)));
};

/** The range must have room for distinct numbers. */
export const arrange = (random: Random, items: Int[], high: Int, { distinct, sorted }: Order): Int[] => {
  if (sorted) {
    items.sort(compare);
    return distinct ? spread(items, high) : items;
  }
  if (distinct) {
    const places = random.shuffle([...items.keys()]).sort((a, b) => compare(items[a]!, items[b]!));
    const rising = places.map((place) => items[place]!);
    for (const [rank, value] of spread(rising, high).entries()) {
      items[places[rank]!] = value;
    }
  }
  return items;
};

/** A repeated field that keeps an order. It is drawn ahead, and mended in a round whose bounds differ. */
export class Column {
  readonly #items: Int[];
  readonly #order: Order;
  readonly #earlier = new Set<Int>();

  constructor(items: Int[], order: Order) {
    this.#items = items;
    this.#order = order;
  }

  take(random: Random, index: number, low: Int, high: Int): Int {
    const { distinct, sorted } = this.#order;
    const previous = this.#items[index - 1];
    const min = sorted && previous !== undefined ? greatest(low, add(previous, Number(distinct))) : low;
    if (distinct && previous !== undefined) {
      this.#earlier.add(previous);
    }
    for (let probe = 0; probe < PROBES && min <= high; probe++) {
      const value = probe === 0 ? clamp(this.#items[index]!, min, high) : between(random, min, high);
      if (!this.#earlier.has(value)) {
        this.#items[index] = value;
        return value;
      }
    }
    throw DEAD_END;
  }
}
