// Draws strings, dates and primes that are distinct or sorted, along an array or across the rounds of a repeat.
import { DEAD_END } from '../errors.js';
import type { Int } from '../exact.js';
import type { Field } from '../field.js';
import type { Order, Rounds, Sampler } from '../notation.js';
import type { Random } from '../random.js';
import type { Value, Values } from '../values.js';

/** What is compared in place of a value. */
export type SortKey = Int | string;

/** The values that a field can take, given the earlier fields. */
export interface Choices {
  /** No fewer than there are. */
  count?(values: Values): Int;
  /** A random value to replace one that is `taken`. A string should have at most `longest` characters. */
  drawOther(random: Random, values: Values, taken: Value, longest?: number): Value;
  /** All of them, for when guessing fails because few are left. */
  list?(values: Values): IterableIterator<Value>;
  /** By default a value is its own key. */
  keyOf?(value: Value): SortKey;
}

export interface TokenOrder extends Order, Choices {}

type Draw = (sampler: Sampler, values: Values) => Value;

const MAX_GUESSES = 4;
const MAX_LISTED_IN_A_ROW = 20;
const MAX_GUESSES_WITHOUT_LIST = 200;

export const sortKey = ({ keyOf }: Pick<Choices, 'keyOf'>, value: Value): SortKey =>
  keyOf?.(value) ?? (value as SortKey);

export const sortValues = (order: TokenOrder, items: readonly Value[]): Value[] =>
  items
    .map((value) => ({ value, key: sortKey(order, value) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ value }) => value);

/** The values of one array, or of one field in all the rounds of a repeat. */
class OrderedValues {
  readonly #field: Field;
  readonly #order: TokenOrder;
  readonly #draw: Draw;
  readonly #used = new Set<SortKey>();
  readonly #taken: Value[] = [];
  /** For `sorted`, all values are drawn in the first round. They serve while the bounds stay as they were then. */
  #planned: Value[] | undefined;
  #unused: Iterator<Value> | undefined;
  #bounds: string | undefined;
  #listedInARow = 0;

  constructor(field: Field, order: TokenOrder, draw: Draw) {
    this.#field = field;
    this.#order = order;
    this.#draw = draw;
  }

  take(sampler: Sampler, values: Values): Value {
    const { round, count } = sampler.rounds;
    const bounds = `${this.#field.low.evaluate(values)} ${this.#field.high.evaluate(values)}`;
    if (bounds !== this.#bounds) {
      this.#planned = this.#order.sorted && this.#bounds === undefined ? this.#plan(sampler, values, count) : undefined;
      this.#unused = undefined;
      this.#bounds = bounds;
    }
    // A round that meets a dead end runs again, so a value counts as used only from the next round on.
    const previous = this.#taken[round - 1];
    if (previous !== undefined && this.#planned === undefined) {
      this.#use(previous);
    }
    this.#taken[round] =
      this.#planned?.[round] ?? this.#drawFree(sampler, values, this.#order.sorted ? previous : undefined);
    return this.#taken[round];
  }

  #plan(sampler: Sampler, values: Values, count: number): Value[] {
    const items: Value[] = [];
    while (items.length < count) {
      const item = this.#drawFree(sampler, values, undefined);
      this.#use(item);
      items.push(item);
    }
    return sortValues(this.#order, items);
  }

  #use(value: Value): void {
    if (this.#order.distinct) {
      this.#used.add(sortKey(this.#order, value));
    }
  }

  #drawFree(sampler: Sampler, values: Values, atLeast: Value | undefined): Value {
    const order = this.#order;
    const isFree = (value: Value): boolean =>
      !this.#used.has(sortKey(order, value)) &&
      (atLeast === undefined || sortKey(order, value) >= sortKey(order, atLeast));
    const first = this.#draw(sampler, values);
    if (isFree(first)) {
      return first;
    }
    const lengths = sampler.lengthsInPlaceOf?.(this.#field);
    // The list starts with the shortest.
    const canList = order.list !== undefined && atLeast === undefined && (lengths?.min ?? 0) <= this.#field.range.min;
    // Where guess after guess fails, as for the shortest strings, fewer are made.
    const guessesBeforeList = this.#listedInARow < MAX_LISTED_IN_A_ROW ? MAX_GUESSES : 1;
    let value = first;
    for (
      let guesses = canList ? guessesBeforeList : MAX_GUESSES_WITHOUT_LIST;
      guesses > 0 && !isFree(value);
      guesses--
    ) {
      sampler.spend(1);
      value = order.drawOther(sampler.random, values, first, lengths && Number(lengths.max));
    }
    this.#listedInARow = isFree(value) ? 0 : this.#listedInARow + 1;
    while (!isFree(value)) {
      this.#unused ??= order.list?.(values);
      const next = canList ? this.#unused?.next() : undefined;
      if (next === undefined || next.done) {
        throw DEAD_END;
      }
      value = next.value;
    }
    return value;
  }
}

/** Wraps `draw`, which is then to be called once in each round of a repeat. */
export const drawInOrder = (field: Field, order: TokenOrder, draw: Draw): Draw => {
  const byRepeat = new WeakMap<Rounds, OrderedValues>();
  return (sampler, values) => {
    const ordered = byRepeat.get(sampler.rounds) ?? new OrderedValues(field, order, draw);
    byRepeat.set(sampler.rounds, ordered);
    return ordered.take(sampler, values);
  };
};
