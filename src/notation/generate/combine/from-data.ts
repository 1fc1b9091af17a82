// Computes a field from the other fields of its test case. A target, a threshold or a query that is drawn by itself
// almost never matches the data, and then every answer is "no" or "all".
import { itemAt } from '../../../support/required.js';
import { absolute, add, clamp, exact, greatest, type Int, least, multiply, subtract } from '../../exact.js';
import type { Field } from '../../field.js';
import type { Random } from '../../random.js';
import type { Value, Values } from '../../values.js';
import { between } from '../distributions.js';
import type { CaseDistribution } from './case-context.js';

type Numbers = readonly Int[];

const isInt = (value: Value): value is Int => typeof value === 'bigint' || Number.isInteger(value);

const numbersIn = (value: Value): Int[] => (Array.isArray(value) ? value.flatMap(numbersIn) : [value].filter(isInt));

/** The numbers of each other field. Single numbers count only where there is no array. */
const otherNumbers = (values: Values, field: Field): Numbers[] => {
  const lists = Object.entries(values)
    .flatMap(([name, value]) => (name === field.name ? [] : [numbersIn(value).map(exact)]))
    .filter(({ length }) => length > 0);
  return lists.some(({ length }) => length > 1) ? lists.filter(({ length }) => length > 1) : lists;
};

const prefixSums = (items: Numbers): Int[] => {
  const sums: Int[] = [0];
  for (const [index, item] of items.entries()) {
    sums.push(add(itemAt(sums, index), item));
  }
  return sums;
};

/** Ways to draw a number from `items`, or from one of them and one of `others`. Each takes constant time. */
const formulasOver = (random: Random, items: Numbers, others: Numbers): (() => Int)[] => {
  const sums = prefixSums(items);
  const extremes = [items.reduce(least), items.reduce(greatest)];
  const subsetSum = items.reduce<Int>((sum, item) => (random.chance(0.5) ? add(sum, item) : sum), 0);
  const segmentSum = (): Int => {
    const end = random.int(1, items.length);
    return subtract(itemAt(sums, end), itemAt(sums, random.int(0, end - 1)));
  };
  return [
    () => random.pick(items),
    () => random.pick(items),
    () => random.pick(extremes),
    () => add(random.pick(items), random.pick(others)),
    () => absolute(subtract(random.pick(items), random.pick(others))),
    () => multiply(random.pick(items), random.chance(0.5) ? random.pick(others) : random.int(2, 5)),
    () => (random.chance(0.5) ? itemAt(sums, items.length) : random.pick(sums)),
    () => subsetSum,
    segmentSum,
  ];
};

const MAX_TRIES = 4;

/** Equal to one of the formulas, or one off. */
export const fromData: CaseDistribution = (random, context, field) => {
  const draft = context.draft();
  const lists = draft === undefined ? [] : otherNumbers(draft, field);
  if (lists.length === 0) {
    return (low, high) => between(random, low, high);
  }
  const formulas = formulasOver(random, random.pick(lists), random.pick(lists));
  let formula = random.pick(formulas);
  return (low, high) => {
    for (let tries = 1; ; tries++) {
      const value = add(formula(), random.pick([0, 0, 0, 1, -1]));
      if ((value >= low && value <= high) || tries === MAX_TRIES) {
        return clamp(value, low, high);
      }
      formula = random.pick(formulas);
    }
  };
};
