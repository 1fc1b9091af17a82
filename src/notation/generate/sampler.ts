// Draws the numbers for one attempt at an input.
import { itemAt } from '../../support/required.js';
import { DEAD_END, unlessInvalid } from '../errors.js';
import {
  add,
  bitLength,
  clamp,
  divide,
  greatest,
  type Int,
  least,
  powerOfTwo,
  type Range,
  subtract,
} from '../exact.js';
import type { Field } from '../field.js';
import { MAX_GENERATED } from '../limits.js';
import type { Order, Rounds, Sampler } from '../notation.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { satisfyConstraints } from './constraints.js';
import { chooseCount, type FieldToDraw } from './counts.js';
import { between, type NumberSource } from './distributions.js';
import { type DrawPlan, plannedCount, type Scale } from './draw-plan.js';
import { applyOrder, OrderedColumn } from './ordering.js';
import { plainStyle, type Style } from './style.js';
import type { Work } from './work.js';

/** The state of the innermost repeat. */
interface Loop {
  round: number;
  readonly count: number;
  /** This count multiplied by every enclosing repeat count. */
  readonly totalRounds: number;
  /** 0 outside any repeat. */
  readonly depth: number;
  readonly orderedColumns: Map<Field, OrderedColumn>;
  readonly columns: Map<Field, unknown[]>;
  /** Set once a round has drawn a test case's size. */
  hasCases: boolean;
}

const createLoop = (count: number, outer: Loop | undefined): Loop => ({
  round: 0,
  count,
  totalRounds: (outer?.totalRounds ?? 1) * count,
  depth: outer === undefined ? 0 : outer.depth + 1,
  orderedColumns: new Map(),
  columns: new Map(),
  hasCases: false,
});

const MAX_ROUND_TRIES = 12;
/** A failed round counts as several tries if it drew more items than this or retried rounds of its own. */
const CHEAP_ROUND_ITEMS = 40;
const COSTLY_ROUND_TRIES = 4;

/** After each so many rounds, a repeat is given up if it is on course to pass the limit on a generated input. */
const ROUNDS_PER_FORECAST = 1024;

const scaleRange = (low: Int, high: Int, { eighths, anchor }: Scale): Range => {
  const centre = anchor === 'upper-bound' ? high : clamp(0, low, high);
  const bits = bitLength(greatest(subtract(centre, low), subtract(high, centre)));
  const radius = subtract(powerOfTwo((bits * eighths) >> 3), 1);
  return { min: greatest(low, subtract(centre, radius)), max: least(high, add(centre, radius)) };
};

const drawList = (source: NumberSource, length: number, { min, max }: Range): Int[] => {
  const items: Int[] = [];
  for (let index = 0; index < length; index++) {
    items.push(source(min, max, index, length));
  }
  return items;
};

export class PlannedSampler implements Sampler {
  /** The bounds that each parameter had when it was drawn. */
  readonly parameterRanges = new Map<Field, Range>();
  /** Set after a dead end that only a smaller size avoids. */
  isTooLarge = false;
  readonly #plan: DrawPlan;
  readonly #values: Values;
  readonly #style: Style;
  readonly #work: Work;
  #loop = createLoop(1, undefined);
  #itemsDrawn = 0;
  #roundsRetried = 0;
  /** The tries used up by the current round, or by the whole input outside any repeat. */
  #deadEnds: number;

  /** `values` is the object that the notation fills as it draws. */
  constructor(random: Random, plan: DrawPlan, values: Values, work: Work) {
    this.#style = plan.createStyle?.(random, plan, values) ?? plainStyle(random, plan.name, plan.distribution);
    this.#plan = plan;
    this.#values = values;
    this.#work = work;
    this.#deadEnds = plan.deadEnds;
  }

  get rounds(): Rounds {
    return this.#loop;
  }

  get random(): Random {
    return this.#style.randomFor();
  }

  get family(): string {
    return this.#style.patterns[0] ?? this.#plan.name;
  }

  pattern<Pattern>(patterns: ReadonlyMap<string, Pattern>): Pattern | undefined {
    const name = this.#style.patterns.find((other) => patterns.has(other));
    return name === undefined ? undefined : patterns.get(name);
  }

  column<Item>(field: Field, drawAll: (rounds: number) => Item[]): Item {
    const { columns, round, count } = this.#loop;
    const items = (columns.get(field) as Item[] | undefined) ?? drawAll(count);
    columns.set(field, items);
    return itemAt(items, round);
  }

  integer(field: Field, low: Int, high: Int): Int {
    if (low > high) {
      throw DEAD_END;
    }
    this.reserve(1);
    const { usage } = this.#plan;
    const range = { min: low, max: greatest(low, this.#capBySumLimit(field, high)) };
    if (usage.parameters.has(field)) {
      this.parameterRanges.set(field, range);
    }
    const value =
      usage.counts.has(field) && usage.caseScalars.has(field)
        ? this.#chooseCount(field, range)
        : this.#fromDistribution(field, range);
    return usage.constraints.has(field) ? satisfyConstraints(usage, this.#toDraw(field, range), value) : value;
  }

  orderedInteger(field: Field, low: Int, high: Int, order: Order): Int {
    const { orderedColumns, round, count } = this.#loop;
    let column = orderedColumns.get(field);
    if (column === undefined) {
      column = new OrderedColumn(this.integers(field, count, low, high, order), order);
      orderedColumns.set(field, column);
    }
    return column.take(this.#style.randomFor(field), round, low, high);
  }

  integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[] {
    if (low > high || (order.distinct && length > add(subtract(high, low), 1))) {
      throw DEAD_END;
    }
    this.reserve(length);
    const items = drawList(this.#style.sourceOf(field, 'numbers'), length, this.#narrow(field, low, high));
    return applyOrder(this.#style.randomFor(field), items, high, order);
  }

  indexes(field: Field, length: number, choices: number): number[] {
    this.reserve(length);
    const source = this.#style.sourceOf(field, 'indexes');
    // A choice of words has one value in each round, so its order and its runs go across the rounds.
    return (
      field.words !== undefined && length === 1
        ? [this.#drawInRound(source, 0, choices - 1)]
        : drawList(source, length, { min: 0, max: choices - 1 })
    ) as number[];
  }

  reserve(items: number): void {
    if (this.#itemsDrawn + items > MAX_GENERATED) {
      throw DEAD_END;
    }
    this.#itemsDrawn += items;
  }

  spend(steps: number): void {
    this.#work.spend(steps);
  }

  lengthsInPlaceOf(field: Field): Range | undefined {
    const max = this.#capBySumLimit(field, field.range.max);
    return max < field.range.max ? { min: field.range.min, max } : undefined;
  }

  repeat(count: number, drawRound: () => void): void {
    this.reserve(count);
    const outerLoop = this.#loop;
    const outerDeadEnds = this.#deadEnds;
    const loop = createLoop(count, outerLoop);
    const tryRound = (): boolean => {
      // A dead end in an inner repeat leaves that one's state behind.
      this.#loop = loop;
      drawRound();
      return true;
    };
    const itemsBefore = this.#itemsDrawn;
    for (; loop.round < count; loop.round++) {
      this.#forecastSize(loop, itemsBefore);
      this.#retryUntilDrawn(tryRound);
      if (this.#isOfCases(loop)) {
        this.#style.endCase();
      }
    }
    this.#loop = outerLoop;
    this.#deadEnds = outerDeadEnds;
  }

  #isOfCases({ hasCases, depth }: Loop): boolean {
    return hasCases || (depth === 1 && this.#style.roundsAreCases);
  }

  /** The next value of a field that has one in each round. A source that lasts only one round sees no others. */
  #drawInRound(source: NumberSource, min: Int, max: Int): Int {
    const loop = this.#loop;
    return this.#style.hasSourcesPerCase && this.#isOfCases(loop)
      ? source(min, max, 0, 1)
      : source(min, max, loop.round, loop.count);
  }

  #forecastSize({ round, count }: Loop, itemsBefore: number): void {
    const isDue = round > 0 && round % ROUNDS_PER_FORECAST === 0;
    if (isDue && itemsBefore + ((this.#itemsDrawn - itemsBefore) / round) * count > MAX_GENERATED) {
      this.isTooLarge = true;
      throw DEAD_END;
    }
  }

  #retryUntilDrawn(tryRound: () => boolean): void {
    let tries = 0;
    while (true) {
      const itemsBefore = this.#itemsDrawn;
      const retriesBefore = this.#roundsRetried;
      this.#deadEnds = tries;
      if (unlessInvalid(tryRound)) {
        return;
      }
      this.spend(this.#itemsDrawn - itemsBefore);
      const wasCostly = this.#itemsDrawn - itemsBefore > CHEAP_ROUND_ITEMS || this.#roundsRetried > retriesBefore;
      tries += wasCostly ? COSTLY_ROUND_TRIES : 1;
      if (tries >= MAX_ROUND_TRIES || this.isTooLarge) {
        throw DEAD_END;
      }
      this.#roundsRetried++;
    }
  }

  /** Each round gets an equal share of a limit on a sum. */
  readonly #capBySumLimit = (field: Field, high: Int): Int => {
    const limit = this.#plan.usage.sumLimits.get(field);
    return limit === undefined ? high : least(high, divide(limit, this.#loop.totalRounds));
  };

  #toDraw(field: Field, range: Range): FieldToDraw {
    return { field, range, values: this.#values, capBySumLimit: this.#capBySumLimit };
  }

  #chooseCount(field: Field, range: Range): Int {
    this.#loop.hasCases = true;
    const plan = { ...this.#plan, name: this.family };
    return chooseCount(this.#style.randomFor(field), plan, this.#toDraw(field, range), this.#isRandomCount(field));
  }

  /** Mostly only the last test case has the planned size, and not even that one after a dead end. */
  #isRandomCount(field: Field): boolean {
    const isPlanned = this.#style.fillsCases || this.#loop.round >= this.#loop.count - 1;
    return !isPlanned || (this.#deadEnds > 0 && !this.#plan.usage.scalars.has(field));
  }

  #fromDistribution(field: Field, range: Range): Int {
    const { min, max } = this.#narrow(field, range.min, range.max);
    const value = this.#drawInRound(this.#style.sourceOf(field, 'numbers'), min, max);
    if (this.#deadEnds === 0 || !this.#plan.usage.usedInBounds.has(field)) {
      return value;
    }
    // One step away from a bound fixes `l:1..n r:l+1..n`. If that fails too, the distribution is given up.
    if (this.#deadEnds === 1) {
      return clamp(add(value, value === max ? -1 : 1), min, max);
    }
    return between(this.#style.randomFor(field), min, max);
  }

  /** The part of a field's range that suits the attempt's size and scale. */
  #narrow(field: Field, low: Int, high: Int): Range {
    const { usage, size, scale } = this.#plan;
    if (usage.counts.has(field)) {
      return { min: low, max: clamp(plannedCount(this.#plan, field), low, high) };
    }
    if (usage.lowerBoundsOfCounts.has(field)) {
      return { min: low, max: clamp(size, low, high) };
    }
    if (usage.upperBoundsOfCounts.has(field)) {
      return { min: clamp(size, low, high), max: high };
    }
    return scale.eighths === 8 || usage.parameters.has(field) ? { min: low, max: high } : scaleRange(low, high, scale);
  }
}
