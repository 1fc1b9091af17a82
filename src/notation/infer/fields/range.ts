// The fixed bounds of a series.
import { exact, greatest, type Int, least } from '../../exact.js';
import type { Columns, Observer } from './columns.js';
import { type Bound, lowerLimit, upperLimit } from './limits.js';
import type { Series } from './model.js';

/** A number that was read digit by digit is at most this far off. */
const PRECISION = 1e-13;

interface Seen {
  readonly min: Int;
  readonly max: Int;
  readonly nearMin: number;
  readonly nearMax: number;
}

/** How many values between `low` and `high` differ from the one before them. */
const countChanges = (values: Float64Array, low: number, high: number): number => {
  let count = 0;
  let previous = Number.NaN;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] ?? 0;
    count += Number(value >= low && value <= high && value !== previous);
    previous = value;
  }
  return count;
};

export class RangeObserver implements Observer {
  readonly #series: Series;
  readonly #seen: Seen[] = [];
  #bounds: { low: Bound; high: Bound } | undefined;

  constructor(series: Series) {
    this.#series = series;
  }

  observe(columns: Columns): void {
    const values = columns.valuesOf(this.#series);
    let min = Number.POSITIVE_INFINITY;
    let max = Number.NEGATIVE_INFINITY;
    for (let row = 0; row < values.length; row++) {
      const value = values[row] ?? 0;
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    if (values.length > 0) {
      this.#seen.push({
        min: this.#exactly(columns, Math.floor(min), least),
        max: this.#exactly(columns, Math.ceil(max), greatest),
        nearMin: countChanges(values, min, min < 0 ? min / 2 : 2 * min),
        nearMax: countChanges(values, max / 2, max),
      });
    }
  }

  get bounds(): { low: Bound; high: Bound } {
    this.#bounds ??= this.#chooseBounds();
    return this.#bounds;
  }

  /** The greatest value, roughly. */
  get max(): number {
    return this.#seen.reduce((most, { max }) => Math.max(most, Number(max)), Number.NEGATIVE_INFINITY);
  }

  get min(): number {
    return this.#seen.reduce((most, { min }) => Math.min(most, Number(min)), Number.POSITIVE_INFINITY);
  }

  #chooseBounds(): { low: Bound; high: Bound } {
    const seen = this.#seen.length > 0 ? this.#seen : [{ min: 1, max: 1, nearMin: 0, nearMax: 0 }];
    const { min, max } = this;
    const nearMax = seen.reduce((sum, own) => sum + (own.max >= 0.9 * max ? own.nearMax : 0), 0);
    const nearMin = seen.reduce((sum, own) => sum + (own.min <= min + Math.abs(min) / 10 ? own.nearMin : 0), 0);
    const high = upperLimit({ ofInputs: seen.map((own) => own.max), nearby: nearMax });
    return { high, low: lowerLimit({ ofInputs: seen.map((own) => own.min), nearby: nearMin }, high) };
  }

  /** Past 2^53, the extreme is taken from the digits of the values that are about as large as `rough`. */
  #exactly(columns: Columns, rough: number, choose: (a: Int, b: Int) => Int): Int {
    const series = this.#series;
    if (Number.isSafeInteger(rough) || series.type !== 'field') {
      return rough + 0;
    }
    const tokens = columns.table.tokensOf(series.item);
    let extreme: Int | undefined;
    let previous = '';
    for (const [row, value] of columns.valuesOf(series).entries()) {
      const word = Math.abs(value / rough - 1) < PRECISION ? columns.table.lines.word(tokens[row] ?? 0) : previous;
      if (word !== previous) {
        const own = exact(word.includes('.') ? BigInt(value) : BigInt(word));
        extreme = choose(extreme ?? own, own);
        previous = word;
      }
    }
    return extreme ?? rough;
  }
}
