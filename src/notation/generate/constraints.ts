// Moves a drawn number to the nearest one that leaves the rest of the input possible, as n and m must for a graph.
import { unlessInvalid } from '../errors.js';
import {
  add,
  contains,
  exact,
  greatest,
  type Int,
  intersect,
  isEmpty,
  least,
  only,
  type Range,
  subtract,
} from '../exact.js';
import { type Constraint, type Expression, type Field, fieldsUsedBy, isCondition } from '../field.js';
import type { FieldUsage } from '../field-usage.js';
import { hasRemainder, termsIn } from '../formula/tree.js';
import { EVERYWHERE, type Narrower, narrowCondition } from '../solve/narrowing.js';
import type { Values } from '../values.js';
import { bisect } from './bisect.js';
import type { FieldToDraw } from './counts.js';

/** A constraint with more fields than this still to be drawn is left for those fields to satisfy. */
const MAX_LOOKAHEAD = 3;

/** Makes a test of whether a value lets the constraint hold, trying each field still to be drawn at both bounds. */
const createTest = (usage: FieldUsage, toDraw: FieldToDraw, constraint: Constraint): ((value: Int) => boolean) => {
  const { field, values, capBySumLimit } = toDraw;
  const isLater = (other: Field): boolean => usage.isDrawnAfter(other, field);
  const laterFields = constraint.uses.filter(isLater);
  const trial = { ...values };
  // The round number of a later repeat has no value yet.
  const isUnset = (other: Field): boolean => other !== field && !isLater(other) && values[other.name] === undefined;
  if (constraint.uses.some(isUnset)) {
    return () => true;
  }
  const boundOf = (bound: Expression, widest: Int): Int =>
    bound.uses.some((other) => isLater(other) || isUnset(other)) ? widest : bound.evaluate(trial);
  const canHold = (next: number): boolean => {
    const other = laterFields[next];
    if (other === undefined) {
      return constraint.evaluate(trial);
    }
    const { min, max } = usage.ranges.rangeOf(other);
    const low = greatest(min, boundOf(other.low, min));
    const high = greatest(low, capBySumLimit(other, least(max, boundOf(other.high, max))));
    return [low, high].some((bound) => {
      trial[other.name] = bound;
      return canHold(next + 1);
    });
  };
  return (value: Int): boolean => {
    trial[field.name] = value;
    return laterFields.length > MAX_LOOKAHEAD || (unlessInvalid(() => canHold(0)) ?? false);
  };
};

/** How far on each side of a value to look for one that passes, as for `n % 7 == 0`. */
const NEARBY = 16;

/** `wanted` itself if no neighbour or bound passes. */
const nearestPassing = (wanted: Int, range: Range, passes: (value: Int) => boolean): Int => {
  for (let distance = 0; distance <= NEARBY; distance++) {
    const near = [subtract(wanted, distance), add(wanted, distance)].find(
      (value) => contains(range, value) && passes(value),
    );
    if (near !== undefined) {
      return near;
    }
  }
  const passing = [range.min, range.max].find(passes);
  return passing === undefined ? wanted : bisect({ passing, failing: wanted }, passes).passing;
};

/** Whether trying the later fields at their bounds tells if the constraint can hold. For `m == n - 1` it does not. */
const isDecidedAtBounds = (constraint: Constraint): boolean =>
  !isCondition(constraint) ||
  !(
    hasRemainder(constraint) ||
    termsIn(constraint).some(({ form }) => form?.kind === 'comparison' && form.sign === '==')
  );

/** The common case after the first round, which needs no copy of the values. */
const holdsAsDrawn = ({ field, values }: FieldToDraw, constraint: Constraint, value: Int): boolean => {
  const before = values[field.name];
  if (before === undefined || constraint.uses.some(({ name }) => values[name] === undefined)) {
    return false;
  }
  values[field.name] = value;
  const isMet = unlessInvalid(() => constraint.evaluate(values)) ?? false;
  values[field.name] = before;
  return isMet;
};

export const satisfyConstraints = (usage: FieldUsage, toDraw: FieldToDraw, wanted: Int): Int => {
  const { field, range } = toDraw;
  let value = wanted;
  for (const constraint of usage.constraints.get(field) ?? []) {
    const isLast = !constraint.uses.some((other) => other !== field && usage.isDrawnAfter(other, field));
    if (isLast && holdsAsDrawn(toDraw, constraint, value)) {
      continue;
    }
    const passes = createTest(usage, toDraw, constraint);
    // A binary search would find the same multiple every time, so that is left to a repair where one is possible.
    const isLeftToRepair = (): boolean =>
      isCondition(constraint) && hasRemainder(constraint) && (usage.changeable.get(field.name) ?? []).length > 0;
    if (!passes(value) && (isLast || isDecidedAtBounds(constraint)) && !isLeftToRepair()) {
      value = nearestPassing(value, range, passes);
    }
  }
  return value;
};

/** The part of `bounds` that the rules leave a field, given the fields drawn so far. It is never empty. */
const narrowBounds = (usage: FieldUsage, field: Field, bounds: Range, values: Values): Range => {
  const { ranges } = usage;
  const known = intersect(bounds, ranges.narrowedRange(field) ?? bounds);
  let range = isEmpty(known) ? bounds : known;
  const narrower: Narrower = {
    slots: ranges.slots,
    rangeOf(other) {
      const value = usage.isDrawnAfter(field, other) ? values[other.name] : undefined;
      if (value === undefined || typeof value === 'object') {
        return other === field ? range : ranges.rangeOf(other);
      }
      return only(typeof value === 'string' ? value.length : exact(value));
    },
    narrow(other, narrowed) {
      range = other === field ? narrowed : range;
    },
  };
  for (const constraint of usage.constraints.get(field) ?? []) {
    if (isCondition(constraint)) {
      narrowCondition(narrower, constraint, true, EVERYWHERE);
    }
  }
  return range;
};

export type BoundsNarrower = (bounds: Range) => Range;

/** Narrowing costs far more than drawing, so its result is kept for as long as the rounds give it the same numbers. */
export const createBoundsNarrower = (usage: FieldUsage, field: Field, values: Values): BoundsNarrower => {
  const { constraints, ranges } = usage;
  const isFree = !constraints.has(field) && ranges.narrowedRange(field) === undefined;
  // Other kinds may draw something else than the field's own values, such as the gaps between them.
  const isPlain = ranges.slots
    .get(field.name)
    ?.every(({ layout }) => layout.kind === 'integer' || layout.kind === 'string' || field.type === 'real');
  if (isFree || !isPlain) {
    return (bounds) => bounds;
  }
  const earlier = fieldsUsedBy((constraints.get(field) ?? []).filter(isCondition)).filter((other) =>
    usage.isDrawnAfter(field, other),
  );
  let last: { key: unknown[]; range: Range } | undefined;
  return (bounds) => {
    const key = [bounds.min, bounds.max, ...earlier.map(({ name }) => values[name])];
    if (last === undefined || last.key.some((item, index) => item !== key[index])) {
      last = { key, range: narrowBounds(usage, field, bounds, values) };
    }
    return last.range;
  };
};
