// Walks the forms of expressions and conditions.
import { add, type Int, multiply, subtract } from '../exact.js';
import type { Condition, Expression, Field, Loop, Position, Reference } from '../field.js';

export type Term = Expression | Condition;

/** The references that a term itself reads, without those of its parts. */
const ownReferences = ({ form }: Term): Reference[] => {
  if (form?.kind === 'texts') {
    return [form.left, form.right].flatMap(({ reference }) => reference ?? []);
  }
  return form !== undefined && 'reference' in form ? [form.reference] : [];
};

export const loopOf = ({ form }: Term): Loop => (form !== undefined && 'loop' in form ? form.loop : []);

export const tableUsesOf = (term: Term): readonly Field[] | undefined => ('range' in term ? term.tableUses : undefined);

export const partsOf = (term: Term): readonly Term[] => {
  const { form } = term;
  if (form === undefined) {
    return [];
  }
  switch (form.kind) {
    case 'position':
      return [];
    case 'value':
    case 'length':
    case 'distinct':
    case 'texts':
      return ownReferences(term).flatMap(({ indexes }) => indexes);
    case 'operation':
    case 'comparison':
      return [form.left, form.right];
    case 'absolute':
    case 'not':
      return [form.inner];
    case 'and':
    case 'or':
      return form.operands;
    default:
      return [...form.loop.flatMap(({ ends }) => ends ?? []), form.body];
  }
};

/** `term` and all its parts, parents first. With `enters`, only the parts of the terms that it accepts. */
export const termsIn = (term: Term, enters: (term: Term) => boolean = (): boolean => true): Term[] => {
  const found: Term[] = [];
  const waiting = [term];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    found.push(next);
    waiting.push(...(enters(next) ? partsOf(next).toReversed() : []));
  }
  return found;
};

export const referencesIn = (term: Term): Reference[] => termsIn(term).flatMap(ownReferences);

/** The references outside any aggregate of `term`. */
export const directReferencesIn = (term: Term): Reference[] =>
  termsIn(term, (part) => loopOf(part).length === 0).flatMap(ownReferences);

/** Solving takes longer than evaluating, and recurses deeper, so a term with more parts is only ever evaluated. */
const MAX_SOLVED_PARTS = 300;

export const isSolvable = (term: Term): boolean => termsIn(term).length <= MAX_SOLVED_PARTS;

export const hasLoop = (term: Term): boolean => termsIn(term).some((part) => loopOf(part).length > 0);

/**
 * The lengths that a loop runs over, if it visits every element of the arrays that `body` indexes, and all at the same
 * position: as `sum(n * m)` and `all(i: b[i] <= a[i])` do, and `all(i: a[i] < a[i+1])` does not.
 */
export const rowLengthsOf = (loop: Loop, body: Term): readonly Expression[] | undefined => {
  const positions = loop.map(({ position }) => position);
  const indexed = referencesIn(body).filter(({ uses }) => positions.some((position) => uses.includes(position)));
  const lengths = indexed.find(({ indexes }) => indexes.length === loop.length)?.lengths;
  const isRow = ({ indexes, lengths: own }: Reference): boolean =>
    indexes.length === own.length &&
    indexes.every(
      ({ form }, level) =>
        form?.kind === 'position' &&
        form.position === positions[level] &&
        own[level]?.source === lengths?.[level]?.source,
    );
  return loop.every(({ ends }) => ends === undefined) && indexed.every(isRow) ? lengths : undefined;
};

/** The conditions that `and` joins, or else the condition itself. */
export const conjunctsOf = (condition: Condition): Condition[] =>
  condition.form.kind === 'and' ? condition.form.operands.flatMap(conjunctsOf) : [condition];

/** How much an expression grows with each step of a position. Undefined if that is not a constant. */
export const slopeOf = ({ uses, form }: Expression, position: Position): Int | undefined => {
  if (!uses.includes(position)) {
    return 0;
  }
  if (form?.kind !== 'operation') {
    return form?.kind === 'position' ? 1 : undefined;
  }
  const { operator, left, right } = form;
  const a = slopeOf(left, position);
  const b = slopeOf(right, position);
  if (a === undefined || b === undefined) {
    return undefined;
  }
  if (operator === '+' || operator === '-') {
    return operator === '+' ? add(a, b) : subtract(a, b);
  }
  const factor = [left, right].find((operand) => operand.uses.length === 0);
  return operator === '*' && factor !== undefined ? multiply(add(a, b), factor.range.min) : undefined;
};

export const hasRemainder = (term: Term): boolean =>
  termsIn(term).some(({ form }) => form?.kind === 'operation' && form.operator === '%');

/** At most how many steps evaluating a term takes, if no loop has more than `size`. */
export const stepsAt = (term: Term, size: number): number =>
  (tableUsesOf(term) ? [] : loopOf(term)).reduce((steps, span) => steps * Math.min(size, Number(span.size.max)), 1) *
  Math.max(1, ...partsOf(term).map((part) => stepsAt(part, size)));
