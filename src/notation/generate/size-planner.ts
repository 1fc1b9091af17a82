// Turns a test's size, which is about the length of its longest array, into a value for each count. It draws nothing.
import { unlessInvalid } from '../errors.js';
import { clamp, divide, type Int, least } from '../exact.js';
import { type Condition, type Expression, type Field, type Formula, holds } from '../field.js';
import type { FieldUsage } from '../field-usage.js';
import { isConstant } from '../formula/arithmetic.js';
import { clampLength } from '../length.js';
import { MAX_GENERATED } from '../limits.js';
import type { Notation } from '../notation.js';
import { rangeOf } from '../solve/intervals.js';
import { arrayLengthsOf } from '../syntax/parse-state.js';
import { bisect } from './bisect.js';

/** A value for each count, by name. */
export type Counts = Record<string, Int>;

/** An input with more items than this gets fewer attempts. */
export const LARGE_INPUT = 2000;

/** How far on each side of a size to look for a valid one, before a binary search. */
const NEARBY_SIZES = 16;
const MAX_CACHED_SIZES = 1000;

/** The largest number up to `high` that passes, given that `low` does and that none passes after the first failure. */
const lastPassing = (low: number, high: number, passes: (value: number) => boolean): number =>
  passes(high) ? high : Number(bisect({ passing: low, failing: high }, (value) => passes(Number(value))).passing);

const isUpperLimit = ({ form }: Condition): boolean =>
  form.kind === 'comparison' &&
  ((form.sign.startsWith('<') && isConstant(form.right)) || (form.sign.startsWith('>') && isConstant(form.left)));

/** `n * m <= 1e6` limits the size. `m < n` holds at any size, once the later count is drawn to meet it. */
const limitsSize = (condition: Condition): boolean =>
  condition.form.kind !== 'comparison' || condition.uses.length === 1 || isUpperLimit(condition);

export class SizePlanner {
  readonly smallest: number;
  /** The largest size that the bounds, the conditions and the limit on generated input allow. */
  readonly full: number;
  readonly #notation: Notation;
  readonly #usage: FieldUsage;
  readonly #growing: ReadonlySet<Field>;
  readonly #fixedCount: number;
  /** The conditions that depend on counts alone. */
  readonly #conditions: readonly Condition[];
  /** From this size on, every growing count is at its upper bound. */
  readonly #maxLength: number;
  readonly #cache = new Map<number, Counts>();

  /** The counts in `growing` follow the size. The others stay as near to `fixedCount` as their bounds allow. */
  constructor(notation: Notation, usage: FieldUsage, growing: ReadonlySet<Field>, fixedCount = 0) {
    this.#notation = notation;
    this.#usage = usage;
    this.#growing = growing;
    this.#fixedCount = fixedCount;
    this.#conditions = usage.guides.filter(
      (guide) =>
        this.#usesOnlyCounts(guide, usage.caseScalars) &&
        guide.uses.some((field) => growing.has(field)) &&
        limitsSize(guide),
    );
    const lengths = notation.body.lengths.filter(({ uses }) => uses.some((field) => growing.has(field)));
    const minLength = Math.min(...lengths.map((length) => clampLength(rangeOf(usage.ranges, length).min)));
    this.#maxLength = Math.max(1, ...lengths.map((length) => clampLength(rangeOf(usage.ranges, length).max)));
    const largest = lastPassing(0, this.#maxLength, (size) => this.itemsAt(size) <= MAX_GENERATED);
    this.full = this.nearestValidSize(largest, largest);
    this.smallest = this.nearestValidSize(Math.min(minLength, this.full));
  }

  /** The largest size whose input is not large, or else the smallest size. */
  get largestSmall(): number {
    return lastPassing(this.smallest, this.full, (size) => this.itemsAt(size) <= LARGE_INPUT);
  }

  grows(field: Field): boolean {
    return this.#growing.has(field);
  }

  countsAt(size: number): Counts {
    let counts = this.#cache.get(size);
    if (counts === undefined) {
      counts = Object.fromEntries([...this.#usage.counts].map((field) => [field.name, this.#planCount(field, size)]));
      if (this.#cache.size < MAX_CACHED_SIZES) {
        this.#cache.set(size, counts);
      }
    }
    return counts;
  }

  /** About how many numbers, characters and line ends an input of this size has. */
  itemsAt(size: number): number {
    return this.#notation.body.countItems((length) => this.#lengthAt(length, size));
  }

  /** A size near `wanted` that satisfies the conditions on counts alone, like `n % 2 == 0` or `n * m <= 1e6`. */
  nearestValidSize(wanted: number, max = this.full): number {
    const size = Math.min(wanted, max);
    const isValid = (other: number): boolean =>
      other >= 0 && other <= max && this.#conditions.every((condition) => holds(condition, this.#leastCountsAt(other)));
    for (let distance = 0; distance <= NEARBY_SIZES; distance++) {
      const near = [size - distance, size + distance].find(isValid);
      if (near !== undefined) {
        return near;
      }
    }
    for (let smaller = size >> 1; smaller > 0; smaller >>= 1) {
      if (isValid(smaller)) {
        return lastPassing(smaller, size, isValid);
      }
    }
    return isValid(max) ? lastPassing(size, max, (other) => !isValid(other)) + 1 : size;
  }

  #lengthAt(length: Expression, size: number): number {
    const guess = length.uses.some((field) => this.#growing.has(field)) ? size : this.#fixedCount;
    const { min, max } = rangeOf(this.#usage.ranges, length);
    return (
      this.#predict(length, this.countsAt(size)) ??
      this.#longestGuided(
        length,
        size,
        clampLength(clamp(least(guess, this.#shareOfSumLimit(length, size) ?? guess), min, max)),
      )
    );
  }

  /** For the same `k`, the most up to `longest` that a limit such as one on `sum(k * k)` leaves to each round. */
  #longestGuided({ uses: [field], form }: Expression, size: number, longest: number): number {
    const { guides, caseScalars, counts, ranges } = this.#usage;
    if (field === undefined || form?.kind === 'operation') {
      return longest;
    }
    const isPlanned = (other: Field): boolean => other === field || (caseScalars.has(other) && counts.has(other));
    const limits = guides.filter((one) => one.uses.includes(field) && one.uses.every(isPlanned) && isUpperLimit(one));
    const passes = (value: number): boolean =>
      limits.every((limit) => holds(limit, { ...this.countsAt(size), [field.name]: value }));
    return lastPassing(Math.min(longest, clampLength(ranges.rangeOf(field).min)), longest, passes);
  }

  /** For a length like `k` in `q times: k:1..n a[k]:1..n`, what a limit on the sum of `k` leaves to each round. */
  #shareOfSumLimit({ uses: [field], form }: Expression, size: number): Int | undefined {
    const { sumLimits, roundSumLimits } = this.#usage;
    const limit = field && form?.kind !== 'operation' ? (sumLimits.get(field) ?? roundSumLimits.get(field)) : undefined;
    if (field === undefined || limit === undefined) {
      return undefined;
    }
    return arrayLengthsOf(this.#notation.names, field)
      .slice(sumLimits.has(field) ? 0 : -1)
      .reduce<Int>((share, count) => divide(share, Math.max(1, this.#lengthAt(count, size))), limit);
  }

  /** A count that does not grow gives way when it is drawn, so it limits the size only at its least. */
  #leastCountsAt(size: number): Counts {
    const { counts, ranges } = this.#usage;
    const fixed = [...counts].filter((count) => !this.#growing.has(count));
    return {
      ...this.countsAt(size),
      ...Object.fromEntries(fixed.map((count) => [count.name, ranges.rangeOf(count).min])),
    };
  }

  #usesOnlyCounts({ uses }: Formula<unknown>, among: ReadonlySet<Field>): boolean {
    return uses.every((field) => among.has(field) && this.#usage.counts.has(field));
  }

  /** Undefined for a length that the planned counts do not decide. */
  #predict(length: Expression, counts: Counts): number | undefined {
    return this.#usesOnlyCounts(length, this.#usage.caseScalars)
      ? unlessInvalid(() => clampLength(length.evaluate(counts)))
      : undefined;
  }

  /** The size itself, or less where a length grows faster than its count, as `2^k` and `n*m` do. */
  #planCount(field: Field, size: number): Int {
    const withinBounds = (count: Field, value: Int): Int => {
      const { min, max } = this.#usage.ranges.rangeOf(count);
      return clamp(this.#growing.has(count) ? value : this.#fixedCount, min, max);
    };
    if (size >= this.#maxLength) {
      return withinBounds(field, field.range.max);
    }
    const lengths = this.#notation.body.lengths.filter(({ uses }) => uses.includes(field));
    const isShortEnough = (value: number): boolean =>
      lengths.every((length) => {
        const counts = Object.fromEntries(length.uses.map((count) => [count.name, withinBounds(count, value)]));
        const predicted = this.#predict(length, counts);
        return predicted === undefined || predicted <= size;
      });
    return withinBounds(field, lastPassing(0, size, isShortEnough));
  }
}
