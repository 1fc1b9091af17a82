// Finds conditions like `all(i: a[i] > a[i+1])`, so that the numbers are drawn in order and need no repair.
import { unlessInvalid } from '../errors.js';
import { add, subtract } from '../exact.js';
import { type Condition, type Constraint, type Expression, type Field, fieldsUsedBy, type Position } from '../field.js';
import { conjunctsOf, slopeOf } from '../formula/tree.js';
import type { Notation } from '../notation.js';
import type { Slots } from '../solve/slots.js';

export interface StatedOrder {
  readonly field: Field;
  readonly isFalling: boolean;
  readonly isStrict: boolean;
  /** For a strict order, that the bounds hold enough numbers. */
  readonly room: Constraint | undefined;
}

/** The parts of `a[i + offset]`, for a row of numbers. */
const elementOf = (
  { form }: Expression,
  position: Position,
): { field: Field; length: Expression; offset: number } | undefined => {
  if (form?.kind !== 'value') {
    return undefined;
  }
  const { field, indexes, lengths } = form.reference;
  const [index] = indexes;
  const [length] = lengths;
  if (index?.uses.length !== 1 || slopeOf(index, position) !== 1 || length === undefined || lengths.length > 1) {
    return undefined;
  }
  position.current = 0;
  return { field, length, offset: Number(unlessInvalid(() => index.evaluate({}))) };
};

const ordersIn = ({ form }: Condition): StatedOrder[] => {
  const [span, ...inner] = form.kind === 'all' ? form.loop : [];
  if (form.kind !== 'all' || span === undefined || span.ends !== undefined || inner.length > 0) {
    return [];
  }
  return conjunctsOf(form.body).flatMap(({ form: test }) => {
    if (test.kind !== 'comparison' || !/[<>]/.test(test.sign)) {
      return [];
    }
    const [left, right] = [test.left, test.right].map((side) => elementOf(side, span.position));
    if (left === undefined || left.field !== right?.field || Math.abs(left.offset - right.offset) !== 1) {
      return [];
    }
    const { field, length } = left;
    const { low, high } = field;
    const isStrict = !test.sign.endsWith('=');
    const room: Constraint = {
      uses: fieldsUsedBy([length, low, high]),
      evaluate: (values) => length.evaluate(values) <= add(subtract(high.evaluate(values), low.evaluate(values)), 1),
    };
    const isFalling = test.sign.startsWith('>') === left.offset < right.offset;
    return [{ field, isFalling, isStrict, room: isStrict ? room : undefined }];
  });
};

export const findStatedOrders = ({ conditions, roundConditions }: Notation, slots: Slots): Map<Field, StatedOrder> => {
  // In a repeat, the numbers of all rounds are drawn in the first, so each round must have one, within the same bounds.
  const canBeDrawn = ({ field }: StatedOrder): boolean => {
    const { layout, repeats } = slots.get(field.name)?.find((slot) => slot.layout.field === field) ?? {};
    const own = repeats?.at(-1);
    const variesByRound = (used: Field): boolean => used === own?.position || (own?.fields.includes(used) ?? false);
    return (
      layout?.kind === 'integer' &&
      (layout.length !== undefined ||
        (layout.onlyIn === undefined && !fieldsUsedBy([field.low, field.high]).some(variesByRound)))
    );
  };
  const orders = [...conditions, ...roundConditions].flatMap(conjunctsOf).flatMap(ordersIn).filter(canBeDrawn);
  return new Map(orders.map((order) => [order.field, order]));
};
