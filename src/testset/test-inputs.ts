// The three ways to come by a test's input: from a file, from a generator program, or from a family.

import { join } from 'node:path';
import { readTestFile } from '../formats/stored-tests.js';
import type { Program } from '../languages/program.js';
import type { GeneratorCommand, PlannedTest } from '../model/test-plan.js';
import { InputError } from '../notation/errors.js';
import { isDerived, listFamilies, randomForTest } from '../programs/families.js';
import { compileGenerator, describeCommand, runGeneratorInFolder } from '../programs/generator.js';
import { invalidFromFamily } from '../programs/host/errors.js';
import type { InputFamily } from '../programs/input-family.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { type Retries, takingTurns, type WithTurn } from '../programs/retries.js';
import type { Validate } from '../programs/validator.js';
import { AssizeError } from '../support/errors.js';
import { writeAtomically } from '../support/files.js';
import { itemAt, required } from '../support/required.js';
import { cleanInput } from './stored.js';

export interface ValidInput {
  input: Buffer;
  /** The groups whose `where` the input meets. */
  groups: string[];
}

/** A test that is still to be made. */
export interface TestRecipe extends Pick<PlannedTest, 'name' | 'sample' | 'answerPath' | 'files'> {
  /** A generated test may be dropped, if it repeats another or is in no group. A stored one may not. */
  isGenerated: boolean;
  isDerived?: boolean;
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

/** Returns a function that gives the path of a command's input. Tests with the same program and arguments share a run. */
const openGenerators = async (
  { programs: { runtime }, scratch }: RecipeContext,
  commands: readonly GeneratorCommand[],
): Promise<(command: GeneratorCommand, signal: AbortSignal) => Promise<string>> => {
  const compiled = new Map<string, Program>();
  for (const { generator } of commands) {
    compiled.set(generator.path, compiled.get(generator.path) ?? (await compileGenerator(runtime, generator)));
  }
  const keyOf = ({ generator, args }: GeneratorCommand): string => JSON.stringify([generator.path, args]);
  const pathOf = (command: GeneratorCommand): string => join(scratch, String(commands.indexOf(command)));
  const runs = new Map<string, Promise<void>>();

  const run = (command: GeneratorCommand, key: string, signal: AbortSignal): Promise<void> =>
    runGeneratorInFolder(
      { ...runtime, signal },
      required(compiled.get(command.generator.path), 'the generator'),
      command,
      (read) => {
        for (const sharing of commands.filter((other) => keyOf(other) === key)) {
          writeAtomically(pathOf(sharing), read(sharing.outputFile));
        }
      },
    );

  return async (command, signal) => {
    const key = keyOf(command);
    runs.set(key, runs.get(key) ?? run(command, key, signal));
    await runs.get(key);
    return pathOf(command);
  };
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
    context,
    tests.flatMap(({ input }) => (typeof input === 'string' ? [] : [input])),
  );
  const recipeOf = (test: PlannedTest): TestRecipe => ({
    ...test,
    isGenerated: typeof test.input !== 'string',
    async makeInput(signal) {
      const path = typeof test.input === 'string' ? test.input : await generate(test.input, signal);
      const input = cleanInput(readTestFile(path), lineEnds);
      try {
        return { input, groups: await context.validate(input, test) };
      } catch (error) {
        throw error instanceof InputError ? invalidInput(test, error) : error;
      }
    },
  });
  return [...tests.map(recipeOf), ...(await familyRecipes(context))];
};
