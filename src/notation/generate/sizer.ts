import { unlessInvalid } from '../errors.js';
import { clamp, type Int } from '../exact.js';
import type { Condition, Expression, Field } from '../field.js';
import { holds } from '../kinds/where.js';
import { MAX_GENERATED } from '../limits.js';
import type { Notation } from '../notation.js';
import type { Values } from '../values.js';
import type { Roles } from './roles.js';

const NEIGHBOURS = 16;
const REMEMBERED = 1000;

/** The largest number up to `high` that passes, given that `low` does and that passing stops at some point. */
const lastPassing = (low: number, high: number, passes: (value: number) => boolean): number => {
  let [good, bad] = passes(high) ? [high, high] : [low, high];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    [good, bad] = passes(middle) ? [middle, bad] : [good, middle];
  }
  return good;
};

const bounded = (length: Int): number => Number(clamp(length, 0, MAX_GENERATED + 1));

/** Turns a wanted size into values for the counts, without drawing anything. */
export class Sizer {
  readonly smallest: number;
  readonly full: number;
  readonly #notation: Notation;
  readonly #roles: Roles;
  readonly #growing: ReadonlySet<Field>;
  readonly #rest: number;
  readonly #conditions: readonly Condition[];
  /** From this size on, every growing count is at its upper bound. */
  readonly #top: number;
  readonly #known = new Map<number, Values>();

  /** Counts that are not in `growing` stay as near to `rest` as they can. */
  constructor(notation: Notation, roles: Roles, growing: ReadonlySet<Field>, rest = 0) {
    this.#rest = rest;
    this.#notation = notation;
    this.#roles = roles;
    this.#growing = growing;
    this.#conditions = [
      ...notation.conditions.filter((condition) => this.#isForeseen(condition, roles.singles)),
      ...notation.roundConditions.filter((condition) => this.#isForeseen(condition, roles.headers)),
    ];
    const lengths = notation.body.lengths.filter(({ uses }) => uses.some((field) => growing.has(field)));
    const lowest = Math.min(...lengths.map(({ range }) => bounded(range.min)));
    this.#top = Math.max(1, ...lengths.map(({ range }) => bounded(range.max)));
    const largest = lastPassing(0, this.#top, (size) => this.weigh(size) <= MAX_GENERATED);
    this.full = this.fit(largest, largest);
    this.smallest = this.fit(Math.min(lowest, this.full));
  }

  grows(field: Field): boolean {
    return this.#growing.has(field);
  }

  /** The value to aim each count at. */
  targets(size: number): Values {
    let targets = this.#known.get(size);
    if (targets === undefined) {
      targets = Object.fromEntries([...this.#roles.counts].map((field) => [field.name, this.#target(field, size)]));
      if (this.#known.size < REMEMBERED) {
        this.#known.set(size, targets);
      }
    }
    return targets;
  }

  /** About how many numbers and lines an input of this size has. */
  weigh(size: number): number {
    const targets = this.targets(size);
    return this.#notation.body.weigh((length) => {
      const grows = length.uses.some((field) => this.#growing.has(field));
      return (
        this.#foresee(length, targets) ?? bounded(clamp(grows ? size : this.#rest, length.range.min, length.range.max))
      );
    });
  }

  /** A size near `wanted` that suits the conditions on counts alone, like `n % 2 == 0` or `n * m <= 1e6`. */
  fit(wanted: number, most = this.full): number {
    const size = Math.min(wanted, most);
    const suits = (other: number): boolean =>
      other >= 0 && other <= most && this.#conditions.every((condition) => holds(condition, this.targets(other)));
    for (let step = 0; step <= NEIGHBOURS; step++) {
      const near = [size - step, size + step].find(suits);
      if (near !== undefined) {
        return near;
      }
    }
    for (let smaller = size >> 1; smaller > 0; smaller >>= 1) {
      if (suits(smaller)) {
        return lastPassing(smaller, size, suits);
      }
    }
    return suits(most) ? lastPassing(size, most, (other) => !suits(other)) + 1 : size;
  }

  #isForeseen({ uses }: Expression | Condition, among: ReadonlySet<Field>): boolean {
    return uses.every((field) => among.has(field) && this.#roles.counts.has(field));
  }

  #foresee(length: Expression, values: Values): number | undefined {
    return this.#isForeseen(length, this.#roles.headers)
      ? unlessInvalid(() => bounded(length.evaluate(values)))
      : undefined;
  }

  /** The size itself, or less where a length outgrows its count, as `2^k` or `n*m` do. */
  #target(field: Field, size: number): Int {
    const settle = (count: Field, value: Int): Int =>
      clamp(this.#growing.has(count) ? value : this.#rest, count.range.min, count.range.max);
    if (size >= this.#top) {
      return settle(field, field.range.max);
    }
    const lengths = this.#notation.body.lengths.filter(({ uses }) => uses.includes(field));
    const isShortEnough = (value: number): boolean =>
      lengths.every((length) => {
        const values = Object.fromEntries(length.uses.map((count) => [count.name, settle(count, value)]));
        return (this.#foresee(length, values) ?? 0) <= size;
      });
    return settle(field, lastPassing(0, size, isShortEnough));
  }
}
