// A condition on neighbours may force a whole array to rise, fall or bend one way. Putting it right from left to right
// would then reach a bound within a few elements, so the array is first arranged as a whole.
import { itemAt } from '../../support/required.js';
import {
  absolute,
  add,
  clamp,
  compare,
  divide,
  divideUp,
  greatest,
  type Int,
  least,
  multiply,
  negate,
  type Range,
  subtract,
} from '../exact.js';
import { type Condition, type Expression, isPosition, type Position, type Reference } from '../field.js';
import { conjunctsOf, slopeOf } from '../formula/tree.js';
import type { Values } from '../values.js';
import type { Cell } from './draft.js';
import type { Pass } from './pass.js';

/** `factor` times an element, at the current position. Without an element, just the number. */
interface LinearTerm {
  readonly factor: Int;
  readonly element?: Reference;
}

const linearTerms = (
  expression: Expression,
  factor: Int,
  position: Position,
  values: Values,
): LinearTerm[] | undefined => {
  const { form, uses } = expression;
  if (!uses.includes(position)) {
    return [{ factor: multiply(factor, expression.evaluate(values)) }];
  }
  if (form?.kind === 'value') {
    const slopes = form.reference.indexes.map((index) => slopeOf(index, position));
    return slopes.every((slope, level) => slope === Number(level === slopes.length - 1))
      ? [{ factor, element: form.reference }]
      : undefined;
  }
  if (form?.kind !== 'operation') {
    return undefined;
  }
  const { operator, left, right } = form;
  if (operator === '*') {
    const [fixed, moving] = left.uses.includes(position) ? [right, left] : [left, right];
    return fixed.uses.some(isPosition)
      ? undefined
      : linearTerms(moving, multiply(factor, fixed.evaluate(values)), position, values);
  }
  const first = linearTerms(left, factor, position, values);
  const second = linearTerms(right, operator === '-' ? negate(factor) : factor, position, values);
  return first && second && (operator === '+' || operator === '-') ? [...first, ...second] : undefined;
};

/** The differences (order 1) or the differences of those (order 2) must all be at least `gap` in one direction. */
interface Trend {
  readonly order: number;
  readonly direction: number;
  readonly gap: Int;
  /** One cell of each array, in the order of the input. */
  readonly columns: readonly Cell[];
}

const findTrend = ({ draft }: Pass, { form }: Condition, position: Position): Trend | undefined => {
  if (form.kind !== 'comparison' || !/[<>]/.test(form.sign)) {
    return undefined;
  }
  const side = form.sign.startsWith('>') ? 1 : -1;
  const left = linearTerms(form.left, side, position, draft.values);
  const right = linearTerms(form.right, -side, position, draft.values);
  const terms = left && right ? [...left, ...right] : [];
  const elements = terms.flatMap(({ factor, element }) => (element ? [{ factor, cell: draft.cellAt(element) }] : []));
  const cells = elements.flatMap(({ cell }) => cell ?? []);
  const spare = terms.reduce<Int>(
    (sum, { factor, element }) => (element ? sum : add(sum, factor)),
    form.sign.endsWith('=') ? 0 : -1,
  );
  // What the comparison gains if the elements are 1, their index, or its square.
  const moments = [0, 1, 2].map((power) =>
    elements.reduce<Int>((sum, { factor, cell }) => add(sum, multiply(factor, (cell?.index ?? 0) ** power)), 0),
  );
  const order = moments.findIndex((moment) => moment !== 0);
  const names = Object.keys(draft.values);
  const columns = [...new Map(cells.map((cell) => [cell.items, cell])).values()].sort(
    (a, b) => names.indexOf(a.reference.field.name) - names.indexOf(b.reference.field.name),
  );
  const isWhole = ({ items }: Cell): boolean => items.length === columns[0]?.items.length && !items.some(Array.isArray);
  if (order < 1 || spare > 0 || cells.length < elements.length || !columns.every(isWhole)) {
    return undefined;
  }
  const moment = itemAt(moments, order);
  return {
    order,
    direction: Math.sign(Number(moment)),
    gap: divideUp(multiply(negate(spare), order), absolute(moment)),
    columns,
  };
};

/** Sorts numbers into rows of `width`, each at least `gap` above the row before, as far as `range` has room. */
const rising = (numbers: Int[], width: number, gap: Int, { min, max }: Range): Int[] => {
  const lastRow = numbers.length / width - 1;
  let previous = min;
  return numbers.sort(compare).map((value, index) => {
    const row = Math.floor(index / width);
    previous = greatest(value, add(previous, index > 0 && index % width === 0 ? gap : 0));
    return clamp(subtract(max, multiply(gap, lastRow - row)), min, least(previous, max));
  });
};

const runningSums = (steps: readonly Int[]): Int[] => {
  let sum: Int = 0;
  return [0, ...steps].map((step) => {
    sum = add(sum, step);
    return sum;
  });
};

const spreadOf = (numbers: readonly Int[]): Int => subtract(numbers.reduce(greatest), numbers.reduce(least));

/** Uses the sorted numbers as slopes, scaled down until the sequence fits. `turn` is the step where it is lowest. */
const convex = (numbers: Int[], gap: Int, turn: number, { min, max }: Range): Int[] => {
  const sorted = numbers.sort(compare).slice(1);
  const level = itemAt(sorted, turn);
  const forced = sorted.map((_, index) => multiply(gap, index - turn));
  const room = subtract(subtract(max, min), spreadOf(runningSums(forced)));
  const drawn = spreadOf(runningSums(sorted.map((value) => subtract(value, level))));
  const divisor = greatest(1, divideUp(drawn, greatest(1, room)));
  const heights = runningSums(
    sorted.map((value, index) => add(divide(subtract(value, level), divisor), itemAt(forced, index))),
  );
  const bottom = clamp(itemAt(numbers, 0), min, subtract(max, spreadOf(heights)));
  const shift = subtract(bottom, heights.reduce(least));
  return heights.map((height) => clamp(add(height, shift), min, max));
};

const arrange = (pass: Pass, { order, direction, gap, columns }: Trend, monotone: number | undefined): void => {
  const { draft, cells, random } = pass;
  const bounds = columns.map((cell) => (columns.length > 1 ? cell.slot.layout.field.range : draft.boundsOf(cell)));
  const range = { min: bounds.map(({ min }) => min).reduce(least), max: bounds.map(({ max }) => max).reduce(greatest) };
  const numbers = columns.flatMap((cell) => draft.numbersAround(cell));
  const rows = numbers.length / columns.length;
  let arranged: Int[];
  if (order === 1) {
    arranged = rising(numbers, columns.length, gap, range);
  } else {
    const ends = monotone === direction ? 0 : rows - 2;
    const turn =
      monotone === undefined ? random.int(Math.floor((rows - 2) / 4), Math.ceil(((rows - 2) * 3) / 4)) : ends;
    const mirror = (value: Int): Int => (direction < 0 ? subtract(add(range.min, range.max), value) : value);
    arranged = convex(numbers.map(mirror), gap, gap > 0 && monotone === undefined ? (rows - 2) >> 1 : turn, range).map(
      mirror,
    );
  }
  for (const [column, cell] of columns.entries()) {
    for (let index = 0; index < rows; index++) {
      const row = order === 1 && direction < 0 ? rows - 1 - index : index;
      draft.set({ ...cell, index }, itemAt(arranged, row * columns.length + column));
    }
    cells.forget(cell.items);
  }
};

/** Call with `position` at a value where `body` has one. Returns whether anything was arranged. */
export const followTrends = (pass: Pass, body: Condition, position: Position): boolean => {
  const trends = conjunctsOf(body)
    .flatMap((part) => findTrend(pass, part, position) ?? [])
    .filter(({ order, columns }) => order === 1 || columns.length === 1);
  for (const trend of trends.sort((a, b) => a.order - b.order)) {
    const { items } = itemAt(trend.columns, 0);
    // An array that another condition has just sorted stays so.
    const monotone = [1, -1].find((way) =>
      items.every((item, index) => index === 0 || way * compare(item as Int, items[index - 1] as Int) >= 0),
    );
    arrange(pass, trend, monotone);
  }
  return trends.length > 0;
};
