// Compiles a name with its indexes, and the number, length or text that it stands for.
import { itemAt } from '../../support/required.js';
import { shorten } from '../../support/text.js';
import { InputError, NO_ELEMENT } from '../errors.js';
import { greatest, type Int, type Range } from '../exact.js';
import {
  type Expression,
  fieldsUsedBy,
  getValue,
  isPosition,
  isText,
  type Position,
  type Reference,
  type Text,
} from '../field.js';
import type { Value, Values } from '../values.js';
import { constant } from './arithmetic.js';
import { numberOf } from './units.js';

/** Longer than any array or string can be. */
const MAX_LENGTH = 2 ** 31;

type Named = Pick<Reference, 'field' | 'lengths'>;

type Items = readonly Value[] | string;

/** Gives the elements of an array, or the characters of a string, some of which may take two UTF-16 units. */
const createSplitter = ({ field }: Named): ((value: Value) => Items) => {
  let text = '';
  let characters: Items = '';
  return (value) => {
    if (typeof value !== 'string' || field.type === 'string') {
      return value as Items;
    }
    if (value !== text) {
      characters = /[\ud800-\udfff]/.test(value) ? [...value] : value;
    }
    text = value;
    return characters;
  };
};

export const createReference = (named: Named, indexes: readonly Expression[], source: string): Reference => {
  const { field, lengths } = named;
  const uses = [...new Set([field, ...fieldsUsedBy(indexes)])];
  const split = createSplitter(named);
  const isSingle = indexes.length >= lengths.length;
  const hasPosition = uses.some(isPosition);
  const evaluate = (values: Values): Value => {
    let value: Value | undefined = getValue(values, field);
    for (const index of indexes) {
      value = value === undefined ? undefined : split(value)[Number(index.evaluate(values)) - 1];
    }
    // In a round of another kind of line, a field holds an empty array.
    if (value === undefined || (isSingle && typeof value === 'object' && value.length === 0)) {
      throw hasPosition ? NO_ELEMENT : new InputError(`there is no ${label(reference, values)}`);
    }
    return value;
  };
  const reference = { source, field, lengths, indexes, uses, evaluate };
  return reference;
};

/** The name with the values of its indexes, as in `a[3]`. */
export const label = ({ field, indexes }: Reference, values: Values): string =>
  shorten(field.name, 30) + indexes.map((index) => `[${shorten(`${index.evaluate(values)}`, 30)}]`).join('');

/** The array or string that the index at `level` picks from. */
export const containerAt = (reference: Reference, level: number): Reference =>
  createReference(reference, reference.indexes.slice(0, level), reference.source);

export const isArray = ({ indexes, lengths }: Reference): boolean => indexes.length < lengths.length;

export const isCharacter = ({ indexes, lengths }: Reference): boolean => indexes.length > lengths.length;

/** Contains the length of an array or a string. */
export const sizeOf = (reference: Reference): Range => {
  const { field, indexes, lengths } = reference;
  if (isArray(reference)) {
    const { range } = itemAt(lengths, indexes.length);
    return { min: greatest(0, range.min), max: range.max };
  }
  return field.type === 'string' ? field.range : { min: 0, max: MAX_LENGTH };
};

export const numberAt = (reference: Reference): Expression => ({
  source: reference.source,
  uses: reference.uses,
  range: reference.field.range,
  places: reference.field.places,
  form: { kind: 'value', reference },
  evaluate: (values: Values): Int => numberOf(reference.field, reference.evaluate(values)),
});

export const lengthOf = (reference: Reference, source: string): Expression => {
  const split = createSplitter(reference);
  return {
    source,
    uses: reference.uses,
    range: sizeOf(reference),
    form: { kind: 'length', reference },
    evaluate(values) {
      const value = reference.evaluate(values);
      // Where sizes are planned, a string's name holds only its length.
      return typeof value === 'number' ? value : split(value).length;
    },
  };
};

/** While an input is repaired, a string may be held as an array of its characters. */
export const asString = (value: Value): string => (Array.isArray(value) ? value.join('') : (value as string));

/** The number or the text, such that equal values are identical. */
export const itemOf = (reference: Reference, values: Values): Int | string => {
  const value = reference.evaluate(values);
  return isText(reference.field) ? asString(value) : numberOf(reference.field, value);
};

export const textAt = (reference: Reference): Text => ({
  source: reference.source,
  uses: reference.uses,
  reference,
  evaluate: (values: Values): string => asString(reference.evaluate(values)),
});

const ANY_POSITION: Range = { min: -MAX_LENGTH, max: MAX_LENGTH };

export const createPosition = (name: string, range = ANY_POSITION): Position => ({
  name,
  source: name,
  type: 'integer',
  range,
  low: constant(range.min),
  high: constant(range.max),
  current: 0,
  runs: 0,
});

export const positionValue = (position: Position): Expression => ({
  source: position.name,
  uses: [position],
  range: position.range,
  form: { kind: 'position', position },
  evaluate: (): Int => position.current,
});
