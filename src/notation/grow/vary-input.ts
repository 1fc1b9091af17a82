// Makes a near copy of a valid input. It may meet a rule that no drawn input does, and only just have another answer.
import { unlessInvalid } from '../errors.js';
import { getValue } from '../field.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import { readInput } from '../read.js';
import type { Value, Values } from '../values.js';
import { writeInput } from '../write.js';

const MAX_TRIES = 20;

/** `value` with one item in place of another of the same list. */
const withCopiedItem = (value: Value, random: Random): Value => {
  if (!Array.isArray(value) || value.length === 0) {
    return value;
  }
  const index = random.int(0, value.length - 1);
  const item = value[index];
  return value.with(index, Array.isArray(item) ? withCopiedItem(item, random) : random.pick(value));
};

/** Undefined if no change fits the notation. */
export const varyInput = (notation: Notation, values: Values, random: Random): Buffer | undefined => {
  const original = writeInput(notation, values);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const field = random.pick(notation.body.fields);
    const varied = { ...values, [field.name]: withCopiedItem(getValue(values, field), random) };
    const input = unlessInvalid(() => writeInput(notation, varied));
    if (input !== undefined && !input.equals(original) && unlessInvalid(() => readInput(notation, input))) {
      return input;
    }
  }
  return undefined;
};
