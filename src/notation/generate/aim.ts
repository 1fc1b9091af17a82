// A target or threshold that is drawn by itself almost never meets the data, and then every answer is "no" or "all".

import { add, clamp, divide, exact, type Int, subtract } from '../exact.js';
import { type Field, isInteger } from '../field.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import type { Roles } from './roles.js';
import { between, extremes, magnitudes, POWERS_OF_TWO, type Shape, smallValues, uniform } from './shapes.js';

const sumOf = (items: readonly Int[]): Int => items.reduce<Int>((sum, item) => add(sum, exact(item)), 0);

/** The sum of every other stretch, after a few random cuts: a run, a prefix, all but two runs, and so on. */
const sumOfStretches = (random: Random, items: readonly Int[]): Int => {
  const cuts = [0, ...random.ints(random.int(1, 4), 0, items.length).sort((a, b) => a - b), items.length];
  const first = random.int(0, 1);
  return sumOf(cuts.slice(1).map((end, index) => (index % 2 === first ? sumOf(items.slice(cuts[index], end)) : 0)));
};

const drawTarget = (random: Random, columns: readonly (readonly Int[])[]): Int => {
  const item = (): Int => exact(random.pick(random.pick(columns)));
  const kind = random.int(0, 5);
  const target = kind === 0 ? item() : kind === 1 ? add(item(), item()) : sumOfStretches(random, random.pick(columns));
  return add(target, random.pick([0, 0, 0, 0, 1, -1]));
};

/** The free numbers of a notation, if it also has a list of integers to aim them at. */
export const aimable = (fields: readonly Field[], { free, singles, counts }: Roles): Field[] =>
  fields.some((field) => isInteger(field) && !singles.has(field) && !counts.has(field))
    ? [...free].filter((field) => isInteger(field))
    : [];

/** A copy of `values` with each of `targets` on, or one off, an element, a sum of two or a sum of stretches. */
export const aim = (random: Random, targets: readonly Field[], values: Values): Values => {
  const isList = (value: unknown): value is Int[] =>
    Array.isArray(value) && (Number.isInteger(value[0]) || typeof value[0] === 'bigint');
  const columns = Object.values(values)
    .filter(isList)
    .filter((items) => items.every((item) => typeof item === 'bigint' || Number.isInteger(item)));
  const aimed = { ...values };
  for (const { name, low, high } of columns.length === 0 ? [] : targets) {
    const target = clamp(drawTarget(random, columns), low.evaluate(values), high.evaluate(values));
    aimed[name] = typeof values[name] === 'bigint' ? BigInt(target) : target;
  }
  return aimed;
};

/** Any of the plain shapes, or large values of both signs among others. */
export const varied: Shape = (random) => {
  const sources = [extremes, uniform, random.pick([extremes, magnitudes, smallValues])].map((shape) => shape(random));
  return random.chance(0.3)
    ? sources[2]!
    : (low, high, index, length) => random.pick(sources)(low, high, index, length);
};

/** Within a tenth of the range from one bound, so that sums are as large as they get but not round. */
export const nearBound: Shape = (random) => {
  const isHigh = random.chance(0.5);
  return (low, high) => {
    const step = between(random, 0, divide(subtract(high, low), 10));
    return isHigh ? subtract(high, step) : add(low, step);
  };
};

/** Each field on a scale of its own, since a guarantee often lets one be large only if another is small. */
export const uneven: Shape = (random) => {
  const radius = POWERS_OF_TWO[random.pick([64, 64, random.int(1, 10), random.int(1, 20)])]!;
  return (low, high) => {
    const anchor = clamp(0, low, high);
    return between(random, clamp(subtract(anchor, radius), low, high), clamp(add(anchor, radius), low, high));
  };
};
