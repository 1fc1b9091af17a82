// `intervals(n, 1..1e9, disjoint)`: a line for each interval, with its two ends.
import { itemAt } from '../../support/required.js';
import { add, compare, type Int, multiply, subtract } from '../exact.js';
import { type Expression, fieldsUsedBy, getArray } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Part, Sampler } from '../notation.js';
import { sequence } from '../parts/sequence.js';
import { parseLength } from '../syntax/expression.js';
import type { ParseState, StatementKind } from '../syntax/parse-state.js';
import type { Values } from '../values.js';
import { heldBy, shiftedBound } from './bounds.js';
import { patternsIn, withPatterns } from './edge-cases.js';
import { type IntegerField, integerField, parseBounds, singleInteger } from './integer.js';
import { expectRange, parseOptions } from './options.js';
import { freeSuffix, parseRows, type Violation } from './rows.js';
import { rangeOfNumbers } from './stated-ranges.js';

type Interval = readonly [left: Int, right: Int];

interface Intervals {
  readonly count: Expression;
  readonly left: IntegerField;
  readonly right: IntegerField;
  /** The least that `right - left` may be. */
  readonly minLength: 0 | 1;
  /** The least distance from one interval to the next. Undefined if they may overlap. */
  readonly minGap: 0 | 1 | undefined;
  readonly isSorted: boolean;
}

/** Which two of `2 * count` sorted points are the ends of the interval at `index`. */
type Pattern = (index: number, count: number) => readonly [number, number];

const apart: Pattern = (index) => [2 * index, 2 * index + 1];

const DISJOINT_PATTERNS = new Map<string, Pattern>([
  ['shortest-intervals', (index) => [2 * index, 2 * index]],
  ['adjacent-intervals', (index, count) => [2 * index, Math.min(2 * index + 2, 2 * count - 1)]],
]);

const OVERLAPPING_PATTERNS = new Map<string, Pattern>([
  ...DISJOINT_PATTERNS,
  ['disjoint-intervals', apart],
  ['nested-intervals', (index, count) => [index, 2 * count - 1 - index]],
  ['staggered-intervals', (index, count) => [index, count + index]],
]);

const byEnds = (a: Interval, b: Interval): number => compare(a[0], b[0]) || compare(a[1], b[1]);

const findViolation = (rules: Intervals, values: Values): Violation | undefined => {
  const rights = getArray(values, rules.right) as Int[];
  const intervals = getArray(values, rules.left).map((left, row): Interval => [left as Int, itemAt(rights, row)]);
  const show = (row: number): string => itemAt(intervals, row).join(' ');
  for (const [row, [left, right]] of intervals.entries()) {
    if (subtract(right, left) < rules.minLength) {
      return {
        row,
        reason: `the interval ${show(row)} must ${left > right ? 'not end before' : 'end after'} it starts`,
      };
    }
    if (rules.isSorted && row > 0 && left < itemAt(intervals, row - 1)[0]) {
      return { row, reason: `the interval ${show(row)} comes after ${show(row - 1)}, but they must be sorted` };
    }
  }
  if (rules.minGap === undefined) {
    return undefined;
  }
  const rows = [...intervals.keys()].sort((a, b) => byEnds(itemAt(intervals, a), itemAt(intervals, b)));
  for (let rank = 1; rank < rows.length; rank++) {
    const a = itemAt(rows, rank - 1);
    const b = itemAt(rows, rank);
    const gap = subtract(itemAt(intervals, b)[0], itemAt(intervals, a)[1]);
    if (gap < rules.minGap) {
      const [earlier, row] = a < b ? [a, b] : [b, a];
      return { row, reason: `the interval ${show(row)} ${gap < 0 ? 'overlaps' : 'touches'} ${show(earlier)}` };
    }
  }
  return undefined;
};

/** The greatest start of the first interval, if all the others are as short and as close behind it as they may be. */
const lastStart = ({ count, left, minLength, minGap }: Intervals, values: Values): Int =>
  minGap === undefined
    ? left.high.evaluate(values)
    : subtract(left.high.evaluate(values), multiply(subtract(count.evaluate(values), 1), minLength + minGap));

const drawIntervals = (sampler: Sampler, rules: Intervals, values: Values): Interval[] => {
  const { left, minLength, minGap, isSorted } = rules;
  const count = evaluateLength(rules.count, values);
  if (count === 0) {
    return [];
  }
  const pattern = sampler.pattern(minGap === undefined ? OVERLAPPING_PATTERNS : DISJOINT_PATTERNS);
  const sorted = pattern !== undefined || minGap !== undefined;
  const { min, max } = left.rangeIn(values);
  const last = minGap === undefined ? max : lastStart(rules, values);
  const points = sampler.integers(left, 2 * count, min, last, { distinct: false, sorted });
  const intervals = Array.from({ length: count }, (_, index): Interval => {
    const ends = (pattern ?? apart)(index, count).map((point) => itemAt(points, point));
    const shift = minGap === undefined ? 0 : index * (minLength + minGap);
    ends.sort(compare);
    return [add(itemAt(ends, 0), shift), add(itemAt(ends, 1), shift + minLength)];
  });
  if (isSorted) {
    return intervals.sort(byEnds);
  }
  return sorted ? sampler.random.shuffle(intervals) : intervals;
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('intervals');
  if (word === undefined) {
    return undefined;
  }
  const count = parseLength(state);
  expectRange(state, 'the range of the ends, as in intervals(n, 1..1e9)');
  const { low, high, range } = parseBounds(state);
  const words = parseOptions(tokens, 'intervals', ['disjoint', 'touching', 'strict', 'sorted']);
  const source = tokens.since(word);
  const minLength = words.has('strict') ? 1 : 0;
  if (subtract(range.max, range.min) < minLength) {
    tokens.fail('a strict interval needs a range of at least two numbers.', word);
  }
  const disjointGap = words.has('disjoint') ? 1 : undefined;
  const minGap = words.has('touching') ? 0 : disjointGap;
  const suffix = freeSuffix(state, 'left', 'right');
  const left = withPatterns(
    integerField(`left${suffix}`, source, { low, high: shiftedBound(high, -minLength), range }),
    minGap === undefined ? OVERLAPPING_PATTERNS : DISJOINT_PATTERNS,
  );
  const right = integerField(`right${suffix}`, source, { low: shiftedBound(low, minLength), high, range });
  const rules: Intervals = { count, left, right, minLength, minGap, isSorted: words.has('sorted') };
  state.constraints.push({
    uses: fieldsUsedBy([count, low, high]),
    evaluate: (values) => count.evaluate(values) === 0 || lastStart(rules, values) >= low.evaluate(values),
  });
  return parseRows(state, {
    word,
    source,
    count,
    own: sequence([singleInteger(left), singleInteger(right)]),
    shrink: {},
    ranges: [
      { ...rangeOfNumbers(left), only: 'low' },
      { ...rangeOfNumbers(right), only: 'high' },
    ],
    findViolation: (values) => findViolation(rules, values),
    drawColumns(sampler, values) {
      const intervals = drawIntervals(sampler, rules, values);
      return [0, 1].map((end) => intervals.map((ends) => heldBy(left, itemAt(ends, end))));
    },
  });
};

export const intervalsKind: StatementKind = {
  parse,
  patternsFor: patternsIn(OVERLAPPING_PATTERNS),
};
