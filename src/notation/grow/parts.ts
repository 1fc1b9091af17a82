// Cuts an input down to some of its elements, and joins several inputs into one. The results may break the notation.
import { itemAt } from '../../support/required.js';
import { add, greatest, type Int, sameTypeAs } from '../exact.js';
import { type Field, fieldsUsedBy, getInteger, getValue } from '../field.js';
import { flatten, isRepeat, type Layout } from '../layout.js';
import { MAX_GENERATED } from '../limits.js';
import type { Notation } from '../notation.js';
import { leavesOf } from '../reduce/columns.js';
import { deleteElements, isBoundedBy, lengthsOf } from '../reduce/delete-elements.js';
import type { Chunk } from '../reduce/shrink-order.js';
import type { Value, Values } from '../values.js';
import { casesOf, isSingle, withCases } from './repeats.js';

/** How many numbers and characters an input has. */
export const countItems = (values: Values): number =>
  leavesOf(Object.values(values)).reduce<number>((sum, leaf) => sum + (typeof leaf === 'string' ? leaf.length : 1), 0);

const shifted = (value: Value, offset: Int): Value =>
  Array.isArray(value) ? value.map((item) => shifted(item, offset)) : sameTypeAs(value, add(value as Int, offset));

const countsOf = (layouts: readonly Layout[]): Field[] => fieldsUsedBy(layouts.flatMap(lengthsOf));

/** The lines of a whole input, or of one test case. A scope holds the values of those lines. */
export class Lines {
  /** The single numbers here that give a length, in reading order. */
  readonly counts: readonly Field[];
  readonly toScope: (values: Values) => Values | undefined;
  /** The input that has the lines outside these from `values`. */
  readonly toInput: (values: Values, scope: Values) => Values;
  readonly #notation: Notation;
  readonly #layouts: readonly Layout[];
  readonly #singles: readonly Field[];
  readonly #allCounts: ReadonlySet<Field>;

  /** With `isInCase`, the lines of the last test case, if the input has cases. */
  constructor(notation: Notation, isInCase: boolean) {
    const outer = notation.body.layout;
    const cases = outer.filter((one) => one.kind === 'repeat').find(({ count }) => notation.caseCounts.includes(count));
    const block = isInCase ? cases : undefined;
    const layout = block?.body ?? outer;
    this.#layouts = layout;
    this.#notation = { ...notation, body: { ...notation.body, layout } };
    this.#singles = layout.filter(isSingle).flatMap(({ kind, field }) => (kind === 'integer' ? field : []));
    this.#allCounts = new Set(countsOf(flatten(outer)));
    this.counts = this.#singles.filter((field) => countsOf(layout).includes(field));
    this.toScope = (values) => (block === undefined ? values : casesOf(block, values).at(-1));
    this.toInput = (values, scope) => (block === undefined ? scope : withCases(block, values, [scope]));
  }

  /** The largest count. */
  sizeOf(scope: Values): number {
    return Math.max(0, ...this.counts.map((count) => Number(getInteger(scope, count))));
  }

  /** Deletes elements from every sequence of that count. */
  without(scope: Values, field: Field, chunk: Chunk): Values | undefined {
    const count = Number(getInteger(scope, field));
    const occurrence = { field, rounds: [], count, maxDeleted: count };
    return chunk.size === 0 ? scope : deleteElements(this.#notation, this.#allCounts, scope, occurrence, chunk);
  }

  /** Takes pieces for as long as their counts, added up, stay within their bounds and within `size`. */
  fill(size: number, next: () => Values): Values[] {
    const pieces: Values[] = [];
    const items = new Map<Values, number>();
    let totals = this.counts.map(() => 0);
    let totalItems = 0;
    while (pieces.length < size) {
      const piece = next();
      items.set(piece, items.get(piece) ?? countItems(piece));
      totalItems += items.get(piece) ?? 0;
      totals = this.counts.map((count, index) => itemAt(totals, index) + Number(getInteger(piece, count)));
      const isFull = this.counts.some(({ range }, index) => itemAt(totals, index) > Math.min(size, Number(range.max)));
      if (isFull || totalItems > MAX_GENERATED) {
        break;
      }
      pieces.push(piece);
    }
    return pieces;
  }

  /**
   * The sequences of each piece follow those of the one before, and indexes move with the elements that they name. So
   * graphs come to lie side by side. Any other value is the first piece's.
   */
  join(pieces: readonly Values[]): Values {
    const joined = { ...itemAt(pieces, 0) };
    const data = flatten(this.#layouts).flatMap((layout) =>
      isRepeat(layout) || this.#allCounts.has(layout.field) || this.#singles.includes(layout.field) ? [] : layout,
    );
    const offsets = new Map<string, Int[]>();
    for (const field of this.#singles) {
      const indexes = data.filter((layout) =>
        layout.kind === 'permutation' ? layout.length.uses.includes(field) : isBoundedBy(layout, field),
      );
      const numbers = pieces.map((piece) => getInteger(piece, field));
      const starts: Int[] = [0];
      for (const number of numbers) {
        starts.push(add(itemAt(starts, starts.length - 1), number));
      }
      const total = itemAt(starts, pieces.length);
      if (this.counts.includes(field) || (indexes.length > 0 && total <= field.range.max)) {
        joined[field.name] = sameTypeAs(joined[field.name], total);
        for (const layout of indexes) {
          offsets.set(layout.field.name, starts);
        }
      } else if (indexes.length > 0 || this.#allCounts.has(field)) {
        joined[field.name] = sameTypeAs(joined[field.name], numbers.reduce(greatest));
      }
    }
    const sequences = this.#layouts.filter((layout) => countsOf([layout]).some((count) => this.counts.includes(count)));
    for (const field of sequences.flatMap((layout) => (isRepeat(layout) ? layout.fields : layout.field))) {
      const starts = offsets.get(field.name);
      const parts = pieces.map((piece, index) =>
        starts === undefined ? getValue(piece, field) : shifted(getValue(piece, field), itemAt(starts, index)),
      );
      joined[field.name] = typeof parts[0] === 'string' ? parts.join('') : parts.flat();
    }
    return joined;
  }
}
