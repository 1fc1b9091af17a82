// Makes a rejected input valid by changing its parameters, such as a target or a threshold, and keeping its data.
import { itemAt } from '../../support/required.js';
import { unlessInvalid } from '../errors.js';
import { absolute, add, divide, greatest, type Int, least, type Range, subtract } from '../exact.js';
import { type Expression, type Field, getInteger, withInteger } from '../field.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { between } from './distributions.js';

type Assignment = readonly [Field, Int];

const MAX_CHANGED_ALONE = 4;
const MAX_SIDES = 4;
const RANDOM_CORNERS = 4;

interface RepairOptions {
  random: Random;
  /** The bounds of each parameter. */
  ranges: ReadonlyMap<Field, Range>;
  /** The operands of the comparisons that failed. A parameter that must equal one of them gets its value there. */
  failedSides: readonly Expression[];
  isValid(values: Values): boolean;
}

const assignAll = (values: Values, assignments: readonly Assignment[]): Values =>
  assignments.reduce((changed, [field, value]) => withInteger(changed, field, value), values);

const valuesOfSides = (values: Values, failedSides: readonly Expression[]): Int[] =>
  failedSides.slice(0, MAX_SIDES).flatMap((side) => unlessInvalid(() => side.evaluate(values)) ?? []);

/** First one parameter at a bound or at a failed side's value, then all of them at random bounds. */
const listRepairs = (values: Values, { random, ranges, failedSides }: RepairOptions): Assignment[][] => {
  const parameters = random.shuffle([...ranges]);
  const sideValues = valuesOfSides(values, failedSides);
  const repairs = parameters.slice(0, MAX_CHANGED_ALONE).flatMap(([field, { min, max }]) => {
    const candidates = new Set([min, max, ...sideValues.filter((value) => value >= min && value <= max)]);
    candidates.delete(getInteger(values, field));
    return [...candidates].map((value): Assignment[] => [[field, value]]);
  });
  if (parameters.length > 1) {
    for (let corner = 0; corner < RANDOM_CORNERS; corner++) {
      repairs.push(parameters.map(([field, { min, max }]) => [field, random.chance(0.5) ? min : max]));
    }
  }
  return repairs;
};

/**
 * Moves a repaired parameter back toward its rejected value, so that it is not always at a bound: half of the time to
 * the last valid value, and else part of the way.
 */
const moveBack = (values: Values, field: Field, rejected: Int, options: RepairOptions): Values => {
  const { random, failedSides, isValid } = options;
  const goesAllTheWay = random.chance(0.5);
  let valid = getInteger(values, field);
  let invalid = rejected;
  // Each test reads the whole input, and the last valid value is mostly beside the other side of the comparison.
  for (const near of valuesOfSides(values, failedSides).flatMap((side) => [-1, 0, 1].map((step) => add(side, step)))) {
    if (near > least(valid, invalid) && near < greatest(valid, invalid)) {
      if (!isValid(withInteger(values, field, near))) {
        invalid = near;
      } else if (goesAllTheWay) {
        valid = near;
      }
    }
  }
  while (absolute(subtract(valid, invalid)) > 1) {
    const middle = add(least(valid, invalid), divide(absolute(subtract(valid, invalid)), 2));
    const candidate = goesAllTheWay ? middle : between(random, least(valid, middle), greatest(valid, middle));
    if (!isValid(withInteger(values, field, candidate))) {
      invalid = candidate;
    } else if (goesAllTheWay) {
      valid = candidate;
    } else {
      return withInteger(values, field, candidate);
    }
  }
  return withInteger(values, field, valid);
};

export const repairParameters = (values: Values, options: RepairOptions): Values | undefined => {
  const repair = listRepairs(values, options).find((assignments) => options.isValid(assignAll(values, assignments)));
  if (repair === undefined) {
    return undefined;
  }
  const [field] = itemAt(repair, 0);
  return moveBack(assignAll(values, repair), field, getInteger(values, field), options);
};
