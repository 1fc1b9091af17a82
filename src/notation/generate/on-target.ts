// The `on-target` families compute a parameter from the data. A target sum or a threshold that is drawn by itself
// almost never matches the data, and then every answer is "no" or "all".
import { add, clamp, exact, type Int } from '../exact.js';
import { type Field, isInteger, withInteger } from '../field.js';
import type { FieldUsage } from '../field-usage.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';

const sumOf = (items: readonly Int[]): Int => items.reduce<Int>((sum, item) => add(sum, exact(item)), 0);

/** Splits `items` at a few random points and adds up every other segment: a run, a prefix, all but two runs... */
const sumOfSegments = (random: Random, items: readonly Int[]): Int => {
  const cuts = [0, ...random.ints(random.int(1, 4), 0, items.length).sort((a, b) => a - b), items.length];
  const parity = random.int(0, 1);
  return sumOf(cuts.slice(1).map((end, index) => (index % 2 === parity ? sumOf(items.slice(cuts[index], end)) : 0)));
};

/** An element, a sum of two elements or a sum of segments. */
const drawTarget = (random: Random, arrays: readonly (readonly Int[])[]): Int => {
  const drawElement = (): Int => exact(random.pick(random.pick(arrays)));
  switch (random.int(0, 5)) {
    case 0:
      return drawElement();
    case 1:
      return add(drawElement(), drawElement());
    default:
      return sumOfSegments(random, random.pick(arrays));
  }
};

const isIntegerArray = (value: unknown): value is Int[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'bigint' || Number.isInteger(item));

/** The notation's parameters, or none if it has no array of integers to compute them from. */
export const targetParameters = (fields: readonly Field[], { parameters, scalars, counts }: FieldUsage): Field[] =>
  fields.some((field) => isInteger(field) && !scalars.has(field) && !counts.has(field)) ? [...parameters] : [];

/** `values`, with each of `parameters` equal to a target computed from the data, or off by one from it. */
export const setTargets = (random: Random, parameters: readonly Field[], values: Values): Values => {
  const arrays = Object.values(values).filter(isIntegerArray);
  if (arrays.length === 0) {
    return values;
  }
  let changed = values;
  for (const field of parameters) {
    const target = add(drawTarget(random, arrays), random.pick([0, 0, 0, 0, 1, -1]));
    changed = withInteger(changed, field, clamp(target, field.low.evaluate(values), field.high.evaluate(values)));
  }
  return changed;
};
