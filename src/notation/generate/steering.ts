// Moves a drawn number to the nearest one that leaves the rest of the input possible, as n and m must for a graph.

import { unlessInvalid } from '../errors.js';
import { absolute, add, divide, greatest, type Int, least, type Range, subtract } from '../exact.js';
import type { Constraint, Expression, Field } from '../field.js';
import type { Values } from '../values.js';
import type { Roles } from './roles.js';

/** A need with more fields still to draw is left to them. */
const MAX_AHEAD = 3;

export interface Steering {
  roles: Roles;
  field: Field;
  range: Range;
  values: Values;
  capOf(field: Field, high: Int): Int;
}

/** Whether the need can hold, trying each field that is still to be drawn at both of its bounds. */
const tester = ({ roles, field, values, capOf }: Steering, need: Constraint): ((value: Int) => boolean) => {
  const isAhead = (other: Field): boolean => roles.ranks.get(other)! > roles.ranks.get(field)!;
  const ahead = need.uses.filter(isAhead);
  const trial = { ...values };
  const boundOf = (bound: Expression, widest: Int): Int => (bound.uses.some(isAhead) ? widest : bound.evaluate(trial));
  const canHold = (next: number): boolean => {
    const other = ahead[next];
    if (other === undefined) {
      return need.evaluate(trial);
    }
    const low = boundOf(other.low, other.range.min);
    return [low, greatest(low, capOf(other, boundOf(other.high, other.range.max)))].some((corner) => {
      trial[other.name] = corner;
      return canHold(next + 1);
    });
  };
  return (value: Int): boolean => {
    trial[field.name] = value;
    return ahead.length > MAX_AHEAD || (unlessInvalid(() => canHold(0)) ?? false);
  };
};

const nearest = (wanted: Int, { min, max }: Range, fits: (value: Int) => boolean): Int => {
  let good = [wanted, greatest(min, subtract(wanted, 1)), least(max, add(wanted, 1)), min, max].find(fits) ?? wanted;
  for (let bad = wanted; absolute(subtract(good, bad)) > 1; ) {
    const middle = add(good, divide(subtract(bad, good), 2));
    [good, bad] = fits(middle) ? [middle, bad] : [good, middle];
  }
  return good;
};

export const steer = (steering: Steering, wanted: Int): Int =>
  steering.roles.needs
    .get(steering.field)!
    .reduce((value, need) => nearest(value, steering.range, tester(steering, need)), wanted);
