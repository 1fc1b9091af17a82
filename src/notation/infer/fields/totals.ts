// The total of a size, or of a product of two, over the whole input.
import type { Columns, Observer } from './columns.js';
import { type Bound, upperLimit } from './limits.js';
import type { FieldSeries } from './model.js';

export class TotalObserver implements Observer {
  /** One field, or two of the same level. */
  readonly factors: readonly [FieldSeries, FieldSeries?];
  readonly #totals: number[] = [];
  #mostRows = 0;

  constructor(factors: readonly [FieldSeries, FieldSeries?]) {
    this.factors = factors;
  }

  observe(columns: Columns): void {
    const [first, second] = this.factors;
    const values = columns.valuesOf(first);
    const others = second && columns.valuesOf(second);
    this.#totals.push(values.reduce((sum, value, row) => sum + value * (others?.[row] ?? 1), 0));
    this.#mostRows = Math.max(this.#mostRows, values.length);
  }

  /** The most terms that one input's total has. */
  get mostTerms(): number {
    return this.#mostRows;
  }

  get limit(): Bound {
    const max = this.#totals.reduce((a, b) => Math.max(a, b));
    return upperLimit({ ofInputs: this.#totals, nearby: this.#totals.filter((total) => total > max / 2).length });
  }
}
