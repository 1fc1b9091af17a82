// The one way from a problem's plan to its tests, whatever its format. What has to be made is made once, and cached.

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { readTestFile } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import { listedGroups } from '../model/groups.js';
import type { ProblemSpec } from '../model/problem.js';
import { DEFAULT_SEED, type GeneratorCommand, type PlannedTest, type TestCase } from '../model/test-plan.js';
import { explainNoInput } from '../notation/generate/probe.js';
import { parseNotation } from '../notation/parse.js';
import { hashOfEvaluator, readEvaluatorCode } from '../programs/evaluator-code.js';
import { resourcesOf } from '../programs/generator.js';
import { hashOfCode, openPrograms } from '../programs/problem-programs.js';
import { cachedEntry, guardsOf } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { repairAll, withIntactFiles } from '../support/file-guard.js';
import { writeAtomically } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { BUILD_ID } from '../support/package.js';
import { required } from '../support/required.js';
import { secretKey } from '../support/secret-key.js';
import { withFiles } from '../support/temporary.js';
import { arrangeTests, type NamedTest } from './arrange.js';
import { guardTest } from './guard.js';
import { hideProblem, hideTests } from './hide.js';
import { type MakeOptions, makeTests, type TestOptions } from './make-tests.js';
import { pinTests } from './pin.js';
import { generatorsOf } from './run-generators.js';
import { hasStoredInput, listPlannedTests, storedTestCase } from './stored.js';
import { withWrittenTests } from './written-tests.js';

const INDEX_FILE = 'index.json';

const inFolder = (folder: string, test: NamedTest): TestCase => ({
  ...test,
  inputPath: join(folder, `${test.name}.in`),
  answerPath: join(folder, `${test.name}.ans`),
});

/** Makes `tests` and the families' tests in `folder`, with a module host of their own. */
const writeTests = async (
  runtime: Runtime,
  problem: ProblemSpec,
  tests: readonly PlannedTest[],
  folder: string,
  options: MakeOptions,
): Promise<NamedTest[]> => {
  const programs = await openPrograms(runtime, problem);
  try {
    return await withFiles({}, async (unnamed) =>
      arrangeTests(problem, await makeTests(programs, tests, unnamed, options), unnamed, folder),
    );
  } finally {
    await programs.modules.close();
  }
};

/** Changes with anything that decides what the made tests hold. */
const cacheKeyOf = async (
  runtime: Runtime,
  problem: ProblemSpec,
  tests: readonly PlannedTest[],
  seed: string,
): Promise<string> => {
  const { notation, io, reference, interactor, generator, validators, solvable, testPlan } = problem;
  const hashes = new Map<string, string>();
  const hashOfFile = (path: string): string => hashes.get(path) ?? hashOf(readTestFile(path));
  // The large files first, with pauses, since a server may be waiting to answer.
  for (const path of tests.flatMap(({ input, answerPath }) => [input, answerPath])) {
    if (typeof path === 'string') {
      hashes.set(path, hashOfFile(path));
      await setImmediate();
    }
  }
  const commands = tests.flatMap(({ input }) => (typeof input === 'string' ? [] : [input]));
  const keyOfCommand = (command: GeneratorCommand): unknown => [
    basename(command.generator.path),
    command.args,
    command.outputFile,
    command.answerFile,
    command.frame,
    command.retries,
    command.answersOnStderr,
    command.stdinPath && hashOfFile(command.stdinPath),
    command.filters?.map(keyOfCommand),
  ];
  const resources = new Map(commands.flatMap(resourcesOf).map(([name, path]) => [path, name]));
  const references = new Map(tests.flatMap((test) => (test.reference ? [[test.reference.path, test.reference]] : [])));
  const parts = {
    // An upload shares its tests with no other problem, whatever else they have in common.
    owner: problem.confinedTo && problem.id,
    seed,
    notation,
    io,
    function: problem.function,
    solvable: solvable && [solvable, hashOfEvaluator(await readEvaluatorCode(runtime, problem))],
    plan: [testPlan.derived, testPlan.order, testPlan.keepsNames, testPlan.lineEnds],
    groups: listedGroups(problem).map(({ name, where }) => [name, where]),
    code: await hashOfCode(runtime, [reference, interactor, generator, ...validators, ...generatorsOf(commands)]),
    references: await hashOfCode(runtime, [...references.values()]),
    resources: [...resources].map(([path, name]) => [name, hashOfFile(path)]),
    tests: tests.map(
      ({ name, sample, input, answerPath, validatorArgs, validatorRuns, reference, sha256, files = {} }) => [
        name,
        sample,
        typeof input === 'string' ? hashOfFile(input) : keyOfCommand(input),
        answerPath && hashOfFile(answerPath),
        validatorArgs,
        validatorRuns,
        reference && [...references.keys()].indexOf(reference.path),
        [sha256?.input, sha256?.answer],
        Object.values(files).map(hashOfFile),
      ],
    ),
  };
  return secretKey(BUILD_ID, JSON.stringify(parts));
};

const makeOrReadCached = async (
  runtime: Runtime,
  problem: ProblemSpec,
  tests: readonly PlannedTest[],
  { seed = DEFAULT_SEED, onProgress }: TestOptions,
): Promise<TestCase[]> => {
  const key = await cacheKeyOf(runtime, problem, tests, seed);
  const fill = async (draft: string, options: TestOptions): Promise<void> =>
    writeAtomically(join(draft, INDEX_FILE), JSON.stringify(await writeTests(runtime, problem, tests, draft, options)));
  const refill = async (draft: string): Promise<void> => {
    // The problem may be a zip that was unpacked into the cache.
    await repairAll(guardsOf([problem.directory]));
    if ((await cacheKeyOf(runtime, problem, tests, seed)) !== key) {
      throw new AssizeError('problem', `${problem.directory} has changed since it was read. Start Assize again.`);
    }
    await fill(draft, { seed });
  };
  const { path, guard } = await cachedEntry('tests', key, (draft) => fill(draft, { seed, onProgress }), refill);
  const remaking = {
    remake: () => guard.repair(true).then(() => undefined),
    cure: 'Make its generator give the same test for the same seed, and start Assize again.',
  };
  const filesByName = new Map(tests.map(({ name, files }) => [name, files]));
  return withIntactFiles([guard], async () => {
    const index: NamedTest[] = JSON.parse(readFileSync(join(path, INDEX_FILE), 'utf8'));
    return index.map((test) => {
      const files = filesByName.get(test.name);
      return guardTest({ ...inFolder(path, test), ...(files && { files }) }, remaking);
    });
  });
};

const requireTestsInEveryGroup = (problem: ProblemSpec, tests: readonly TestCase[]): void => {
  if (tests.length === 0) {
    const { notation, testPlan } = problem;
    const whyNone = testPlan.derived && notation !== undefined ? explainNoInput(parseNotation(notation)) : undefined;
    if (whyNone !== undefined) {
      throw new AssizeError('problem', `${problem.directory} has no tests. ${whyNone}`);
    }
    const cause = testPlan.derived
      ? `no input was found that satisfies \`input\` and ${problem.solvable ? '`solvable`. Check the reference' : 'the validator. Loosen them'}, or add a generator`
      : '`derivedTests` is false. Remove that line, or add a sample';
    throw new AssizeError('problem', `${problem.directory} has no tests: ${cause}.`);
  }
  const empty = listedGroups(problem).find(({ name }) => !tests.some(({ groups }) => groups.includes(name)));
  if (empty !== undefined) {
    throw new AssizeError(
      'problem',
      `${problem.directory}: no test is in the group "${empty.name}". Check its \`where\`, or add a test or a family that meets it.`,
    );
  }
};

const buildByGroupAndSize = async (
  runtime: Runtime,
  problem: ProblemSpec,
  options: TestOptions,
): Promise<TestCase[]> => {
  const tests = await makeOrReadCached(runtime, problem, listPlannedTests(problem.testPlan), options);
  requireTestsInEveryGroup(problem, tests);
  return tests;
};

/** A test that is stored whole is used where it lies. Only the others are made. */
const buildAsListed = async (runtime: Runtime, problem: ProblemSpec, options: TestOptions): Promise<TestCase[]> => {
  const planned = await withWrittenTests(runtime, problem, listPlannedTests(problem.testPlan));
  const incomplete = planned.filter((test) => !hasStoredInput(test) || test.answerPath === undefined);
  const made = incomplete.length === 0 ? [] : await makeOrReadCached(runtime, problem, incomplete, options);
  const madeByName = new Map(made.map((test) => [test.name, test]));
  const tests: TestCase[] = [];
  for (const { input, answerPath, reference: _reference, sha256: _sha256, groups = [], ...settings } of planned) {
    if (typeof input === 'string' && answerPath !== undefined) {
      tests.push(
        await storedTestCase({ ...settings, groups, inputPath: input, answerPath }, problem.testPlan.lineEnds, runtime),
      );
      await setImmediate();
    } else {
      tests.push({ ...required(madeByName.get(settings.name), `the test ${settings.name}`), ...settings, groups });
    }
  }
  return tests;
};

/** A problem's tests in judging order. They and the problem's files are hidden from every program. */
export const buildTestSet = async (
  runtime: Runtime,
  problem: ProblemSpec,
  options: TestOptions,
): Promise<TestCase[]> => {
  hideProblem(runtime, problem);
  const build = problem.testPlan.order === 'as-listed' ? buildAsListed : buildByGroupAndSize;
  const tests = await build(runtime, problem, options);
  hideTests(runtime, tests);
  pinTests(runtime, tests);
  return tests;
};

/** Makes every test afresh in `folder`, whatever the cache holds. For a problem whose order is `by-group-and-size`. */
export const rebuildTestSet = async (
  runtime: Runtime,
  problem: ProblemSpec,
  folder: string,
  options: MakeOptions,
): Promise<TestCase[]> => {
  hideProblem(runtime, problem);
  const tests = await writeTests(runtime, problem, listPlannedTests(problem.testPlan), folder, options);
  return tests.map((test) => inFolder(folder, test));
};
