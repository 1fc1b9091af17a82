// The three ways to come by a test's input: from a file, from a generator program, or from a family.

import { readTestFile } from '../formats/stored-tests.js';
import type { PlannedTest } from '../model/test-plan.js';
import { InputError } from '../notation/errors.js';
import { isDerived, listFamilies, randomForTest } from '../programs/families.js';
import { describeCommand } from '../programs/generator.js';
import { invalidFromFamily } from '../programs/host/errors.js';
import type { InputFamily } from '../programs/input-family.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { type Retries, takingTurns, type WithTurn } from '../programs/retries.js';
import type { Validate } from '../programs/validator.js';
import { AssizeError } from '../support/errors.js';
import { itemAt } from '../support/required.js';
import { type GeneratedTest, openGenerators } from './run-generators.js';
import { cleanInput } from './stored.js';

export interface ValidInput {
  input: Buffer;
  /** If the generator gave one. */
  answer?: Buffer | undefined;
  /** The groups whose `where` the input meets. */
  groups: string[];
}

/** A test that is still to be made. */
export interface TestRecipe
  extends Pick<PlannedTest, 'name' | 'sample' | 'answerPath' | 'files' | 'reference' | 'sha256'> {
  /** A generated test may be dropped, if it repeats another or is in no group. A stored one may not. */
  isGenerated: boolean;
  isDerived?: boolean;
  /** The generator may give the answer, so the problem need not have a reference. */
  mayComeAnswered?: boolean;
  /** Undefined if a derived family has no valid input of this size. */
  makeInput(signal: AbortSignal): Promise<ValidInput | undefined>;
}

export interface RecipeContext {
  programs: ProblemPrograms;
  validate: Validate;
  seed: string;
  /** A folder for the inputs that generators make ahead of their turn. */
  scratch: string;
}

const OWN_FAMILY_TRIES = 200;

/** A derived family makes many draws of its own before it gives nothing. */
const DERIVED_FAMILY_TRIES = 3;

/** Longer inputs seldom come twice. */
const TINY_BYTES = 64;

/** Draws that `combined` may make in place of an input that the test set already has. */
const MAX_OTHER_DRAWS = 3;

/** `input`, or another one if it is a repeat. Undefined if no new one is found. */
const unlessRepeated = async (
  input: Buffer,
  turn: Promise<Retries>,
  drawOther: (() => Promise<Buffer | undefined>) | undefined,
): Promise<Buffer | undefined> => {
  let drawn: Buffer | undefined = input;
  for (let draws = 0; drawn !== undefined && drawn.length <= TINY_BYTES; draws++) {
    const { tinyInputs } = await turn;
    const text = drawn.toString('latin1');
    if (!tinyInputs.has(text)) {
      tinyInputs.add(text);
      break;
    }
    drawn = draws < MAX_OTHER_DRAWS ? await drawOther?.() : undefined;
  }
  return drawn;
};

/** Test number `index` of a family. The tests of one test set share `withTurn`. */
export const generateFromFamily = async (
  family: InputFamily,
  index: number,
  { seed, validate }: Pick<RecipeContext, 'seed' | 'validate'>,
  signal: AbortSignal | undefined,
  withTurn: WithTurn = takingTurns(),
): Promise<ValidInput | undefined> => {
  const size = itemAt(family.sizes, index);
  const request = { size, random: randomForTest(seed, family, index), tries: 1 };
  const draw = async (maxTries: number, turn?: Promise<Retries>): Promise<Buffer | undefined> => {
    let input: Buffer | undefined;
    for (let tries = 0; tries < maxTries && input === undefined; tries++) {
      input = await family.generate({ ...request, index, turn }, signal);
    }
    return input;
  };
  const drawDerived = async (turn: Promise<Retries>): Promise<Buffer | undefined> => {
    const drawOther = (): Promise<Buffer | undefined> =>
      family.generate({ ...request, turn, isOptional: true }, signal);
    const input = await draw(DERIVED_FAMILY_TRIES, turn);
    return input && unlessRepeated(input, turn, family.name === 'combined' ? drawOther : undefined);
  };
  const input = await (isDerived(family) ? withTurn(drawDerived) : draw(OWN_FAMILY_TRIES));
  if (input === undefined && !isDerived(family)) {
    throw new AssizeError(
      'problem',
      `${family.path}: the family "${family.name}" made nothing at size ${size} in ${OWN_FAMILY_TRIES} tries. Fix it, or take that size out.`,
    );
  }
  try {
    return input && { input, groups: await validate(input) };
  } catch (error) {
    if (error instanceof InputError && isDerived(family)) {
      return undefined;
    }
    throw error instanceof InputError ? invalidFromFamily(family, size, error) : error;
  }
};

const familyRecipes = async (context: RecipeContext): Promise<TestRecipe[]> => {
  const { programs } = context;
  const { testPlan, generator } = programs.problem;
  const families = testPlan.derived || generator?.kind === 'module' ? await listFamilies(programs) : [];
  const withTurn = takingTurns();
  return families
    .filter((family) => testPlan.derived || !isDerived(family))
    .flatMap((family) =>
      family.sizes.map((_, index) => ({
        name: family.name,
        sample: false,
        isGenerated: true,
        isDerived: isDerived(family),
        makeInput: (signal) => generateFromFamily(family, index, context, signal, withTurn),
      })),
    );
};

const invalidInput = ({ name, input }: PlannedTest, { message }: InputError): AssizeError =>
  new AssizeError(
    'problem',
    typeof input === 'string'
      ? `${input} is not valid input: ${message}. Fix the test, or what the problem says is valid.`
      : `${describeCommand(input)} made invalid input: ${message}. Fix it or its arguments.\nThis was on the test "${name}".`,
  );

/** The recipes of `tests`, and then those of the problem's families. */
export const listRecipes = async (context: RecipeContext, tests: readonly PlannedTest[]): Promise<TestRecipe[]> => {
  const { lineEnds } = context.programs.problem.testPlan;
  const generate = await openGenerators(
    context.programs,
    context.scratch,
    tests.flatMap(({ input }) => (typeof input === 'string' ? [] : [input])),
  );
  const recipeOf = (test: PlannedTest): TestRecipe => ({
    ...test,
    isGenerated: typeof test.input !== 'string',
    mayComeAnswered: typeof test.input !== 'string' && Boolean(test.input.answersOnStderr || test.input.answerFile),
    async makeInput(signal) {
      const made: GeneratedTest =
        typeof test.input === 'string' ? { input: readTestFile(test.input) } : await generate(test.input, signal);
      const input = cleanInput(made.input, lineEnds);
      try {
        return { input, answer: made.answer, groups: await context.validate(input, test) };
      } catch (error) {
        throw error instanceof InputError ? invalidInput(test, error) : error;
      }
    },
  });
  return [...tests.map(recipeOf), ...(await familyRecipes(context))];
};
