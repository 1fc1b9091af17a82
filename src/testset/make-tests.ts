// Makes tests: each input is made, validated and answered, and written to a folder.

import { join } from 'node:path';
import { readTestFile } from '../formats/stored-tests.js';
import { DEFAULT_SEED, MAX_TESTS, type PlannedTest } from '../model/test-plan.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { SOLVABLE_ADVICE } from '../programs/solvable.js';
import { openReference, ReferenceFailure, type SolveByReference } from '../programs/solver.js';
import { openValidator } from '../programs/validator.js';
import { AssizeError } from '../support/errors.js';
import { hashOf, sha256Of } from '../support/hash.js';
import { inOrder } from '../support/in-order.js';
import { withFiles } from '../support/temporary.js';
import { dataWriterFor } from './data-writer.js';
import { cleanLineEnds, contentHashOf } from './stored.js';
import { listRecipes, type TestRecipe } from './test-inputs.js';

export interface TestOptions {
  /** The same seed gives the same tests on every machine. By default, "1". */
  seed?: string | undefined;
  onProgress?: ((event: { type: 'generating'; done: number; total: number }) => void) | undefined;
}

export interface MakeOptions extends TestOptions {
  /** Hears of each test that the problem's code fails to make. That test is then left out, in place of an error. */
  onFault?: ((error: AssizeError) => void) | undefined;
}

/** A test whose files are `<number>.in` and `<number>.ans`. */
export interface MadeTest extends Pick<TestRecipe, 'name' | 'sample' | 'isGenerated'> {
  number: number;
  groups: string[];
  inputBytes: number;
  inputHash: string;
  contentHash: string;
  /** The size of the answer, if the reference gave it. */
  solvedBytes: number | undefined;
}

/** Code that hangs would do so on test after test, so `onFault` hears of faults for only this long. */
const MAX_FAULTY_MS = 15_000;

const explainFailure = (error: unknown, { name, isDerived }: TestRecipe): unknown => {
  if (!(error instanceof ReferenceFailure)) {
    return error;
  }
  const { input, message } = error;
  const shown = input.length <= 200 ? `:\n${input.toString().trimEnd()}` : ` (${input.length} bytes).`;
  const advice = isDerived ? `\n${SOLVABLE_ADVICE}` : '';
  return new AssizeError('problem', `${message}\nThis was on the test "${name}"${shown}${advice}`);
};

/** Only a checker or an interactor of the problem's own can do without answers. */
const requireSomeOutput = ({ problem }: ProblemPrograms, made: readonly MadeTest[]): void => {
  const sizes = made.flatMap(({ solvedBytes }) => solvedBytes ?? []);
  const needsAnswers = problem.checker.kind === 'standard' && !problem.answersAreHints;
  if (needsAnswers && sizes.length > 0 && sizes.every((size) => size === 0)) {
    throw new AssizeError(
      'problem',
      `The reference ${problem.reference?.path} gave no output on any test. Make it print the answer, or return it if it is a module.`,
    );
  }
};

const requireRecorded = ({ name, sha256 }: TestRecipe, part: 'input' | 'answer', bytes: Buffer): void => {
  if (sha256?.[part] !== undefined && sha256[part] !== sha256Of(bytes)) {
    throw new AssizeError(
      'problem',
      `The ${part} of the test "${name}" is not the one that ${sha256.file} records. Restore the files that it is made from, or remove that file to judge on the tests as they come out here.`,
    );
  }
};

const followRecipes = async (
  programs: ProblemPrograms,
  recipes: readonly TestRecipe[],
  folder: string,
  { onProgress, onFault }: MakeOptions,
): Promise<MadeTest[]> => {
  const { runtime, problem } = programs;
  const write = dataWriterFor(problem, folder);
  const references = new Map<string | undefined, Promise<SolveByReference>>();
  const referenceOf = ({ name, reference }: TestRecipe): Promise<SolveByReference> => {
    if (reference === undefined && problem.reference === undefined) {
      throw new AssizeError(
        'problem',
        `${problem.directory}: the test "${name}" has no answer, and there is no solution to give one. Add one.`,
      );
    }
    const opened =
      references.get(reference?.path) ??
      openReference(reference ? { ...programs, problem: { ...problem, reference } } : programs);
    references.set(reference?.path, opened);
    return opened;
  };
  // A reference that does not compile is one error, and not one for each test.
  for (const recipe of recipes.filter(
    ({ answerPath, mayComeAnswered }) => answerPath === undefined && !mayComeAnswered,
  )) {
    await referenceOf(recipe);
  }

  const solve = async (recipe: TestRecipe, input: Buffer, signal: AbortSignal): Promise<Buffer> =>
    (await referenceOf(recipe))(input, signal).catch((error: unknown) => Promise.reject(explainFailure(error, recipe)));

  const make = async ([number, recipe]: [number, TestRecipe], signal: AbortSignal): Promise<MadeTest | undefined> => {
    const { name, sample, isGenerated, answerPath, files } = recipe;
    const valid = await recipe.makeInput(signal);
    if (valid === undefined) {
      return undefined;
    }
    const { input, groups } = valid;
    requireRecorded(recipe, 'input', input);
    const given = answerPath === undefined ? valid.answer : readTestFile(answerPath);
    const answer =
      given === undefined
        ? await solve(recipe, input, signal)
        : cleanLineEnds(given, programs.problem.testPlan.lineEnds);
    requireRecorded(recipe, 'answer', answer);
    write(join(folder, `${number}.in`), input);
    write(join(folder, `${number}.ans`), answer);
    return {
      name,
      sample,
      isGenerated,
      number,
      groups,
      inputBytes: input.length,
      inputHash: hashOf(input),
      contentHash: contentHashOf(input, answer, files),
      solvedBytes: given === undefined ? answer.length : undefined,
    };
  };

  const makeOrFault = (item: [number, TestRecipe], signal: AbortSignal): Promise<MadeTest | AssizeError | undefined> =>
    make(item, signal).catch((error: unknown) =>
      onFault !== undefined && error instanceof AssizeError && error.fault !== 'system' ? error : Promise.reject(error),
    );

  const made: MadeTest[] = [];
  let done = 0;
  let faultyMs = 0;
  let lastEnd = performance.now();
  const options = { width: 2 * runtime.sandbox.jobs, signal: runtime.signal };
  for await (const test of inOrder(recipes.entries(), makeOrFault, options)) {
    runtime.signal?.throwIfAborted();
    if (test instanceof AssizeError) {
      onFault?.(test);
      faultyMs += performance.now() - lastEnd;
    } else if (test !== undefined) {
      made.push(test);
    }
    if (faultyMs >= MAX_FAULTY_MS) {
      break;
    }
    lastEnd = performance.now();
    onProgress?.({ type: 'generating', done: ++done, total: recipes.length });
  }
  return made;
};

/** Makes `tests`, and the tests of the problem's families, in `folder`. */
export const makeTests = (
  programs: ProblemPrograms,
  tests: readonly PlannedTest[],
  folder: string,
  options: MakeOptions,
): Promise<MadeTest[]> =>
  withFiles({}, async (scratch) => {
    const validate = await openValidator(programs);
    const recipes = await listRecipes({ programs, validate, seed: options.seed ?? DEFAULT_SEED, scratch }, tests);
    if (recipes.length > MAX_TESTS) {
      const message = `${programs.problem.directory} has ${recipes.length} tests, and the limit is ${MAX_TESTS}. Make fewer.`;
      throw new AssizeError('problem', message);
    }
    const made = await followRecipes(programs, recipes, folder, options);
    requireSomeOutput(programs, made);
    return made;
  });
