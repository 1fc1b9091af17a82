// Whether the values of an array, or of a field across rounds, are sorted, distinct or a permutation.
import { type Columns, log2Factorial, type Observer } from './columns.js';
import type { FieldSeries } from './model.js';
import { isExact, mayBeAtMost } from './rounding.js';
import { forEachRun } from './table.js';

/** A property of the inputs. `bits` is the evidence for it, until some input lacks it. */
export class Property {
  holds = true;
  #bits = 0;

  get bits(): number {
    return this.holds ? this.#bits : 0;
  }

  /** `bits` is how unlikely it is that chance would give the property here. */
  note(holds: boolean, bits: number): void {
    this.holds &&= holds;
    this.#bits += bits;
  }
}

/** Sorts `values` in place. */
export const hasRepeat = (values: Float64Array): boolean => {
  values.sort();
  for (let index = 1; index < values.length; index++) {
    if (values[index] === values[index - 1] && isExact(values[index] ?? 0)) {
      return true;
    }
  }
  return false;
};

/** How unlikely it is that `count` draws from `choices` all differ. */
export const bitsOfDistinct = (count: number, choices: number): number =>
  count < 2 ? 0 : (Math.LOG2E * count * (count - 1)) / 2 / choices;

/** One test may be sorted on purpose, so no input counts for more than this. */
export const MAX_BITS_PER_INPUT = 8;

/** Counts the evidence of one input, and adds it to the property at the end. */
export const noteRuns = (
  property: Property,
  ends: Uint32Array,
  bitsOfRun: (start: number, end: number, run: number) => number | undefined,
): void => {
  let bits = 0;
  if (property.holds) {
    forEachRun(ends, (start, end, run) => {
      const own = property.holds && end > start ? bitsOfRun(start, end, run) : 0;
      property.holds &&= own !== undefined;
      bits += own ?? 0;
    });
    // Past the cap, more values still count for a little.
    property.note(true, Math.min(bits, MAX_BITS_PER_INPUT + Math.log2(1 + bits)));
  }
};

/** Undefined unless each value is at least `sign` times the one before. */
const bitsOfSorted = (values: Float64Array, start: number, end: number, sign: number): number | undefined => {
  let steps = 0;
  for (let row = start + 1; row < end; row++) {
    const previous = sign * (values[row - 1] ?? 0);
    const value = sign * (values[row] ?? 0);
    if (!mayBeAtMost(previous, value)) {
      return undefined;
    }
    steps += Number(value > previous);
  }
  return Math.max(log2Factorial(steps + 1), steps > 0 ? (end - start) / 2 : 0);
};

export class OrderObserver implements Observer {
  readonly sorted = new Property();
  readonly descending = new Property();
  readonly distinct = new Property();
  /** By the number that it starts from. */
  readonly permutations = [new Property(), new Property()] as const;
  readonly #field: FieldSeries;

  constructor(field: FieldSeries) {
    this.#field = field;
  }

  observe(columns: Columns): void {
    const { level } = this.#field;
    const ends = columns.table.endsOf(level);
    const values = columns.valuesOf(this.#field);
    noteRuns(this.sorted, ends, (start, end) => bitsOfSorted(values, start, end, 1));
    noteRuns(this.descending, ends, (start, end) => bitsOfSorted(values, start, end, -1));
    if (!this.distinct.holds || level.parent === undefined) {
      return;
    }
    const { mins, maxes } = columns.runsOf(this.#field, level.parent);
    const choicesOf = (run: number): number =>
      isExact(maxes[run] ?? 0) && isExact(mins[run] ?? 0)
        ? (maxes[run] ?? 0) - (mins[run] ?? 0) + 1
        : Number.POSITIVE_INFINITY;
    noteRuns(this.distinct, ends, (start, end, run) =>
      choicesOf(run) < end - start || hasRepeat(values.slice(start, end))
        ? undefined
        : bitsOfDistinct(end - start, choicesOf(run)),
    );
    for (const [first, permutation] of this.permutations.entries()) {
      permutation.holds &&= this.distinct.holds;
      noteRuns(permutation, ends, (start, end, run) => {
        const count = end - start;
        // Chance would have to give distinct values, and also stop at the array's length.
        const bits = (count + 1) * Math.log2(count) - log2Factorial(count);
        return mins[run] === first && choicesOf(run) === count ? bits : undefined;
      });
    }
  }
}
