// The usual ranges of a field, whose ends `verify` looks for in the tests.
import type { Int } from '../exact.js';
import { type Field, getValue } from '../field.js';
import type { StatedRange } from '../layout.js';

/** The field's own bounds, on the `measure` of each of its values. */
export const rangeOfEach = <Item>(field: Field, name: string, measure: (item: Item) => Int): StatedRange => ({
  name,
  source: field.source,
  low: field.low,
  high: field.high,
  measure: (scope) => ([getValue(scope, field)].flat() as Item[]).map(measure),
});

export const rangeOfNumbers = (field: Field): StatedRange => rangeOfEach(field, field.name, (item: Int) => item);

export const rangeOfLengths = (field: Field): StatedRange =>
  rangeOfEach(field, `len(${field.name})`, (text: string) => (field.type === 'string' ? text : [...text]).length);
