// The `on-edge` families put a parameter where the answer changes, or one short of that. Most wrong comparisons and
// nearly right heuristics fail only there.
import type { Int } from '../exact.js';
import { type Field, getInteger, withInteger } from '../field.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { bisect } from './bisect.js';
import { between, magnitudes } from './distributions.js';

const MAX_TRIES = 4;

/** `answerOf` gives undefined for an invalid input. If no other answer is found, `values` are returned as they are. */
export const moveToAnswerChange = (
  random: Random,
  parameter: Field,
  values: Values,
  answerOf: (values: Values) => string | undefined,
): Values => {
  const answerAt = (value: Int): string | undefined => answerOf(withInteger(values, parameter, value));
  const min = parameter.low.evaluate(values);
  const max = parameter.high.evaluate(values);
  const answer = answerOf(values);
  const keepsAnswer = (value: Int): boolean => answerAt(value) === answer;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const other = random.chance(0.5) ? between(random, min, max) : magnitudes(random)(min, max, 0, 1);
    if (!keepsAnswer(other)) {
      const { passing, failing } = bisect({ passing: getInteger(values, parameter), failing: other }, keepsAnswer);
      const crosses = random.chance(0.5) && answerAt(failing) !== undefined;
      return withInteger(values, parameter, crosses ? failing : passing);
    }
  }
  return values;
};
