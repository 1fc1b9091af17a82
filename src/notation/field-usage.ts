// Sorts a notation's fields by how the rest of it uses them, which decides how each is generated and shrunk.
import { greatest, type Int, least, multiply, type Range } from './exact.js';
import {
  type Condition,
  type Constraint,
  type Expression,
  type Field,
  fieldsUsedBy,
  isCondition,
  isInteger,
  type SumLimit,
} from './field.js';
import { conditionInRound } from './formula/in-round.js';
import { MIRRORED } from './formula/operators.js';
import { conjunctsOf, hasLoop, isSolvable } from './formula/tree.js';
import { type CountColumn, findCountColumns } from './generate/count-columns.js';
import { pairRooms } from './generate/pair-room.js';
import { findStatedOrders, type StatedOrder } from './generate/stated-orders.js';
import { flatten, isRepeat } from './layout.js';
import type { Notation } from './notation.js';
import { operandRange, sideRange } from './solve/inverse.js';
import { findChangeableSlots } from './solve/meet-conditions.js';
import { findRanges, type Ranges } from './solve/ranges.js';
import { lengthToDiffer, type Slot, type Slots } from './solve/slots.js';
import { arrayLengthsOf } from './syntax/parse-state.js';

export interface FieldUsage {
  /** Fields that occur once in the input: in no array and no repeat. */
  readonly scalars: ReadonlySet<Field>;
  /** Fields that occur once in the input, or once in each test case. */
  readonly caseScalars: ReadonlySet<Field>;
  /** Fields that a length depends on. */
  readonly counts: ReadonlySet<Field>;
  /** The counts of test cases. */
  readonly caseCounts: ReadonlySet<Field>;
  /** Fields that another field's bound, or a condition inside a block, depends on. */
  readonly usedInBounds: ReadonlySet<Field>;
  /** Integer scalars that no length or bound depends on, such as a target sum. They can change while the rest stays. */
  readonly parameters: ReadonlySet<Field>;
  /** Fields that must be large for a count to be large, as `n` in `n:1..9 m:1..n; a[m]:0..1`. */
  readonly upperBoundsOfCounts: ReadonlySet<Field>;
  /** Fields that must be small for a count to be small. */
  readonly lowerBoundsOfCounts: ReadonlySet<Field>;
  /** The most that a count may add up to over the input. */
  readonly sumLimits: ReadonlyMap<Field, Int>;
  /** The same within one round of the repeat around it, such as a test case. */
  readonly roundSumLimits: ReadonlyMap<Field, Int>;
  /** The counts that are drawn for all rounds at once, to meet a condition on them together. */
  readonly countColumns: ReadonlyMap<Field, CountColumn>;
  /** The integers that a condition puts in order. */
  readonly statedOrders: ReadonlyMap<Field, StatedOrder>;
  /** The constraints that each field takes part in. */
  readonly constraints: ReadonlyMap<Field, readonly Constraint[]>;
  /** The conditions on single numbers that those are drawn to meet. */
  readonly guides: readonly Condition[];
  /** What the bounds and conditions together leave of each field's range. */
  readonly ranges: Ranges;
  /** What a repair may change. */
  readonly changeable: Slots;
  isDrawnAfter(field: Field, other: Field): boolean;
}

/** The fields that the lower or the upper bounds of `fields` depend on, directly or not. */
export const boundDependencies = (fields: Iterable<Field>, bound: 'low' | 'high'): Set<Field> => {
  const found = new Set([...fields].flatMap((field) => field[bound].uses));
  // A loop over a set also visits what is added during the loop.
  for (const field of found) {
    for (const used of field[bound].uses) {
      found.add(used);
    }
  }
  return found;
};

/** The limits on the sums in an expression whose value is in `range`, as on `sum(d)` in `sum(d) / 2 == m`. */
const sumLimitsIn = ({ sumOf, form, range: widest }: Expression, range: Range): SumLimit[] => {
  if (sumOf !== undefined) {
    return range.max < widest.max ? [{ field: sumOf, max: range.max }] : [];
  }
  if (form?.kind !== 'operation') {
    return [];
  }
  const { operator, left, right } = form;
  return [left, right].flatMap((operand) => {
    const isLeft = operand === left;
    const other = (isLeft ? right : left).range;
    const own = operandRange(range, { operator, isLeft, own: operand.range, other });
    return own === undefined ? [] : sumLimitsIn(operand, own);
  });
};

const sumLimitsOfCondition = ({ form, sumLimits }: Condition): readonly SumLimit[] =>
  form.kind === 'comparison'
    ? [
        ...sumLimits,
        ...sumLimitsIn(form.left, sideRange(form.left.range, form.sign, form.right.range)),
        ...sumLimitsIn(form.right, sideRange(form.right.range, MIRRORED[form.sign], form.left.range)),
      ]
    : [];

const tightestSumLimits = (conditions: readonly Condition[], counts: ReadonlySet<Field>): Map<Field, Int> => {
  const limits = new Map<Field, Int>();
  for (const { field, max } of conditions.flatMap(conjunctsOf).flatMap(sumLimitsOfCondition)) {
    // Several kinds of line may each declare the name.
    for (const count of [...counts].filter(({ name }) => name === field.name)) {
      limits.set(count, least(max, limits.get(count) ?? max));
    }
  }
  return limits;
};

/** A field must occur few enough times to stay within the limit on its sum when every value is at its minimum. */
const sumLimitConstraint = (
  slot: Slot | undefined,
  field: Field,
  lengths: readonly Expression[],
  max: Int,
): Constraint => ({
  uses: fieldsUsedBy(lengths),
  evaluate(values) {
    const count = Number(lengths.at(-1)?.evaluate(values) ?? 1);
    const each = greatest(field.range.min, slot === undefined ? 0 : lengthToDiffer(slot, count));
    return lengths.reduce((total, length) => multiply(total, length.evaluate(values)), each) <= max;
  },
});

/** A condition on the whole input guides the drawing if it is about counts, and they are drawn before its other fields. */
const guidesOf = ({ conditions, names, body }: Notation, counts: ReadonlySet<Field>): Condition[] => {
  const canGuide = ({ uses }: Condition): boolean => {
    const drawn = body.fields.filter((field) => uses.includes(field));
    const last = drawn.at(-1);
    const lastLengths = last === undefined ? [] : arrayLengthsOf(names, last);
    const isOpenAtLast = (field: Field): boolean =>
      arrayLengthsOf(names, field).every((length, level) => length === lastLengths[level]);
    const countsFirst = drawn.findLastIndex((field) => counts.has(field)) + 1;
    return (
      drawn.length === uses.length &&
      countsFirst > 0 &&
      drawn.slice(0, countsFirst).every((field) => counts.has(field)) &&
      drawn.every(isOpenAtLast)
    );
  };
  // Data that a loop reads is better repaired afterwards, when it need not be the same in every round.
  const isAboutData = (condition: Condition): boolean =>
    hasLoop(condition) && condition.uses.some((field) => !counts.has(field));
  return conditions
    .flatMap(conjunctsOf)
    .filter((condition) => isSolvable(condition) && !isAboutData(condition))
    .flatMap((condition) => conditionInRound(condition) ?? [])
    .flatMap(conjunctsOf)
    .filter(canGuide);
};

const groupByField = (constraints: readonly Constraint[]): Map<Field, Constraint[]> =>
  new Map(fieldsUsedBy(constraints).map((field) => [field, constraints.filter(({ uses }) => uses.includes(field))]));

export const analyzeFields = (notation: Notation): FieldUsage => {
  const { body, names, caseCounts, roundConditions } = notation;
  const { fields } = body;
  const scalars = fields.filter((field) => arrayLengthsOf(names, field).length === 0);
  const caseScalars = fields.filter((field) => arrayLengthsOf(names, field).every((one) => caseCounts.includes(one)));
  const counts = new Set(fieldsUsedBy(body.lengths));
  const bounds = [
    ...fields.flatMap(({ low, high }) => [low, high]),
    ...notation.graphs.flatMap(({ root, maxEdgeCount }) => [root ?? [], maxEdgeCount ?? []].flat()),
  ];
  const usedInBounds = new Set(fieldsUsedBy([...bounds, ...roundConditions]));
  const sumLimits = tightestSumLimits(notation.conditions, counts);
  const ranges = findRanges(notation);
  const sumConstraints = [...sumLimits].map(([field, max]) =>
    sumLimitConstraint(ranges.slots.get(field.name)?.[0], field, arrayLengthsOf(names, field), max),
  );
  const statedOrders = findStatedOrders(notation, ranges.slots);
  const rooms = [...statedOrders.values()].flatMap(({ room }) => room ?? []);
  const constraints = [
    ...sumConstraints,
    ...rooms,
    ...notation.constraints,
    ...pairRooms(notation),
    ...guidesOf(notation, counts),
  ];
  const order = new Map(fields.map((field, index) => [field, index]));
  // A prime, or the root of a tree, has a rule beyond its bounds.
  const structured = new Set(
    flatten(body.layout).flatMap((layout) => (layout.shrink === undefined || isRepeat(layout) ? [] : [layout.field])),
  );
  return {
    scalars: new Set(scalars),
    caseScalars: new Set(caseScalars),
    counts,
    caseCounts: new Set(fieldsUsedBy(caseCounts)),
    usedInBounds,
    parameters: new Set(
      scalars.filter(
        (field) => isInteger(field) && !counts.has(field) && !usedInBounds.has(field) && !structured.has(field),
      ),
    ),
    upperBoundsOfCounts: boundDependencies(counts, 'high'),
    lowerBoundsOfCounts: boundDependencies(counts, 'low'),
    sumLimits,
    roundSumLimits: tightestSumLimits(roundConditions, counts),
    countColumns: findCountColumns(notation, counts),
    statedOrders,
    constraints: groupByField(constraints),
    guides: constraints.filter(isCondition),
    ranges,
    changeable: findChangeableSlots(notation),
    isDrawnAfter: (field, other) => (order.get(field) ?? -1) > (order.get(other) ?? -1),
  };
};
