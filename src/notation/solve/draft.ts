// A copy of an input whose numbers and characters can be changed one at a time.
import { itemAt } from '../../support/required.js';
import { type Int, intersect, type Range, sameTypeAs } from '../exact.js';
import { type Field, getValue, type Reference } from '../field.js';
import { isArray, isCharacter } from '../formula/references.js';
import { fromUnits, numberOf } from '../formula/units.js';
import type { Value, Values } from '../values.js';
import type { Slot } from './slots.js';

/** One number, word, string or character of a draft. */
export interface Cell {
  readonly slot: Slot;
  readonly reference: Reference;
  /** The indexes of the reference, from 0. */
  readonly path: readonly number[];
  /** What holds the value. A single value is given an array of its own. */
  readonly items: Value[];
  readonly index: number;
}

/** The slots of a name that may change. */
export type SlotFinder = (field: Field) => readonly Slot[];

const copyArrays = (value: Value, depth: number, copyLeaf: (leaf: Value) => Value): Value =>
  depth > 0 && Array.isArray(value) ? value.map((item) => copyArrays(item, depth - 1, copyLeaf)) : copyLeaf(value);

const joinCharacters = (leaf: Value): Value => (Array.isArray(leaf) && leaf.length > 0 ? leaf.join('') : leaf);

export class Draft {
  readonly values: Values;
  /** The names whose values have changed. */
  readonly changed = new Set<string>();
  readonly #slotsOf: SlotFinder;
  /** The depth of each name whose arrays have been copied. */
  readonly #copied = new Map<string, number>();

  constructor(values: Values, slotsOf: SlotFinder) {
    this.values = { ...values };
    this.#slotsOf = slotsOf;
  }

  canChange(field: Field): boolean {
    return this.#slotsOf(field).length > 0;
  }

  /** Undefined for what must stay as it is. The reference must have a value. */
  cellAt(reference: Reference): Cell | undefined {
    const { field, indexes, lengths } = reference;
    const { values } = this;
    const slots = this.#slotsOf(field);
    if (slots.length === 0 || isArray(reference)) {
      return undefined;
    }
    const path = indexes.map((index) => Number(index.evaluate(values)) - 1);
    const slot = slots.find((one) => this.#isPresent(one, reference, path));
    if (slot === undefined || (isCharacter(reference) && slot.layout.kind !== 'string')) {
      return undefined;
    }
    if (!this.#copied.has(field.name)) {
      values[field.name] = copyArrays(getValue(values, field), lengths.length, (leaf) => leaf);
      this.#copied.set(field.name, lengths.length);
    }
    let items = [getValue(values, field)];
    let index = 0;
    for (const [level, step] of path.entries()) {
      const item = itemAt(items, index);
      const inner = typeof item === 'string' ? item.split('') : (item as Value[]);
      items[index] = inner;
      if (level === 0) {
        values[field.name] = inner;
      }
      items = inner;
      index = step;
    }
    return { slot, reference, path, items, index };
  }

  numberIn({ reference, items, index }: Cell): Int {
    return numberOf(reference.field, itemAt(items, index));
  }

  /** Every number of the array that holds the cell. */
  numbersAround({ reference, items }: Cell): Int[] {
    return items.map((item) => numberOf(reference.field, item));
  }

  /** The cell's bounds, given the rest of its round. */
  boundsOf({ slot, reference, path }: Cell): Range {
    const { low, high, range } = slot.layout.field;
    if (low.uses.length + high.uses.length === 0) {
      return range;
    }
    const scope = this.#roundOf(slot, reference, path, [...low.uses, ...high.uses]);
    return intersect(range, { min: low.evaluate(scope), max: high.evaluate(scope) });
  }

  set({ reference, path, items, index }: Cell, value: Int | string): void {
    const { name, places } = reference.field;
    const asHeld = (number: Int): Int =>
      places === undefined ? sameTypeAs(items[index], number) : fromUnits(number, places);
    const typed = typeof value === 'string' ? value : asHeld(value);
    if (typed !== items[index]) {
      items[index] = typed;
      this.changed.add(name);
    }
    if (path.length === 0) {
      this.values[name] = typed;
    }
  }

  /** Every array that was copied is new again, so that no remembered aggregate takes it for the one that it read. */
  finish(): Values {
    const { values } = this;
    for (const [name, depth] of this.#copied) {
      values[name] = copyArrays(values[name] as Value, depth, joinCharacters);
    }
    return values;
  }

  #isPresent(slot: Slot, reference: Reference, path: readonly number[]): boolean {
    const { onlyIn } = slot.layout;
    return (
      onlyIn === undefined || this.#roundOf(slot, reference, path, [onlyIn.field])[onlyIn.field.name] === onlyIn.word
    );
  }

  /** The values that `fields` had when the cell was read. */
  #roundOf(
    { layout, repeats }: Slot,
    { lengths }: Reference,
    path: readonly number[],
    fields: readonly Field[],
  ): Values {
    const ended = repeats.slice(repeats.length - lengths.length + Number(layout.length !== undefined));
    const scope: Values = {};
    for (const { name } of fields) {
      let value = this.values[name];
      for (const [level, { fields: columns, position }] of ended.entries()) {
        if (position?.name === name) {
          value = itemAt(path, level) + 1;
        } else if (columns.some((column) => column.name === name)) {
          value = (value as Value[] | undefined)?.[itemAt(path, level)];
        }
      }
      scope[name] = value ?? [];
    }
    return scope;
  }
}
