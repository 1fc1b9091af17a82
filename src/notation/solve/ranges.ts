// Finds the ranges that a notation's rules leave its fields, or a rule that no input can meet.
import { shorten } from '../../support/text.js';
import { add, divideDown, only, type Range, subtract } from '../exact.js';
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
/** A single number with at most this many values is split into cases. */
const MAX_SPLIT_WIDTH = 100;
const MAX_CASES = 200;

export class Ranges implements Narrower {
  readonly slots: Slots;
  /** By name, and only those that are narrower than their fields' own. */
  readonly #narrowed: Map<string, Range>;
  /** The names of rounds' numbers, which several repeats may share. */
  readonly #positions: ReadonlySet<Field | undefined>;
  readonly #notation: Notation;
  #changes = 0;

  constructor(notation: Notation, copied?: Ranges) {
    const { layout } = notation.body;
    this.#notation = notation;
    this.slots = copied?.slots ?? findSlots(layout);
    this.#narrowed = new Map(copied === undefined ? [] : copied.#narrowed);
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
      this.#isPositive(count) || lengths.some(({ source }) => source === count.source);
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
        } else if (fact.counts.every((count) => this.#isPositive(count))) {
          return fact;
        }
      }
    }
    return undefined;
  }

  #isPositive(count: Expression): boolean {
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

export interface Contradiction {
  readonly reason: string;
  readonly offset: number | undefined;
}

const describeRange = ({ min, max }: Range): string =>
  min === max ? shorten(`${min}`, 40) : `from ${shorten(`${min}`, 40)} to ${shorten(`${max}`, 40)}`;

const describe = (ranges: Ranges, { condition, fault, offset, narrowsOnlyLeft }: Fact): Contradiction => {
  const known = condition.sides.slice(0, 2).flatMap((side, index) => {
    const range = rangeOf(ranges, side);
    const shown = narrowsOnlyLeft && index > 0 ? `at most ${describeRange(only(range.max))}` : describeRange(range);
    return /\p{L}/u.test(side.source.replace(/\de\d/gi, '')) ? [`${side.source} is ${shown}`] : [];
  });
  return { reason: known.length === 0 ? fault : `${fault}, as ${known.join(' and ')}`, offset };
};

/** Tries each half of a small range, and so on. Returns a fact that fails, if every case has one. */
const refuteByCases = (notation: Notation, start: Ranges, facts: readonly Fact[]): Fact | undefined => {
  const used = new Set(facts.flatMap(({ condition }) => condition.uses));
  const scalars = [...used].filter((field) => {
    const binding = notation.names.get(field.name);
    return field.type === 'integer' && binding?.field === field && binding.lengths.length === 0;
  });
  const waiting = [start];
  let failed: Fact | undefined;
  for (let cases = 0, ranges = waiting.pop(); ranges !== undefined; cases++, ranges = waiting.pop()) {
    const widthOf = ({ min, max }: Range): number => Number(subtract(max, min));
    const parent = ranges;
    const field = scalars.find(
      (one) => widthOf(parent.rangeOf(one)) > 0 && widthOf(parent.rangeOf(one)) < MAX_SPLIT_WIDTH,
    );
    if (field === undefined || cases > MAX_CASES) {
      return undefined;
    }
    const { min, max } = parent.rangeOf(field);
    const middle = divideDown(add(min, max), 2);
    for (const half of [
      { min, max: middle },
      { min: add(middle, 1), max },
    ]) {
      const copy = new Ranges(notation, parent);
      copy.narrow(field, half, []);
      const fact = copy.apply(facts);
      failed = fact ?? failed;
      waiting.push(...(fact === undefined ? [copy] : []));
    }
  }
  return failed;
};

export const findRanges = (notation: Notation): Ranges => {
  const ranges = new Ranges(notation);
  ranges.apply(listFacts(notation));
  return ranges;
};

/** A proof that no input is valid. There may be none even where no input is. */
export const findContradiction = (notation: Notation): Contradiction | undefined => {
  const facts = listFacts(notation);
  const ranges = new Ranges(notation);
  const failed = ranges.apply(facts);
  if (failed !== undefined) {
    return describe(ranges, failed);
  }
  const inEachCase = refuteByCases(notation, ranges, facts);
  return inEachCase && { reason: `${inEachCase.fault} once the other rules are met`, offset: inEachCase.offset };
};
