// Compiles `sum`, `min`, `max` and `count` over positions.
import { InputError } from '../errors.js';
import { add, greatest, type Int, least, type Range } from '../exact.js';
import {
  type Condition,
  type Expression,
  type Field,
  type Formula,
  isPosition,
  type Loop,
  type Position,
  type Reference,
} from '../field.js';
import type { Value, Values } from '../values.js';
import { forEachPosition, usesOfLoop } from './loops.js';
import { productRange } from './operators.js';
import { itemOf } from './references.js';

const FOLDS = { sum: add, min: least, max: greatest };

/** Contains the number of steps of a loop. */
export const stepsOf = (loop: Loop): Range => loop.map(({ size }) => size).reduce(productRange);

/** The field, if `body` is each of its numbers, or the length of each of its strings. */
const wholeField = (loop: Loop, { form }: Expression): Field | undefined => {
  if (form?.kind !== 'value' && form?.kind !== 'length') {
    return undefined;
  }
  const { field, indexes, lengths } = form.reference;
  const isWhole =
    loop.length === lengths.length &&
    indexes.length === lengths.length &&
    loop.every(({ position, ends }, level) => {
      const index = indexes[level]?.form;
      return ends === undefined && index?.kind === 'position' && index.position === position;
    });
  return isWhole ? field : undefined;
};

export const aggregate = (kind: keyof typeof FOLDS, loop: Loop, body: Expression, source: string): Expression => {
  const isSum = kind === 'sum';
  const apply = FOLDS[kind];
  // A position is skipped where an element that another element picks does not exist.
  const steps = { ...stepsOf(loop), ...(wholeField(loop, body) === undefined && { min: 0 }) };
  return {
    source,
    uses: usesOfLoop(loop, body),
    range: isSum ? productRange(steps, body.range) : body.range,
    places: body.places,
    sumOf: isSum && body.places === undefined ? wholeField(loop, body) : undefined,
    form: { kind, loop, body },
    evaluate(values) {
      let result: Int | undefined = isSum ? 0 : undefined;
      forEachPosition(loop, values, () => {
        const item = body.evaluate(values);
        result = result === undefined ? item : apply(result, item);
      });
      if (result === undefined) {
        throw new InputError(`${source} has no value, because it is over no elements`);
      }
      return result;
    },
  };
};

export const countOf = (loop: Loop, body: Condition, source: string): Expression => ({
  source,
  uses: usesOfLoop(loop, body),
  range: { min: 0, max: stepsOf(loop).max },
  form: { kind: 'count', loop, body },
  evaluate(values) {
    let count = 0;
    forEachPosition(loop, values, () => {
      count += body.evaluate(values) ? 1 : 0;
    });
    return count;
  },
});

/** How often a character occurs in a string, or in the strings of an array. A loop over a grid takes far longer. */
export const countCharacter = (value: Value, character: string): number => {
  if (Array.isArray(value)) {
    return value.reduce<number>((count, item) => count + countCharacter(item, character), 0);
  }
  let count = 0;
  for (const other of value as string) {
    count += Number(other === character);
  }
  return count;
};

/** How many different values `element` has. */
export const distinctCountOf = (loop: Loop, element: Reference, source: string): Expression => ({
  source,
  uses: usesOfLoop(loop, element),
  range: { min: 0, max: stepsOf(loop).max },
  form: { kind: 'distinct', loop, reference: element },
  evaluate(values) {
    const seen = new Set<Int | string>();
    forEachPosition(loop, values, () => seen.add(itemOf(element, values)));
    return seen.size;
  },
});

/**
 * For an aggregate that is evaluated in each round or at each position: it is computed again only when a field that it
 * reads holds another number or array, or when the loop of `renewedBy` starts again.
 */
export const remembered = <Term extends Formula<unknown>>(term: Term, renewedBy?: Position): Term => {
  let lastKey: unknown[] = [];
  let last: { result: unknown } | InputError | undefined;
  const evaluate = (values: Values): unknown => {
    const key = [
      renewedBy?.runs,
      ...term.uses.map((field) => (isPosition(field) ? field.current : values[field.name])),
    ];
    if (last === undefined || key.some((item, index) => item !== lastKey[index])) {
      try {
        last = { result: term.evaluate(values) };
      } catch (error) {
        if (!(error instanceof InputError)) {
          throw error;
        }
        last = error;
      }
      lastKey = key;
    }
    if (last instanceof InputError) {
      throw last;
    }
    return last.result;
  };
  return { ...term, evaluate };
};
