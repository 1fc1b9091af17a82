// Finds the ranges that a notation's rules leave its fields, or a rule that no input can meet.
import type { Range } from '../exact.js';
import type { Expression, Field } from '../field.js';
import { flatten, isRepeat } from '../layout.js';
import type { Notation } from '../notation.js';
import { type Fact, listFacts } from './facts.js';
import { canBe, rangeOf } from './intervals.js';
import { sideRange } from './inverse.js';
import { type Narrower, narrowCondition, narrowExpression } from './narrowing.js';
import { findSlots, type Slots } from './slots.js';

/** Rules like `a < b` and `b < a` narrow a range by one in each pass, so there must be a last pass. */
const MAX_PASSES = 12;

export class Ranges implements Narrower {
  readonly slots: Slots;
  /** By name, and only those that are narrower than their fields' own. */
  readonly #narrowed = new Map<string, Range>();
  /** The names of rounds' numbers, which several repeats may share. */
  readonly #positions: ReadonlySet<Field | undefined>;
  readonly #notation: Notation;
  #changes = 0;

  constructor(notation: Notation) {
    const { layout } = notation.body;
    this.#notation = notation;
    this.slots = findSlots(layout);
    this.#positions = new Set(flatten(layout).map((one) => (isRepeat(one) ? one.position : undefined)));
  }

  /** Undefined if no rule narrows the field. */
  narrowedRange(field: Field): Range | undefined {
    const range = this.#narrowed.get(field.name);
    return range === undefined || this.#positions.has(field) ? undefined : range;
  }

  rangeOf(field: Field): Range {
    return this.narrowedRange(field) ?? field.range;
  }

  narrow(field: Field, range: Range, counts: readonly Expression[]): void {
    const slots = this.#positions.has(field) ? [] : (this.slots.get(field.name) ?? []);
    const lengths = this.#notation.names.get(field.name)?.lengths ?? [];
    const appliesTo = (count: Expression): boolean =>
      this.isPositive(count) || lengths.some(({ source }) => source === count.source);
    if (slots.length > 0 && counts.every(appliesTo)) {
      this.#narrowed.set(field.name, range);
      this.#changes++;
    }
  }

  /** Returns a fact that cannot hold, if it finds one. */
  apply(facts: readonly Fact[]): Fact | undefined {
    for (let pass = 0, changesBefore = -1; pass < MAX_PASSES && changesBefore < this.#changes; pass++) {
      changesBefore = this.#changes;
      for (const fact of facts) {
        if (canBe(this, fact.condition, true)) {
          this.#narrowBy(fact);
        } else if (fact.counts.every((count) => this.isPositive(count))) {
          return fact;
        }
      }
    }
    return undefined;
  }

  isPositive(count: Expression): boolean {
    return rangeOf(this, count).min > 0;
  }

  #narrowBy({ condition, counts, narrowsOnlyLeft }: Fact): void {
    const { form } = condition;
    if (narrowsOnlyLeft && form.kind === 'comparison') {
      const range = sideRange(rangeOf(this, form.left), form.sign, rangeOf(this, form.right));
      // The count is within its limit where it is zero, too.
      narrowExpression(this, form.left, range, { counts: counts.slice(0, -1), positions: [] });
    } else {
      narrowCondition(this, condition, true, { counts, positions: [] });
    }
  }
}

export const findRanges = (notation: Notation): Ranges => {
  const ranges = new Ranges(notation);
  ranges.apply(listFacts(notation));
  return ranges;
};
