// Replaces a round that its repeat refuses, say for being equal to an earlier one. Drawing it again would not do: some
// families always draw the same, and when few rounds are left unused, chance seldom finds one.
import { itemAt } from '../../support/required.js';
import { DEAD_END, unlessInvalid } from '../errors.js';
import { add, type Int, intersect, remainder, subtract } from '../exact.js';
import type { Field } from '../field.js';
import { boundDependencies } from '../field-usage.js';
import { between } from '../generate/distributions.js';
import { applyOrder } from '../generate/ordering.js';
import type { Order, Part, Rounds, Sampler } from '../notation.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';

/** How many refused combinations a repeat may meet, for each of its rounds and besides. */
const REFUSALS_PER_ROUND = 4;
const SPARE_REFUSALS = 10_000;

/** One number of a round. */
interface Digit {
  /** How far above its lower bound the family drew it. */
  readonly start: Int;
  steps: number;
  /** How many values it could take, when last drawn. */
  choices: Int;
}

/** Counts through every combination of a round's numbers, the last fastest, starting from what `inner` draws. */
class CountingSampler implements Sampler {
  readonly random: Random;
  readonly family = 'random';
  readonly #inner: Sampler;
  readonly #digits: Digit[] = [];
  readonly #names: ReadonlySet<string>;
  #used = 0;

  /** Only the numbers of `fields` count. The others are drawn as usual. */
  constructor(inner: Sampler, fields: readonly Field[]) {
    this.#names = new Set(fields.map(({ name }) => name));
    this.random = inner.random;
    this.#inner = inner;
  }

  get rounds(): Rounds {
    return this.#inner.rounds;
  }

  /** A pattern, such as a string of one letter, would ignore the counting. */
  pattern(): undefined {
    return undefined;
  }

  column<Item>(field: Field, drawAll: (rounds: number) => Item[]): Item {
    return this.#inner.column(field, drawAll);
  }

  /** Moves on from the combination just drawn. After the last comes a new start. */
  advance(): void {
    const digits = this.#digits;
    digits.length = this.#used;
    this.#used = 0;
    for (let last = digits.at(-1); last !== undefined && ++last.steps >= last.choices; last = digits.at(-1)) {
      digits.pop();
    }
  }

  #next(field: Field, low: Int, high: Int, drawStart: () => Int): Int {
    if (!this.#names.has(field.name)) {
      return drawStart();
    }
    if (low > high) {
      throw DEAD_END;
    }
    const digit = this.#digits[this.#used] ?? { start: subtract(drawStart(), low), steps: 0, choices: 0 };
    this.#digits[this.#used++] = digit;
    digit.choices = add(subtract(high, low), 1);
    return add(low, remainder(add(digit.start, digit.steps), digit.choices));
  }

  integer(field: Field, low: Int, high: Int): Int {
    const bounds = { min: low, max: high };
    const lengths = field.type === 'string' ? this.#inner.lengthsInPlaceOf?.(field) : undefined;
    const { min, max } = intersect(bounds, lengths ?? bounds);
    return this.#next(field, min, max, () => this.#inner.integer(field, min, max));
  }

  orderedInteger(field: Field, low: Int, high: Int, order: Order): Int {
    return this.#inner.orderedInteger(field, low, high, order);
  }

  integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[] {
    if (order.distinct || order.sorted) {
      const draw = (): Int => between(this.random, low, high);
      return applyOrder(this.random, this.#inner.integers(field, length, low, high, order).map(draw), high, order);
    }
    return Array.from({ length }, () => this.integer(field, low, high));
  }

  indexes(field: Field, length: number, choices: number): number[] {
    const drawStart = (): Int => itemAt(this.#inner.indexes(field, 1, choices), 0);
    return Array.from({ length }, () => Number(this.#next(field, 0, choices - 1, drawStart)));
  }

  reserve(items: number): void {
    this.#inner.reserve(items);
  }

  spend(steps: number): void {
    this.#inner.spend(steps);
  }

  repeat(count: number, drawRound: () => void): void {
    this.#inner.repeat(count, drawRound);
  }
}

/** `fields` and those that their bounds depend on. */
const boundingFields = (fields: readonly Field[]): Field[] => [
  ...fields,
  ...boundDependencies(fields, 'low'),
  ...boundDependencies(fields, 'high'),
];

/** Returns a function that draws one round of `body` into `values`, and never one that `refuses`, which goes by the `deciding` fields. */
export const createRoundDrawer = (
  sampler: Sampler,
  body: Part,
  values: Values,
  refuses: (values: Values) => boolean,
  deciding = body.fields,
): (() => void) => {
  const counting = new CountingSampler(sampler, boundingFields(deciding));
  const drawsWith = (source: Sampler): boolean =>
    unlessInvalid(() => {
      body.draw(source, values);
      return !refuses(values);
    }) ?? false;
  let refusalsLeft = SPARE_REFUSALS;
  return () => {
    refusalsLeft += REFUSALS_PER_ROUND;
    body.draw(sampler, values);
    for (let isDrawn = !refuses(values); !isDrawn; counting.advance()) {
      if (refusalsLeft-- <= 0) {
        throw DEAD_END;
      }
      sampler.spend(deciding.length);
      isDrawn = drawsWith(counting);
    }
  };
};
