// On many problems, most random inputs have one dull answer, such as "impossible" or 0, which wrong programs give too.
// So most of the combined tests are drawn again, in proportion to how common their answer is.
import { Random } from '../notation/random.js';
import { unlessProblemFault } from '../support/errors.js';
import { once } from '../support/once.js';
import type { InputFamily } from './input-family.js';
import { type AnswerOf, orFailingInput, type ReferenceAnswers } from './reference-answers.js';

/** How many inputs show which answers are common. */
const SAMPLE_INPUTS = 20;

/** An answer that so many of them have is not yet common. */
const RARE_COUNT = 2;

const MAX_SAMPLE_SIZE = 100;

/** The index of a family's first test that may be drawn again. */
const FIRST_VARIED = 2;

/** By the name of the family. */
const MAX_DRAWS = new Map([
  ['combined', 10],
  ['combined-large', 3],
]);

/** Where the input is a few single numbers, a rare answer is all that can make a test hard. */
const maxDrawsOf = ({ name, sizes }: InputFamily): number =>
  (MAX_DRAWS.get(name) ?? 1) * (Math.max(...sizes) > 1 ? 1 : 2);

/** Undefined for an invalid input. The first line tells whether there is a solution, and mostly its value. */
const firstLineOf = async (answerOf: AnswerOf, input: Buffer | undefined): Promise<string | undefined> =>
  input && (await answerOf(input))?.split('\n', 1)[0]?.slice(0, 100);

/** For each common answer, the chance that an input with it is kept. */
const chancesToKeep = async (
  combined: InputFamily,
  answerOf: AnswerOf,
  signal: AbortSignal | undefined,
): Promise<Map<string, number>> => {
  const counts = new Map<string, number>();
  const sizes = combined.sizes.filter((size) => size <= MAX_SAMPLE_SIZE).slice(0, SAMPLE_INPUTS);
  for (const [index, size] of sizes.entries()) {
    const input = await combined.generate({ size, random: new Random(`answers/${index}`), tries: 1 }, signal);
    const answer = await firstLineOf(answerOf, input);
    if (answer !== undefined) {
      counts.set(answer, (counts.get(answer) ?? 0) + 1);
    }
  }
  // Of a few answers that are all common, such as "yes" and "no", the less common is always kept.
  const rare = counts.size > 1 ? Math.min(...counts.values()) : 1;
  return new Map(
    [...counts]
      .filter(([, count]) => count > Math.max(rare, RARE_COUNT))
      .map(([answer, count]) => [answer, rare / count]),
  );
};

export const withVariedAnswers = (
  derived: readonly InputFamily[],
  answers: ReferenceAnswers,
  runtimeSignal: AbortSignal | undefined,
): InputFamily[] => {
  const combined = derived.find(({ name }) => name === 'combined');
  const findChances = once(
    async () => combined && orFailingInput(chancesToKeep(combined, answers.until(runtimeSignal), runtimeSignal)),
  );
  const varied = (family: InputFamily): InputFamily => ({
    ...family,
    async generate(request, signal) {
      const { index = 0, random, prefersRareAnswer } = request;
      let input = await family.generate(request, signal);
      // Three tests of each five, and no input of a search.
      const chances = prefersRareAnswer || index % 5 >= FIRST_VARIED ? await findChances() : undefined;
      if (Buffer.isBuffer(chances)) {
        return index === FIRST_VARIED ? chances : input;
      }
      for (let draws = 1; chances?.size && draws < maxDrawsOf(family); draws++) {
        const answer = await unlessProblemFault(firstLineOf(answers.until(signal), input));
        const chance = answer === undefined ? undefined : chances.get(answer);
        if (chance === undefined || (!prefersRareAnswer && random.chance(chance))) {
          break;
        }
        const other = await family.generate({ ...request, index: undefined, isOptional: true }, signal);
        if (other === undefined) {
          break;
        }
        input = other;
      }
      return input;
    },
  });
  return derived.map((family) => (MAX_DRAWS.has(family.name) ? varied(family) : family));
};
