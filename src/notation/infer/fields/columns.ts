// The values of each field in one input, as numbers.
import { MAX_REAL_DIGITS } from '../../limits.js';
import type { Item } from '../shape/shape.js';
import { areAligned, type FieldSeries, type Level, type Series } from './model.js';
import { forEachRun, type Table } from './table.js';

/** Each type holds the values of those before it. */
export type ValueType = 'integer' | 'real' | 'string';

/** A larger integer is a string of digits. */
const MAX_INTEGER = 1e40;

/** The least and the greatest value, and how many there are, for each row of an outer level. */
export interface Runs {
  readonly mins: Float64Array;
  readonly maxes: Float64Array;
  sizeOf(run: number): number;
}

export const runsOf = (values: Float64Array, ends: Uint32Array): Runs => {
  const mins = new Float64Array(ends.length);
  const maxes = new Float64Array(ends.length);
  forEachRun(ends, (start, end, run) => {
    let min = Number.POSITIVE_INFINITY;
    let max = Number.NEGATIVE_INFINITY;
    for (let row = start; row < end; row++) {
      const value = values[row] ?? 0;
      // Faster than Math.min and Math.max, which also look for NaN and -0.
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
    }
    mins[run] = min;
    maxes[run] = max;
  });
  return { mins, maxes, sizeOf: (run) => (ends[run] ?? 0) - (ends[run - 1] ?? 0) };
};

export class Columns {
  readonly table: Table;
  readonly #types: ReadonlyMap<Item, ValueType>;
  readonly #values = new Map<Series, Float64Array>();
  readonly #words = new Map<Item, string[]>();
  readonly #runs = new Map<Series, Map<Level, Runs>>();

  constructor(table: Table, types: ReadonlyMap<Item, ValueType>) {
    this.table = table;
    this.#types = types;
  }

  /** The narrowest type that holds the field's values here, and those of its known type. */
  typeOf(field: FieldSeries): ValueType {
    const { item } = field;
    const known = this.#types.get(item) ?? 'integer';
    if (known === 'string' || item.type === 'text') {
      return 'string';
    }
    const { lines } = this.table;
    const tokens = this.table.tokensOf(item);
    const values = new Float64Array(tokens.length);
    let type = known;
    for (let row = 0; row < tokens.length; row++) {
      const token = tokens[row] ?? 0;
      let value = lines.integer(token);
      if (Number.isNaN(value) && lines.length(token) <= 2 * MAX_REAL_DIGITS) {
        value = lines.real(token);
        type = 'real';
      }
      if (!(Math.abs(value) < MAX_INTEGER)) {
        return 'string';
      }
      values[row] = value;
    }
    this.#values.set(field, values);
    return type;
  }

  /** For a field of numbers, `typeOf` has to come first. */
  valuesOf(series: Series): Float64Array {
    const values = this.#values.get(series) ?? this.#compute(series);
    this.#values.set(series, values);
    return values;
  }

  wordsOf(item: Item): string[] {
    const words = this.#words.get(item) ?? this.table.textsOf(item);
    this.#words.set(item, words);
    return words;
  }

  runsOf(series: Series, outer: Level): Runs {
    const values = this.valuesOf(series);
    if (areAligned(series.level, outer)) {
      return { mins: values, maxes: values, sizeOf: () => 1 };
    }
    const known = this.#runs.get(series) ?? new Map<Level, Runs>();
    const runs = known.get(outer) ?? runsOf(values, this.table.endsOf(series.level, outer));
    this.#runs.set(series, known.set(outer, runs));
    return runs;
  }

  #compute(series: Series): Float64Array {
    const { table } = this;
    const values = new Float64Array(table.rowCount(series.level));
    if (series.type === 'count') {
      forEachRun(table.endsOf(series.of), (start, end, run) => {
        values[run] = end - start;
      });
    } else if (series.type === 'position') {
      forEachRun(table.endsOf(series.level), (start, end) => {
        for (let row = start; row < end; row++) {
          values[row] = row - start + 1;
        }
      });
    } else {
      const words = this.wordsOf(series.item);
      for (let row = 0; row < values.length; row++) {
        values[row] = words[row]?.length ?? 0;
      }
    }
    return values;
  }
}

/** Learns something about the inputs, one at a time. */
export interface Observer {
  observe(columns: Columns): void;
}

/** Evidence is in bits: the logarithm of how unlikely it is that chance gave what the inputs show. */
export const EVIDENCE = {
  /** Enough for a bound, since a field needs one. */
  weak: 3,
  /** Worth a claim, which is called a guess. */
  fair: 10,
  strong: 20,
} as const;

/** The logarithm of n!, by Stirling's formula. */
export const log2Factorial = (n: number): number =>
  n < 2 ? 0 : n * Math.log2(n / Math.E) + Math.log2(2 * Math.PI * n) / 2;
