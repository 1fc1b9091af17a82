// Gets a problem's inputs, and infers a notation from them.

import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Runtime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import { DEFAULT_SEED, MAX_TESTS, type TestCase } from '../model/test-plan.js';
import { type Inference, inferNotation } from '../notation/infer/index.js';
import type { InferenceOptions } from '../notation/infer/inputs.js';
import { openPrograms } from '../programs/problem-programs.js';
import { openValidator } from '../programs/validator.js';
import { AssizeError } from '../support/errors.js';
import { readBounded, writeAtomically } from '../support/files.js';
import { inOrder } from '../support/in-order.js';
import { withFiles } from '../support/temporary.js';
import { MIB } from '../support/units.js';
import { hideProblem } from './hide.js';
import type { TestOptions } from './make-tests.js';
import { cleanInput, hasStoredInput, listPlannedTests } from './stored.js';
import { listRecipes, type TestRecipe } from './test-inputs.js';

export type TestInput = Pick<TestCase, 'name' | 'inputPath'>;

export interface InferTestOptions extends Pick<TestOptions, 'seed'>, Omit<InferenceOptions, 'onProgress'> {
  onProgress?:
    | ((event: { type: 'generating' | 'reading' | 'checking'; done: number; total: number }) => void)
    | undefined;
}

/** A test is held in memory several times over while it is studied. */
const MAX_INFERRED_TEST_BYTES = 128 * MIB;

export const inferFromTests = (tests: readonly TestInput[], options?: InferenceOptions): Promise<Inference> =>
  inferNotation(
    tests.map(({ name, inputPath }) => ({
      name,
      size: statSync(inputPath, { throwIfNoEntry: false })?.size ?? 0,
      read: () => cleanInput(readBounded(inputPath, MAX_INFERRED_TEST_BYTES, 'problem')),
    })),
    options,
  );

export const storedInputs = ({ testPlan, directory }: ProblemSpec): TestInput[] =>
  listPlannedTests(testPlan)
    .filter(hasStoredInput)
    .map(({ input }) => ({ name: relative(directory, input), inputPath: input }));

export const hasGeneratedInputs = ({ testPlan, generator }: ProblemSpec): boolean =>
  testPlan.derived === true || generator?.kind === 'module' || !testPlan.tests.every(hasStoredInput);

/** Makes the inputs that are not stored, in `folder`. No answer is needed, so no solution runs. */
const generateInputs = async (
  runtime: Runtime,
  problem: ProblemSpec,
  folder: string,
  { seed = DEFAULT_SEED, onProgress }: InferTestOptions,
): Promise<TestInput[]> => {
  hideProblem(runtime, problem);
  const programs = await openPrograms(runtime, problem);
  try {
    const context = { programs, validate: await openValidator(programs), seed, scratch: folder };
    const recipes = await listRecipes(
      context,
      problem.testPlan.tests.filter((test) => !hasStoredInput(test)),
    );
    if (recipes.length > MAX_TESTS) {
      const message = `${problem.directory} has ${recipes.length} tests, and the limit is ${MAX_TESTS}. Make fewer.`;
      throw new AssizeError('problem', message);
    }
    const make = async ([number, recipe]: [number, TestRecipe], signal: AbortSignal): Promise<TestInput[]> => {
      const made = await recipe.makeInput(signal);
      const inputPath = join(folder, `${number}.in`);
      if (made !== undefined) {
        writeAtomically(inputPath, made.input);
      }
      return made === undefined ? [] : [{ name: recipe.name, inputPath }];
    };
    const inputs: TestInput[] = [];
    let done = 0;
    for await (const made of inOrder(recipes.entries(), make, {
      width: 2 * runtime.sandbox.jobs,
      signal: runtime.signal,
    })) {
      inputs.push(...made);
      onProgress?.({ type: 'generating', done: ++done, total: recipes.length });
    }
    return inputs;
  } finally {
    await programs.modules.close();
  }
};

/** Infers from all the problem's tests, stored and generated. */
export const inferFromProblem = (
  runtime: Runtime,
  problem: ProblemSpec,
  options: InferTestOptions,
): Promise<Inference> =>
  withFiles({}, async (folder) => {
    const generated = hasGeneratedInputs(problem) ? await generateInputs(runtime, problem, folder, options) : [];
    return inferFromTests([...storedInputs(problem), ...generated], options);
  });
