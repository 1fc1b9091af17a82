// Draws each number within what the conditions leave of its bounds, and repairs a round that breaks one of its own.
import { required } from '../../support/required.js';
import { clamp, type Int, type Range } from '../exact.js';
import { type Condition, type Field, holds } from '../field.js';
import type { RepairingSampler } from '../kinds/where.js';
import type { Order } from '../notation.js';
import type { Random } from '../random.js';
import { meetConditions } from '../solve/meet-conditions.js';
import type { Slots } from '../solve/slots.js';
import type { Values } from '../values.js';
import { narrowBounds } from './constraints.js';
import { meetInColumn } from './count-columns.js';
import type { NumberSource } from './distributions.js';
import type { DrawPlan } from './draw-plan.js';
import { PlannedSampler } from './sampler.js';

const MAX_PASSES = 6;
const ANY_ORDER: Order = { distinct: false, sorted: false };

export class GuidedSampler extends PlannedSampler implements RepairingSampler {
  /** Whether a round was changed after it was drawn, which may have broken another of its rules. */
  hasRepaired = false;
  /** After a dead end, the field or the condition that met it, as written. */
  lastRule = 'the notation';
  readonly #plan: DrawPlan;
  readonly #values: Values;
  readonly #slots = new Map<Condition, Slots>();
  #source: NumberSource | undefined;
  /** The conditions that the current round has met. */
  #met: Condition[] = [];

  constructor(random: Random, plan: DrawPlan, values: Values) {
    super(random, plan, values);
    this.#plan = plan;
    this.#values = values;
  }

  override integer(field: Field, low: Int, high: Int): Int {
    const { min, max } = this.#narrow(field, low, high);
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

  override orderedInteger(field: Field, low: Int, high: Int, order: Order): Int {
    const { min, max } = this.#narrow(field, low, high);
    return super.orderedInteger(field, min, max, order);
  }

  override integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[] {
    const { min, max } = this.#narrow(field, low, high);
    return this.#plan.usage.countColumns.has(field)
      ? this.#drawCounts(field, length)
      : super.integers(field, length, min, max, order);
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
      return false;
    }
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
      for (const [index, number] of drawn.entries()) {
        const { min, max } = boundsAt(index);
        numbers.push(clamp(number, min, max));
      }
    }
    const options = { random: this.random, source: distribution(this.random) };
    // Where that fails, changing a parameter such as the `m` of `sum(d) == m` may still meet the conditions.
    return meetInColumn(column, numbers, this.#values, options) ?? numbers;
  }

  #narrow(field: Field, min: Int, max: Int): Range {
    const { usage } = this.#plan;
    this.lastRule = field.source;
    const isFree = min > max || (!usage.constraints.has(field) && usage.ranges.narrowedRange(field) === undefined);
    // Other kinds may draw something else than the field's own values, such as the gaps between them.
    const isPlain = (): boolean =>
      usage.ranges.slots
        .get(field.name)
        ?.every(({ layout }) => layout.kind === 'integer' || layout.kind === 'string' || field.type === 'real') ??
      false;
    return isFree || !isPlain() ? { min, max } : narrowBounds(usage, field, { min, max }, this.#values);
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
