// Whether the first or the last value of an array is always the same, or never 0, as in a polynomial.
import type { Columns, Observer } from './columns.js';
import type { FieldSeries } from './model.js';
import { noteRuns, Property } from './order.js';

const countOf = (values: Float64Array, wanted: number, start: number, end: number): number => {
  let count = 0;
  for (let row = start; row < end; row++) {
    count += Number(values[row] === wanted);
  }
  return count;
};

export class EndObserver implements Observer {
  readonly side: 'first' | 'last';
  readonly fixed = new Property();
  readonly nonZero = new Property();
  /** The value that `fixed` is about. */
  value: number | undefined;
  readonly #field: FieldSeries;

  constructor(field: FieldSeries, side: 'first' | 'last') {
    this.#field = field;
    this.side = side;
  }

  observe(columns: Columns): void {
    const ends = columns.table.endsOf(this.#field.level);
    const values = columns.valuesOf(this.#field);
    const valueIn = (start: number, end: number): number => values[this.side === 'first' ? start : end - 1] ?? 0;
    // Chance would put any of the array's values at its end.
    noteRuns(this.fixed, ends, (start, end) => {
      this.value ??= valueIn(start, end);
      const holds = valueIn(start, end) === this.value;
      return holds ? Math.log2((end - start) / countOf(values, this.value, start, end)) : undefined;
    });
    noteRuns(this.nonZero, ends, (start, end) =>
      valueIn(start, end) === 0 ? undefined : -Math.log2(1 - countOf(values, 0, start, end) / (end - start)),
    );
  }
}
