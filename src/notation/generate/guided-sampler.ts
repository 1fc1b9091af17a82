// Draws each number within what the conditions leave of its bounds, and repairs a round that breaks one of its own.
import { required } from '../../support/required.js';
import { clamp, greatest, type Int, only, type Range } from '../exact.js';
import { type Condition, type Field, holds } from '../field.js';
import { ANY_ORDER } from '../kinds/integer.js';
import type { RepairingSampler } from '../kinds/where.js';
import type { Order } from '../notation.js';
import type { Random } from '../random.js';
import { meetConditions } from '../solve/meet-conditions.js';
import { lengthToDiffer, type Slots } from '../solve/slots.js';
import type { Values } from '../values.js';
import { type BoundsNarrower, createBoundsNarrower } from './constraints.js';
import { meetInColumn } from './count-columns.js';
import type { NumberSource } from './distributions.js';
import type { DrawPlan } from './draw-plan.js';
import { PlannedSampler } from './sampler.js';
import type { Work } from './work.js';

const MAX_PASSES = 6;
/** About how many steps of work it takes to repair a round, and to fail to. */
const REPAIR_STEPS = { met: 4, failed: 24 };

export class GuidedSampler extends PlannedSampler implements RepairingSampler {
  /** Whether a round was changed after it was drawn, which may have broken another of its rules. */
  hasRepaired = false;
  /** After a dead end, the field or the condition that met it, as written. */
  lastRule = 'the notation';
  readonly #plan: DrawPlan;
  readonly #values: Values;
  readonly #slots = new Map<Condition, Slots>();
  readonly #narrowers = new Map<Field, BoundsNarrower>();
  #source: NumberSource | undefined;
  /** The conditions that the current round has met. */
  #met: Condition[] = [];

  constructor(random: Random, plan: DrawPlan, values: Values, work: Work) {
    super(random, plan, values, work);
    this.#plan = plan;
    this.#values = values;
  }

  override integer(field: Field, low: Int, high: Int): Int {
    const { min, max } = this.#narrow(field, low, high);
    if (this.#plan.usage.statedOrders.has(field) && min <= max) {
      return clamp(
        this.column(field, (rounds) => this.integers(field, rounds, min, max, ANY_ORDER)),
        min,
        max,
      );
    }
    if (!this.#plan.usage.countColumns.has(field) || min > max) {
      return super.integer(field, min, max);
    }
    const count = this.column(field, (rounds) => {
      const counts = this.#drawCounts(field, rounds);
      // Each is counted in its own round, since the input's size is forecast from the first rounds.
      this.reserve(-rounds);
      return counts;
    });
    this.reserve(1);
    return clamp(count, min, max);
  }

  override lengthsInPlaceOf(field: Field): Range | undefined {
    return this.#plan.usage.countColumns.has(field)
      ? only(this.column(field, (rounds) => this.#drawCounts(field, rounds)))
      : super.lengthsInPlaceOf(field);
  }

  override orderedInteger(field: Field, low: Int, high: Int, order: Order): Int {
    const { min, max } = this.#narrow(field, low, high);
    return super.orderedInteger(field, min, max, order);
  }

  override integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[] {
    const { min, max } = this.#narrow(field, low, high);
    const { countColumns, statedOrders } = this.#plan.usage;
    if (countColumns.has(field)) {
      return this.#drawCounts(field, length);
    }
    const stated = statedOrders.get(field);
    if (stated === undefined || order.sorted) {
      return super.integers(field, length, min, max, order);
    }
    const items = super.integers(field, length, min, max, {
      sorted: true,
      distinct: order.distinct || stated.isStrict,
    });
    return stated.isFalling ? items.reverse() : items;
  }

  override indexes(field: Field, length: number, choices: number): number[] {
    this.lastRule = field.source;
    return super.indexes(field, length, choices);
  }

  override repeat(count: number, drawRound: () => void): void {
    const outer = this.#met;
    super.repeat(count, () => {
      this.#met = [];
      drawRound();
    });
    this.#met = outer;
  }

  meet(condition: Condition): boolean {
    this.#met.push(condition);
    if (holds(condition, this.#values)) {
      return true;
    }
    const { random } = this;
    this.#source ??= this.#plan.distribution(random);
    const options = { random, slots: this.#slotsOfRound(condition), source: this.#source, maxPasses: MAX_PASSES };
    const repaired = meetConditions(this.#met, this.#values, options);
    if (repaired === undefined) {
      this.lastRule = condition.source;
      this.spend(REPAIR_STEPS.failed);
      return false;
    }
    this.spend(REPAIR_STEPS.met);
    Object.assign(this.#values, repaired);
    this.hasRepaired = true;
    return true;
  }

  #drawCounts(field: Field, length: number): Int[] {
    const { usage, distribution } = this.#plan;
    const column = required(usage.countColumns.get(field), field.name);
    const position = column.slot.layout.length === undefined ? column.slot.repeats.at(-1)?.position : undefined;
    const scope = { ...this.#values };
    const boundsAt = (index: number): Range => {
      if (position !== undefined) {
        scope[position.name] = index + 1;
      }
      return { min: field.low.evaluate(scope), max: field.high.evaluate(scope) };
    };
    const numbers: Int[] = [];
    if (length > 0) {
      const drawn = super.integers(field, length, boundsAt(0).min, boundsAt(length - 1).max, ANY_ORDER);
      const shortest = lengthToDiffer(column.slot, length);
      for (const [index, number] of drawn.entries()) {
        const { min, max } = boundsAt(index);
        numbers.push(clamp(shortest > 0 ? greatest(number, shortest) : number, min, max));
      }
    }
    const options = { random: this.random, source: distribution(this.random) };
    const met = meetInColumn(column, numbers, this.#values, options);
    this.spend(met === undefined ? MAX_PASSES * length : length);
    // Where that fails, changing a parameter such as the `m` of `sum(d) == m` may still meet the conditions.
    return met ?? numbers;
  }

  #narrow(field: Field, min: Int, max: Int): Range {
    this.lastRule = field.source;
    let narrow = this.#narrowers.get(field);
    if (narrow === undefined) {
      narrow = createBoundsNarrower(this.#plan.usage, field, this.#values);
      this.#narrowers.set(field, narrow);
    }
    return min > max ? { min, max } : narrow({ min, max });
  }

  /** Earlier rounds have relied on what stands outside the repeat, so only the round's own fields may change. */
  #slotsOfRound(condition: Condition): Slots {
    const depth = condition.repeats?.length ?? 0;
    const count = condition.repeats?.at(-1);
    const slots =
      this.#slots.get(condition) ??
      new Map(
        [...this.#plan.usage.changeable].map(([name, all]) => [
          name,
          all.filter(({ repeats }) => repeats[depth - 1]?.count === count),
        ]),
      );
    this.#slots.set(condition, slots);
    return slots;
  }
}
