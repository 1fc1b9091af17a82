// What reals, dates and times share: each value has a code, and the field's bounds are codes too.
import { add, clamp, greatest, type Int, least, type Range } from '../exact.js';
import type { Field } from '../field.js';
import { between } from '../generate/distributions.js';
import type { EncodedLayout } from '../layout.js';
import type { Choices } from '../parts/ordered-values.js';
import type { Value, Values } from '../values.js';

export const codesIn = ({ low, high, range }: Field, values: Values): Range => ({
  min: greatest(low.evaluate(values), range.min),
  max: least(high.evaluate(values), range.max),
});

export const encodedChoices = ({ field, encode, decode }: EncodedLayout): Choices => ({
  keyOf: encode,
  drawOther(random, values) {
    const { min, max } = codesIn(field, values);
    return decode(between(random, min, max));
  },
  *list(values) {
    const { min, max } = codesIn(field, values);
    for (let code: Int = min; code <= max; code = add(code, 1)) {
      yield decode(code);
    }
  },
});

/** The nearest value within the bounds. */
export const clampEncoded = ({ field, encode, decode }: EncodedLayout, value: Value, values: Values): Value => {
  const { min, max } = codesIn(field, values);
  return decode(clamp(encode(value), min, max));
};
