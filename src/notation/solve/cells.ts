// Changes one number of a draft, and keeps its array distinct or sorted.
import { itemAt } from '../../support/required.js';
import {
  add,
  clamp,
  contains,
  exact,
  greatest,
  type Int,
  intersect,
  isEmpty,
  least,
  type Range,
  sameTypeAs,
} from '../exact.js';
import { between, type NumberSource } from '../generate/distributions.js';
import type { Random } from '../random.js';
import type { Value } from '../values.js';
import type { Cell, Draft } from './draft.js';

/** How many values are tried for one that no other element has. */
const DISTINCT_TRIES = 8;

const orderOf = ({ slot: { layout }, path }: Cell): { distinct: boolean; sorted: boolean } => ({
  distinct: path.length > 0 && (layout.kind === 'permutation' || (layout.kind === 'integer' && layout.distinct)),
  sorted: path.length > 0 && layout.kind === 'integer' && layout.sorted,
});

interface SortedArray {
  readonly cell: Cell;
  /** The elements that were set, which the others give way to. */
  readonly pinned: Set<number>;
}

export class NumberCells {
  readonly #draft: Draft;
  readonly #random: Random;
  /** For each array of distinct numbers, the index of each. */
  readonly #holders = new Map<Value[], Map<Int, number>>();
  readonly #sorted = new Map<Value[], SortedArray>();

  constructor(draft: Draft, random: Random) {
    this.#draft = draft;
    this.#random = random;
  }

  /** Where the array is distinct and another element has the value, the two change places. */
  set(cell: Cell, value: Int): void {
    const { items, index } = cell;
    const { distinct, sorted } = orderOf(cell);
    if (sorted) {
      const array = this.#sorted.get(items) ?? { cell, pinned: new Set() };
      array.pinned.add(index);
      this.#sorted.set(items, array);
    } else if (distinct) {
      const holders = this.#holdersOf(items);
      const old = this.#draft.numberIn(cell);
      const holder = holders.get(value);
      holders.delete(old);
      if (holder !== undefined) {
        this.#draft.set({ ...cell, index: holder }, old);
        holders.set(old, holder);
      }
      holders.set(value, index);
    }
    this.#draft.set(cell, value);
  }

  /**
   * Gives the cell a value in `target` from `source`, or else the nearest. If its bounds have none, it goes to the
   * nearer bound, which leaves less for other cells to do.
   */
  moveInto(cell: Cell, target: Range, source: NumberSource | undefined, isBackward: boolean): boolean {
    const bounds = this.#draft.boundsOf(cell);
    const range = intersect(bounds, target);
    if (isEmpty(range)) {
      if (!isEmpty(bounds)) {
        this.set(cell, clamp(target.min, bounds.min, bounds.max));
      }
      return false;
    }
    const { items, index } = cell;
    const { distinct, sorted } = orderOf(cell);
    const previous = sorted ? items[index - 1] : undefined;
    const min =
      previous === undefined ? range.min : clamp(add(previous as Int, Number(distinct)), range.min, range.max);
    let value =
      source?.(min, range.max, index, items.length) ?? clamp(this.#draft.numberIn(cell), range.min, range.max);
    // Taking the value of an element that has already been put right would undo that.
    const isTaken = (other: Int): boolean => {
      const holder = this.#holdersOf(items).get(other);
      return holder !== undefined && holder < index !== isBackward;
    };
    for (let tries = 1; distinct && !sorted && tries <= DISTINCT_TRIES && isTaken(value); tries++) {
      value = between(this.#random, range.min, range.max);
    }
    this.set(cell, value);
    return true;
  }

  /** Exchanges two numbers, if each is within the bounds of the other. */
  swap(a: Cell, b: Cell): boolean {
    const draft = this.#draft;
    const [first, second] = [draft.numberIn(a), draft.numberIn(b)];
    const isFree = (cell: Cell): boolean => !orderOf(cell).sorted && (a.items === b.items || !orderOf(cell).distinct);
    const fits = isFree(a) && isFree(b) && contains(draft.boundsOf(a), second) && contains(draft.boundsOf(b), first);
    if (fits) {
      this.set(a, second);
      this.set(b, first);
    }
    return fits;
  }

  /** Call after setting elements without this class. */
  forget(items: Value[]): void {
    this.#holders.delete(items);
  }

  /** Sorting again would move the elements that were just set, so the others are pushed aside instead. */
  restoreOrder(): void {
    for (const [items, { cell, pinned }] of this.#sorted) {
      const gap = Number(orderOf(cell).distinct);
      const push = (index: number, from: number): void => {
        const limit = add(exact(itemAt(items, from) as Int), gap * (index - from));
        const value = exact(itemAt(items, index) as Int);
        items[index] = sameTypeAs(items[index], index > from ? greatest(value, limit) : least(value, limit));
      };
      for (let index = items.length - 2, isPushed = false; index >= 0; index--) {
        isPushed ||= pinned.has(index + 1);
        if (isPushed && !pinned.has(index)) {
          push(index, index + 1);
        }
      }
      for (let index = 1; index < items.length; index++) {
        push(index, index - 1);
      }
    }
  }

  #holdersOf(items: Value[]): Map<Int, number> {
    const holders = this.#holders.get(items) ?? new Map(items.map((item, index) => [exact(item as Int), index]));
    this.#holders.set(items, holders);
    return holders;
  }
}
