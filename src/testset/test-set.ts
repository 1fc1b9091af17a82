import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { readTestFile } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import type { Problem, Remake, TestCase, TestOptions } from '../model/problem.js';
import { listFamilies } from '../programs/families.js';
import { hashOfCode, openPrograms } from '../programs/problem-programs.js';
import { openSolver } from '../programs/solver.js';
import { openValidator } from '../programs/validator.js';
import { cachedFolder } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { isFile, writeAtomically } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { BUILD_ID } from '../support/package.js';
import { settleAll } from '../support/promises.js';
import { secretKey } from '../support/secret-key.js';
import { arrange, type Entry, type Made } from './arrange.js';
import {
  type Draft,
  draftGenerated,
  draftStored,
  type GeneratorProgram,
  planByProgram,
  storedTestsOf,
} from './draft-tests.js';

export const DEFAULT_SEED = '1';
export const MAX_TESTS = 10_000;
/** Code that hangs would do so on test after test, so faults are put up with for only this long. */
const MAX_WASTED_MS = 15_000;
const INDEX = 'index.json';

/** What problem.yaml says about its tests that a Problem does not carry. */
export interface Recipe {
  /** Changes whenever the groups do. */
  groupsText: string;
  derivedTests: boolean;
  generator?: GeneratorProgram | undefined;
}

const makeTests = async (
  problem: Problem,
  runtime: Runtime,
  recipe: Recipe,
  options: TestOptions,
  folder: string,
  onFault?: Remake['onFault'],
): Promise<Made[]> => {
  const programs = await openPrograms(runtime, problem);
  const validate = await openValidator(programs);
  const { interactor } = problem;
  const solver = await openSolver(programs, 'reference');
  const solve = async (input: Buffer): Promise<Buffer> => (await solver.solve(input, runtime.signal)).answer;
  const families = (await listFamilies(programs)).filter(({ path }) => recipe.derivedTests || path !== undefined);
  const plans = [
    ...problem.samples.map((test) => () => draftStored(test, 'sample', validate)),
    ...storedTestsOf(problem).map((test) => () => draftStored(test, 'stored', validate)),
    ...(recipe.generator === undefined ? [] : await planByProgram(runtime, recipe.generator, validate)),
    ...families.flatMap((family) =>
      family.sizes.map((_, index) => () => draftGenerated(family, index, options.seed ?? DEFAULT_SEED, validate)),
    ),
  ];
  if (plans.length > MAX_TESTS) {
    throw new AssizeError(
      'problem',
      `${problem.directory} has ${plans.length} tests, and the limit is ${MAX_TESTS}. Make fewer.`,
    );
  }
  let done = 0;
  let firstFailed = plans.length;
  const printed = new Set<boolean>();
  const make = async (plan: (typeof plans)[number], number: number): Promise<Made[]> => {
    runtime.signal?.throwIfAborted();
    const draft = await plan();
    // Only the earliest error is reported, and a reference that hangs would do so on each test under way.
    if (draft !== undefined && number < firstFailed) {
      // What an interactive sample shows is the talk, not what the interactor writes for the checker.
      const answer =
        (interactor === undefined ? draft.answer : undefined) ??
        (await solve(draft.input).catch((error: unknown) => Promise.reject<Buffer>(onInput(error, draft))));
      if (draft.answer === undefined) {
        printed.add(answer.length > 0);
      }
      writeAtomically(join(folder, `${number}.in`), draft.input);
      writeAtomically(join(folder, `${number}.ans`), answer);
    }
    options.onProgress?.({ type: 'generating', done: ++done, total: plans.length });
    return draft === undefined
      ? []
      : [
          {
            label: draft.label,
            origin: draft.origin,
            groups: draft.groups,
            number,
            hash: hashOf(draft.input),
            bytes: draft.input.length,
          },
        ];
  };
  const limit = pLimit({ concurrency: runtime.sandbox.jobs, rejectOnClear: true });
  let wastedMs = 0;
  const attempt = async (plan: (typeof plans)[number], number: number): Promise<Made[]> => {
    const start = performance.now();
    try {
      return wastedMs < MAX_WASTED_MS ? await make(plan, number) : [];
    } catch (error) {
      if (onFault === undefined || !(error instanceof AssizeError) || error.fault === 'system') {
        firstFailed = Math.min(firstFailed, number);
        throw error;
      }
      wastedMs += performance.now() - start;
      onFault(error, number);
      return [];
    }
  };
  const pending = plans.map((plan, number) => limit(attempt, plan, number));
  const made = await settleAll(pending, () => limit.clearQueue());
  // Only a checker or an interactor of the problem's own can do without answers.
  if (printed.has(false) && !printed.has(true) && problem.checker.kind === 'standard' && interactor === undefined) {
    throw new AssizeError(
      'problem',
      `The reference ${problem.reference!.path} gave no output on any test. Make it print the answer, or return it if it is a module.`,
    );
  }
  return made.flat();
};

const onInput = (error: unknown, { label, input }: Draft): unknown => {
  if (!(error instanceof AssizeError) || error.fault !== 'problem') {
    return error;
  }
  const start = input.length <= 200 ? `:\n${input.toString().trimEnd()}` : ` (${input.length} bytes).`;
  return new AssizeError('problem', `${error.message}\nThis was on the test "${label}"${start}`);
};

/** Makes the test set in `folder`, whatever the cache holds. */
export const writeTestSet = async (
  problem: Problem,
  runtime: Runtime,
  recipe: Recipe,
  options: TestOptions,
  folder: string,
): Promise<void> => {
  const entries = arrange(problem, await makeTests(problem, runtime, recipe, options, folder), folder);
  if (entries.length === 0) {
    throw new AssizeError(
      'problem',
      `${problem.directory} has no tests: ${recipe.derivedTests ? 'no input was found that satisfies `input` and the validator. Loosen them, or add a generator' : '`derivedTests` is false. Remove that line, or add a sample'}.`,
    );
  }
  const empty = problem.groups.find(({ name }) => !entries.some((entry) => entry.groups.includes(name)));
  if (empty !== undefined) {
    throw new AssizeError(
      'problem',
      `${problem.directory}: no test is in the group "${empty.name}". Check its \`where\`, or add a test or a family that meets it.`,
    );
  }
  writeAtomically(join(folder, INDEX), JSON.stringify(entries));
};

const testIn = (folder: string, entry: Entry): TestCase => ({
  ...entry,
  inputPath: `${folder}/${entry.name}.in`,
  answerPath: `${folder}/${entry.name}.ans`,
});

/** As many of the tests as can be made, whatever the cache holds. */
export const remakeTestSet = async (
  problem: Problem,
  runtime: Runtime,
  recipe: Recipe,
  { folder, onFault, ...options }: Remake,
): Promise<TestCase[]> => {
  const made = await makeTests(problem, runtime, recipe, options, folder, onFault);
  return arrange(problem, made, folder).map((entry) => testIn(folder, entry));
};

const keyOf = async (problem: Problem, runtime: Runtime, recipe: Recipe, seed: string): Promise<string> => {
  const { reference, interactor, generator, validators } = problem;
  const code = await hashOfCode(runtime, [reference, interactor, generator ?? recipe.generator?.code, ...validators]);
  const stored = [...problem.samples, ...storedTestsOf(problem)].map(({ name, inputPath, answerPath }) =>
    hashOf(name, readTestFile(inputPath), answerPath === undefined ? '\0' : readTestFile(answerPath)),
  );
  return hashOf(
    BUILD_ID,
    JSON.stringify([
      seed,
      problem.notation?.text,
      problem.io,
      { ...recipe, generator: recipe.generator?.lines },
      code,
      problem.samples.length,
      stored,
    ]),
  );
};

/** Undefined if a part is gone, as after a cleaner of old files has been through the cache. */
const readTestSet = (folder: string): TestCase[] | undefined => {
  try {
    const entries: Entry[] = JSON.parse(readFileSync(join(folder, INDEX), 'utf8'));
    const tests = entries.map((entry) => testIn(folder, entry));
    return tests.every(({ inputPath, answerPath }) => isFile(inputPath) && isFile(answerPath)) ? tests : undefined;
  } catch {
    return undefined;
  }
};

/** The test set of a problem in our own format, from the cache if it is there. */
export const loadTestSet = async (
  problem: Problem,
  runtime: Runtime,
  recipe: Recipe,
  options: TestOptions,
): Promise<TestCase[]> => {
  const key = await secretKey(await keyOf(problem, runtime, recipe, options.seed ?? DEFAULT_SEED));
  for (let tries = 2; tries > 0; tries--) {
    const folder = await cachedFolder('tests', key, (draft) => writeTestSet(problem, runtime, recipe, options, draft));
    const tests = readTestSet(folder);
    if (tests !== undefined) {
      return tests;
    }
    rmSync(folder, { recursive: true, force: true });
  }
  throw new AssizeError(
    'system',
    `The tests of ${problem.id} keep vanishing from the cache. ASSIZE_CACHE_DIR moves it.`,
  );
};
