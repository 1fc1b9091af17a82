// Bounds that depend on an earlier field, as in `l:1..n r:l..n`.
import type { Columns, Observer } from './columns.js';
import { areAligned, type FieldSeries, type Series } from './model.js';
import { mayBeAtMost } from './rounding.js';

export interface TieForm {
  readonly side: 'low' | 'high';
  /** With `n` for the earlier field. */
  readonly text: string;
  /** Only values that keep reaching it show an unusual form. */
  readonly isUsual: boolean;
  readonly apply: (n: number) => number;
}

const FORMS: readonly TieForm[] = [
  { side: 'high', text: 'n', isUsual: true, apply: (n) => n },
  { side: 'high', text: 'n-1', isUsual: true, apply: (n) => n - 1 },
  { side: 'low', text: 'n', isUsual: true, apply: (n) => n },
  { side: 'low', text: 'n+1', isUsual: true, apply: (n) => n + 1 },
  { side: 'low', text: 'n-1', isUsual: false, apply: (n) => n - 1 },
  { side: 'low', text: '-n', isUsual: false, apply: (n) => -n },
  { side: 'high', text: 'n+1', isUsual: false, apply: (n) => n + 1 },
  { side: 'high', text: '2*n', isUsual: false, apply: (n) => 2 * n },
  { side: 'high', text: '2*n-1', isUsual: false, apply: (n) => 2 * n - 1 },
  { side: 'high', text: '2*n+1', isUsual: false, apply: (n) => 2 * n + 1 },
  { side: 'high', text: 'n+2', isUsual: false, apply: (n) => n + 2 },
  { side: 'high', text: '2^n', isUsual: false, apply: (n) => (n <= 64 ? 2 ** n : Number.NaN) },
  { side: 'high', text: 'n/2', isUsual: false, apply: (n) => Math.trunc(n / 2) },
  { side: 'high', text: 'n*n', isUsual: false, apply: (n) => n * n },
  { side: 'high', text: 'n*(n-1)/2', isUsual: false, apply: (n) => (n * (n - 1)) / 2 },
  { side: 'high', text: '2^n-1', isUsual: false, apply: (n) => (n <= 64 ? 2 ** n - 1 : Number.NaN) },
];

const SAMPLED_PER_INPUT = 24;
const MAX_SAMPLED = 400;
const MAX_REACHED = 16;
/** The most that one run of values can count for, since values in a run are seldom independent. */
const MAX_BITS_PER_RUN = 4;

/** A bound and the value nearest to it, both with their sign changed for a lower bound. */
interface Sample {
  readonly bound: number;
  readonly extreme: number;
  readonly size: number;
}

/** One possible bound of a field, which holds until some value passes it. */
export class Tie implements Observer {
  readonly field: FieldSeries;
  readonly to: Series;
  readonly form: TieForm;
  holds = true;
  /** Whether every value is equal to the bound. */
  isExact = true;
  /** The values of the bound that some value was equal to. */
  readonly reached = new Set<number>();
  /** For each input, the mean logarithm of the bound. */
  readonly #sizes: number[] = [];
  readonly #samples: Sample[] = [];

  constructor(field: FieldSeries, to: Series, form: TieForm) {
    this.field = field;
    this.to = to;
    this.form = form;
  }

  observe(columns: Columns): void {
    if (!this.holds) {
      return;
    }
    const { mins, maxes, sizeOf } = columns.runsOf(this.field, this.to.level);
    const others = columns.valuesOf(this.to);
    const { side, apply } = this.form;
    const [sign, extremes, opposites] = side === 'high' ? [1, maxes, mins] : [-1, mins, maxes];
    const step = Math.ceil(others.length / SAMPLED_PER_INPUT);
    const sampled: Sample[] = [];
    for (let run = 0, next = 0; run < others.length; run++) {
      const bound = sign * apply(others[run] ?? 0);
      const extreme = sign * (extremes[run] ?? 0);
      if (extreme === Number.NEGATIVE_INFINITY) {
        continue;
      }
      if (!mayBeAtMost(extreme, bound)) {
        this.holds = false;
        return;
      }
      this.isExact &&= sign * (opposites[run] ?? 0) === bound;
      if (extreme === bound && this.reached.size < MAX_REACHED) {
        this.reached.add(sign * bound);
      }
      if (run >= next) {
        sampled.push({ bound, extreme, size: sizeOf(run) });
        next = run + step;
      }
    }
    if (sampled.length > 0) {
      const logarithms = sampled.map(({ bound }) => Math.sign(bound) * Math.log2(Math.abs(bound) + 1));
      this.#sizes.push(logarithms.reduce((sum, size) => sum + size) / sampled.length);
    }
    this.#samples.push(...sampled.slice(0, Math.max(0, MAX_SAMPLED - this.#samples.length)));
  }

  /** Of two bounds on one side, the one that leaves less room has the lower figure. */
  get looseness(): number {
    return this.#sizes.reduce((sum, size) => sum + size, 0) / this.#sizes.length;
  }

  /** Whether the field is compared value by value, and not a run of its values at a time. */
  get isWithinRow(): boolean {
    return areAligned(this.field.level, this.to.level);
  }

  /**
   * How unlikely it is that the bound would hold if each run of values had the bound of some other run.
   * If the two fields `areAlike`, one value is as likely to be on either side of the other.
   */
  orderBits(areAlike: boolean): number {
    const samples = this.#samples;
    return samples.reduce((sum, { bound, extreme, size }) => {
      const bits = Math.log2(samples.length / samples.filter((other) => extreme <= other.bound).length);
      const isTied = size === 1 && extreme === bound && this.form.text === 'n';
      return isTied ? sum : sum + Math.min(size, MAX_BITS_PER_RUN, Math.max(bits, Number(areAlike)));
    }, 0);
  }
}

export const possibleTies = (field: FieldSeries, earlier: readonly Series[]): Tie[] =>
  earlier.flatMap((to) => {
    const isPerValue = areAligned(field.level, to.level) && to.level.parent !== undefined;
    return FORMS.filter(({ isUsual }) => isUsual || !isPerValue).map((form) => new Tie(field, to, form));
  });
