// A condition like `all(v in 1..n: count(a, v) == 2)` is met by refilling the array, as no single change would do.
import { itemAt } from '../../support/required.js';
import { compare, contains, type Int, intersect, only, type Range } from '../exact.js';
import type { Condition, Expression, Loop, Position, Reference } from '../field.js';
import { forEachPosition } from '../formula/loops.js';
import { MIRRORED } from '../formula/operators.js';
import { conjunctsOf } from '../formula/tree.js';
import { between } from '../generate/distributions.js';
import type { Random } from '../random.js';
import { sideRange } from './inverse.js';
import type { Pass } from './pass.js';

/** How many random values may be tried for each element. Taking the last free ones needs about ln n. */
const TRIES_PER_ELEMENT = 30;

/** The parts of `count(a, item)`, for a row of numbers. */
export interface Tally {
  /** The element of `a` at `position`. */
  readonly element: Reference;
  readonly position: Position;
  readonly item: Expression;
}

export const tallyOf = ({ form, tableUses }: Expression): Tally | undefined => {
  if (tableUses === undefined || form?.kind !== 'count' || form.loop.length > 1) {
    return undefined;
  }
  const { position, ends } = itemAt(form.loop, 0);
  const test = form.body.form;
  return ends === undefined && test.kind === 'comparison' && test.left.form?.kind === 'value'
    ? { element: test.left.form.reference, position, item: test.right }
    : undefined;
};

/** The terms of `count(a, v) + count(b, v)`. Undefined if one is anything else, or counts another item. */
const talliesOf = (expression: Expression): Tally[] | undefined => {
  const { form } = expression;
  if (form?.kind !== 'operation' || form.operator !== '+') {
    const tally = tallyOf(expression);
    return tally && [tally];
  }
  const [left, right] = [talliesOf(form.left), talliesOf(form.right)];
  return left && right && left[0]?.item.source === right[0]?.item.source ? [...left, ...right] : undefined;
};

interface Frequencies {
  /** How often each value that the condition names may occur. */
  readonly allowed: ReadonlyMap<Int, Range>;
  /** How often any other may. */
  readonly usualMost: number;
  readonly isDistinct: boolean;
}

/** Each value as often as it must occur, then the old numbers that still fit, then random ones. */
const refill = (old: readonly Int[], frequencies: Frequencies, bounds: Range, random: Random): Int[] => {
  const { allowed, usualMost, isDistinct } = frequencies;
  const numbers: Int[] = [];
  const counts = new Map<Int, number>();
  const addIfBelow = (value: Int, limit: Int): boolean => {
    const count = counts.get(value) ?? 0;
    const fits = numbers.length < old.length && count < limit && !(isDistinct && count > 0) && contains(bounds, value);
    if (fits) {
      numbers.push(value);
      counts.set(value, count + 1);
    }
    return fits;
  };
  for (const [value, { min }] of allowed) {
    for (let isAdded = true; isAdded; ) {
      isAdded = addIfBelow(value, min);
    }
  }
  for (let tries = 0; numbers.length < old.length && tries < TRIES_PER_ELEMENT * old.length; tries++) {
    const value = old[tries] ?? between(random, bounds.min, bounds.max);
    addIfBelow(value, allowed.get(value)?.max ?? usualMost);
  }
  return [...numbers, ...old.slice(numbers.length)];
};

const arraysIn = (tallies: readonly Tally[]): string => tallies.map(({ element }) => element.field.name).join();

/** Returns whether `body` limits how often values occur in arrays that it could refill. */
export const meetFrequencies = ({ draft, cells, random }: Pass, loop: Loop, body: Condition): boolean => {
  const { values } = draft;
  const limits = conjunctsOf(body).flatMap(({ form }) => {
    if (form.kind !== 'comparison') {
      return [];
    }
    const [left, right] = [talliesOf(form.left), talliesOf(form.right)];
    const mirrored = right ? [{ tallies: right, sign: MIRRORED[form.sign], other: form.left }] : [];
    return left ? [{ tallies: left, sign: form.sign, other: form.right }] : mirrored;
  });
  const tallies = limits[0]?.tallies ?? [];
  const arrays = tallies.flatMap(({ element, position }) => {
    position.current = 1;
    return loop.some((span) => element.uses.includes(span.position)) ? [] : (draft.cellAt(element) ?? []);
  });
  if (arrays.length === 0 || arrays.length < tallies.length) {
    return false;
  }
  const old = arrays.flatMap((cell) => draft.numbersAround(cell));
  const allowed = new Map<Int, Range>();
  const sameArrays = limits.filter((limit) => arraysIn(limit.tallies) === arraysIn(tallies));
  forEachPosition(loop, values, () => {
    for (const limit of sameArrays) {
      const value = itemAt(limit.tallies, 0).item.evaluate(values);
      const range = allowed.get(value) ?? { min: 0, max: old.length };
      allowed.set(value, intersect(range, sideRange(range, limit.sign, only(limit.other.evaluate(values)))));
    }
  });
  // A value that no position names may be named once it is in the array, as in `all(i: count(a, a[i]) <= 2)`.
  const namedMost = [...allowed.values()].reduce((most, { max }) => Math.max(most, Number(max)), 0);
  const frequencies = {
    allowed,
    usualMost: namedMost === 0 ? old.length : namedMost,
    isDistinct:
      arrays.length === 1 && arrays.every(({ slot: { layout } }) => layout.kind === 'integer' && layout.distinct),
  };
  const bounds = arrays.map((cell) => draft.boundsOf(cell)).reduce(intersect);
  const numbers = random.shuffle(refill(old, frequencies, bounds, random));
  for (const cell of arrays) {
    const { layout } = cell.slot;
    const own = numbers.splice(0, cell.items.length);
    for (const [index, value] of (layout.kind === 'integer' && layout.sorted ? own.sort(compare) : own).entries()) {
      draft.set({ ...cell, index }, value);
    }
    cells.forget(cell.items);
  }
  return true;
};
