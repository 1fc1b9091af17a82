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

/** Each value as often as it must occur, then the old numbers that still fit, then random ones. */
const refill = (old: readonly Int[], allowed: ReadonlyMap<Int, Range>, bounds: Range, random: Random): Int[] => {
  const numbers: Int[] = [];
  const counts = new Map<Int, number>();
  // A value that no position names may be named once it is in the array, as in `all(i: count(a, a[i]) <= 2)`.
  const usualMost = [...allowed.values()].reduce((most, { max }) => Math.max(most, Number(max)), 0);
  const addIfBelow = (value: Int, limit: Int): boolean => {
    const count = counts.get(value) ?? 0;
    const fits = numbers.length < old.length && count < limit && contains(bounds, value);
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

/** Returns whether `body` limits how often values occur in an array that it could refill. */
export const meetFrequencies = ({ draft, cells, random }: Pass, loop: Loop, body: Condition): boolean => {
  const { values } = draft;
  const limits = conjunctsOf(body).flatMap(({ form }) => {
    if (form.kind !== 'comparison') {
      return [];
    }
    const [left, right] = [tallyOf(form.left), tallyOf(form.right)];
    const mirrored = right ? [{ ...right, sign: MIRRORED[form.sign], other: form.left }] : [];
    return left ? [{ ...left, sign: form.sign, other: form.right }] : mirrored;
  });
  const [first] = limits;
  if (first === undefined || loop.some(({ position }) => first.element.uses.includes(position))) {
    return false;
  }
  first.position.current = 1;
  const cell = draft.cellAt(first.element);
  if (cell === undefined) {
    return false;
  }
  const old = draft.numbersAround(cell);
  const allowed = new Map<Int, Range>();
  forEachPosition(loop, values, () => {
    for (const { item, sign, other } of limits.filter(({ element }) => element.field === first.element.field)) {
      const value = item.evaluate(values);
      const range = allowed.get(value) ?? { min: 0, max: old.length };
      allowed.set(value, intersect(range, sideRange(range, sign, only(other.evaluate(values)))));
    }
  });
  const numbers = refill(old, allowed, draft.boundsOf(cell), random);
  const { layout } = cell.slot;
  const ordered = layout.kind === 'integer' && layout.sorted ? numbers.sort(compare) : random.shuffle(numbers);
  for (const [index, value] of ordered.entries()) {
    draft.set({ ...cell, index }, value);
  }
  cells.forget(cell.items);
  return true;
};
