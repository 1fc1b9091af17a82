import { absolute, add, divide, exact, type Int, subtract } from '../exact.js';
import type { Field } from '../field.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { between, magnitudes } from './shapes.js';

const TRIES = 4;

/**
 * Moves a lone number to where the answer changes, or one short of it: most wrong comparisons and near-right heuristics
 * show only there. `answerOf` gives undefined for an invalid input. Without such a place, `values` stay as they are.
 */
export const moveToEdge = (
  random: Random,
  { name, low, high }: Field,
  values: Values,
  answerOf: (values: Values) => string | undefined,
): Values => {
  const at = (value: Int): Values => ({ ...values, [name]: typeof values[name] === 'bigint' ? BigInt(value) : value });
  const [min, max] = [low.evaluate(values), high.evaluate(values)];
  const answer = answerOf(values);
  let near = exact(values[name] as Int);
  for (let tries = 0; tries < TRIES; tries++) {
    let far = random.chance(0.5) ? between(random, min, max) : magnitudes(random)(min, max, 0, 1);
    if (answerOf(at(far)) === answer) {
      continue;
    }
    while (absolute(subtract(far, near)) > 1) {
      const middle = add(near, divide(subtract(far, near), 2));
      [near, far] = answerOf(at(middle)) === answer ? [middle, far] : [near, middle];
    }
    return random.chance(0.5) && answerOf(at(far)) !== undefined ? at(far) : at(near);
  }
  return values;
};
