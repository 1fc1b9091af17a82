// Lists the bounds of a notation: the ends of its ranges, its words, and the limits in its conditions.
import { unlessInvalid } from '../../notation/errors.js';
import { add, compare, type Int } from '../../notation/exact.js';
import { type Field, getValue, isInteger, type SumLimit } from '../../notation/field.js';
import { rangeOfEach, rangeOfLengths, rangeOfNumbers } from '../../notation/kinds/stated-ranges.js';
import { flatten, isRepeat, type Layout, type StatedRange } from '../../notation/layout.js';
import type { Notation } from '../../notation/notation.js';
import { quote } from '../../notation/parts/words.js';
import { leavesOf } from '../../notation/reduce/columns.js';
import type { Values } from '../../notation/values.js';
import { conditionBounds } from './bound-conditions.js';
import type { Bound } from './bound-coverage.js';

/** The ranges that the setter chose. That leaves out permutations and the ends of edges. */
const rangesOf = (layout: Layout): readonly StatedRange[] => {
  if (layout.ranges !== undefined || isRepeat(layout)) {
    return layout.ranges ?? [];
  }
  const { field } = layout;
  switch (layout.kind) {
    case 'integer':
      return [rangeOfNumbers(field)];
    case 'string':
      return [rangeOfLengths(field)];
    case 'encoded':
      return [rangeOfEach(field, field.name, layout.encode)];
    default:
      return [];
  }
};

const rangeBound = (place: Layout, range: StatedRange, side: 'low' | 'high'): Bound => ({
  text: `${range.name} = ${range[side].source}`,
  source: range.source,
  place,
  coverageIn(scope) {
    const ends = unlessInvalid(() => ({ low: range.low.evaluate(scope), high: range.high.evaluate(scope) }));
    if (ends === undefined) {
      return { status: 'missed' };
    }
    const hasChoice = ends.low < ends.high;
    const inward = side === 'low' ? 1 : -1;
    const isAtBound = range.measure(scope).some((value) => compare(value, ends[side]) !== inward);
    const status = hasChoice ? 'reached' : 'forced';
    return { status: isAtBound ? status : 'missed', boundValue: hasChoice ? ends[side] : undefined };
  },
});

const wordBound = (place: Layout, field: Field, word: string, index: number): Bound => ({
  text: `${field.name} = ${quote(word)}`,
  source: field.source,
  place,
  coverageIn: (scope) => ({
    status: leavesOf(getValue(scope, field)).includes(word) ? 'reached' : 'missed',
    boundValue: index,
  }),
});

const layoutBounds = (layout: Layout): Bound[] => {
  if (!isRepeat(layout) && layout.field.words !== undefined) {
    return layout.field.words.map((word, index) => wordBound(layout, layout.field, word, index));
  }
  return rangesOf(layout)
    .filter(({ low, high }) => low.source !== high.source)
    .flatMap((range) =>
      (range.only ? [range.only] : (['low', 'high'] as const)).map((side) => rangeBound(layout, range, side)),
    );
};

const sumBound = ({ field, max }: SumLimit): Bound => {
  const sumIn = (values: Values): Int =>
    leavesOf(getValue(values, field)).reduce<Int>(
      (sum, item) => add(sum, typeof item === 'string' ? [...item].length : (item as Int)),
      0,
    );
  return {
    text: `sum(${isInteger(field) ? field.name : `len(${field.name})`}) = ${max}`,
    source: field.source,
    place: undefined,
    coverageIn: (values) => ({ status: sumIn(values) >= max ? 'reached' : 'missed' }),
  };
};

export const boundsOf = (notation: Notation): Bound[] => {
  const layouts = flatten(notation.body.layout);
  const edgeEnds = layouts.flatMap((layout) => (layout.kind === 'edges' ? layout.body.slice(0, 2) : []));
  return [
    ...layouts.filter((layout) => !edgeEnds.includes(layout)).flatMap(layoutBounds),
    ...notation.conditions.flatMap(({ sumLimits }) => sumLimits).map(sumBound),
    ...conditionBounds(notation),
  ];
};
