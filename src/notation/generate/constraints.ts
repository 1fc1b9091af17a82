// Moves a drawn number to the nearest one that leaves the rest of the input possible, as n and m must for a graph.
import { unlessInvalid } from '../errors.js';
import { add, greatest, type Int, least, type Range, subtract } from '../exact.js';
import type { Constraint, Expression, Field } from '../field.js';
import type { FieldUsage } from '../field-usage.js';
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
  const boundOf = (bound: Expression, widest: Int): Int => (bound.uses.some(isLater) ? widest : bound.evaluate(trial));
  const canHold = (next: number): boolean => {
    const other = laterFields[next];
    if (other === undefined) {
      return constraint.evaluate(trial);
    }
    const low = boundOf(other.low, other.range.min);
    const high = greatest(low, capBySumLimit(other, boundOf(other.high, other.range.max)));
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

/** `wanted` itself if no neighbour or bound passes. */
const nearestPassing = (wanted: Int, { min, max }: Range, passes: (value: Int) => boolean): Int => {
  const passing = [wanted, greatest(min, subtract(wanted, 1)), least(max, add(wanted, 1)), min, max].find(passes);
  return passing === undefined ? wanted : bisect({ passing, failing: wanted }, passes).passing;
};

export const satisfyConstraints = (usage: FieldUsage, toDraw: FieldToDraw, wanted: Int): Int => {
  let value = wanted;
  for (const constraint of usage.constraints.get(toDraw.field) ?? []) {
    value = nearestPassing(value, toDraw.range, createTest(usage, toDraw, constraint));
  }
  return value;
};
