// The derived family that puts a parameter where the reference's answer changes, or one short of that. Most wrong
// comparisons and nearly right heuristics fail only there.
import { absolute, add, divide, exact, type Int, sameTypeAs, subtract } from '../notation/exact.js';
import { type Field, getValue, isInteger } from '../notation/field.js';
import { analyzeFields } from '../notation/field-usage.js';
import { between, magnitudes } from '../notation/generate/distributions.js';
import type { Notation } from '../notation/notation.js';
import type { Random } from '../notation/random.js';
import { readInput } from '../notation/read.js';
import type { Value } from '../notation/values.js';
import { writeInput } from '../notation/write.js';
import { itemAt } from '../support/required.js';
import type { InputFamily } from './input-family.js';
import { type AnswerOf, orFailingInput, type ReferenceAnswers } from './reference-answers.js';

const MAX_TRIES = 4;

interface Occurrence {
  value: Int;
  /** The field's whole value, with this occurrence replaced. */
  replace(value: Int): Value;
}

/** The value of a parameter in one of the test cases. Undefined if there is no case. */
const pickOccurrence = (random: Random, whole: Value): Occurrence | undefined => {
  if (!Array.isArray(whole)) {
    return { value: exact(whole as Int), replace: (value) => sameTypeAs(whole, value) };
  }
  const index = random.int(0, Math.max(0, whole.length - 1));
  const item = whole[index];
  const inner = item === undefined ? undefined : pickOccurrence(random, item);
  return inner && { value: inner.value, replace: (value) => whole.with(index, inner.replace(value)) };
};

/** If no other answer is found, `input` is returned as it is. */
const moveToAnswerBoundary = async (
  { notation, parameter, random }: { notation: Notation; parameter: Field; random: Random },
  input: Buffer,
  answerOf: AnswerOf,
): Promise<Buffer> => {
  const values = readInput(notation, input);
  const occurrence = pickOccurrence(random, getValue(values, parameter));
  const answer = await answerOf(input);
  if (occurrence === undefined || answer === undefined) {
    return input;
  }
  const inputWith = (value: Int): Buffer =>
    writeInput(notation, { ...values, [parameter.name]: occurrence.replace(value) });
  const { min, max } = parameter.range;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    let same = occurrence.value;
    let other = random.chance(0.5) ? between(random, min, max) : magnitudes(random)(min, max, 0, 1);
    let otherAnswer = await answerOf(inputWith(other));
    if (otherAnswer === answer) {
      continue;
    }
    while (absolute(subtract(other, same)) > 1) {
      const middle = add(same, divide(subtract(other, same), 2));
      const middleAnswer = await answerOf(inputWith(middle));
      if (middleAnswer === answer) {
        same = middle;
      } else {
        [other, otherAnswer] = [middle, middleAnswer];
      }
    }
    return inputWith(otherAnswer !== undefined && random.chance(0.5) ? other : same);
  }
  return input;
};

/** Each input takes dozens of runs of the reference, so they stay short. */
const SIZES = [5, 8, 64];

/** Each of so many parameters gets a test of each size. */
const MAX_PARAMETERS = 6;

/** The family, if the problem has a parameter. It starts from inputs of the `derived` ones. */
export const answerBoundaryFamily = (
  notation: Notation,
  answers: ReferenceAnswers,
  derived: readonly InputFamily[],
): InputFamily[] => {
  const { caseScalars, counts, usedInBounds } = analyzeFields(notation);
  const parameters = [...caseScalars].filter((one) => isInteger(one) && !counts.has(one) && !usedInBounds.has(one));
  const starts = ['random', 'combined', 'combined'].flatMap((wanted) => derived.filter(({ name }) => name === wanted));
  const full = Math.max(...starts.flatMap(({ sizes }) => sizes));
  const sizes = parameters.slice(0, MAX_PARAMETERS).flatMap(() => SIZES.map((size) => Math.min(size, full)));
  const family: InputFamily = {
    name: 'answer-boundary',
    sizes,
    path: undefined,
    isCostly: answers.startsPrograms,
    async generate({ size, index, random, turn }, signal) {
      const input = await random.pick(starts).generate(
        {
          size: Math.min(size, Math.max(...sizes)),
          random,
          tries: 1,
          turn,
          prefersRareAnswer: index !== undefined,
        },
        signal,
      );
      const parameter =
        index === undefined ? random.pick(parameters) : itemAt(parameters, Math.floor(index / SIZES.length));
      const move = { notation, parameter, random };
      return input && ((await orFailingInput(moveToAnswerBoundary(move, input, answers.until(signal)))) ?? input);
    },
  };
  return parameters.length > 0 ? [family] : [];
};
