// The fixed bounds of a series.
import { exact, greatest, type Int, least } from '../../exact.js';
import { type Columns, type Observer, runsOf } from './columns.js';
import { type Bounds, likelyBounds } from './limits.js';
import type { Series } from './model.js';
import { MAX_BITS_PER_INPUT } from './order.js';

/** A number that was read digit by digit is at most this far off. */
const PRECISION = 1e-13;

interface Seen {
  readonly min: Int;
  readonly max: Int;
  readonly nearMin: number;
  readonly nearMax: number;
}

/** More values than this add nothing to the evidence for a bound. */
const MAX_COUNTED = 200_000;

/** How many values between `low` and `high` differ from the one before them. */
const countChanges = (values: Float64Array, low: number, high: number): number => {
  let count = 0;
  let previous = Number.NaN;
  for (let row = 0; row < Math.min(values.length, MAX_COUNTED); row++) {
    const value = values[row] ?? 0;
    if (value >= low && value <= high && value !== previous) {
      count++;
    }
    previous = value;
  }
  return count;
};

export class RangeObserver implements Observer {
  /** How many values there are in all the inputs. */
  count = 0;
  readonly #series: Series;
  readonly #isSize: boolean;
  readonly #seen: Seen[] = [];
  #bounds: Bounds | undefined;

  /** `isSize` is for the length of a string, or a number that each input has once. */
  constructor(series: Series, isSize: boolean) {
    this.#isSize = isSize;
    // The greatest position is the count, which is far quicker to find.
    const { type, level } = series;
    this.#series = type === 'position' ? { type: 'count', level: level.parent ?? level, of: level } : series;
  }

  observe(columns: Columns): void {
    const values = columns.valuesOf(this.#series);
    const { mins, maxes } = runsOf(values, Uint32Array.of(values.length));
    const [min = 0] = mins;
    const [max = 0] = maxes;
    this.count += values.length;
    if (values.length > 0) {
      this.#seen.push({
        min: this.#exactly(columns, Math.floor(min), least),
        max: this.#exactly(columns, Math.ceil(max), greatest),
        nearMin: countChanges(values, min, min < 0 ? min / 2 : 2 * min),
        nearMax: countChanges(values, max / 2, max),
      });
    }
  }

  get bounds(): Bounds {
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

  /** The least and the greatest value of each input. */
  get extremes(): Set<Int> {
    return new Set(this.#seen.flatMap(({ min, max }) => [min, max]));
  }

  /** For a count: the evidence for a structure that `n` random values have about once in `n` tries. */
  get sizeBits(): number {
    return this.#seen.reduce((sum, { max }) => sum + Math.min(MAX_BITS_PER_INPUT, Math.log2(Number(max) || 1)), 0);
  }

  #chooseBounds(): Bounds {
    const seen = this.#seen.length > 0 ? this.#seen : [{ min: 1, max: 1, nearMin: 0, nearMax: 0 }];
    const { min, max } = this;
    const nearMax = seen.reduce((sum, own) => sum + (own.max >= 0.9 * max ? own.nearMax : 0), 0);
    const nearMin = seen.reduce((sum, own) => sum + (own.min <= min + Math.abs(min) / 10 ? own.nearMin : 0), 0);
    return likelyBounds(
      { ofInputs: seen.map((own) => own.min), nearby: nearMin },
      { ofInputs: seen.map((own) => own.max), nearby: nearMax },
      this.#isSize,
    );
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
    const values = columns.valuesOf(series);
    for (let row = 0; row < values.length; row++) {
      const value = values[row] ?? 0;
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
