// A standard package holds only its manual inputs. The rest is made once, in the sandbox, and cached.

import { lstatSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import type { Program } from '../../languages/program.js';
import type { Runtime } from '../../languages/runtime.js';
import type { Problem, TestOptions } from '../../model/problem.js';
import type { ProgramSpec } from '../../model/program.js';
import { hashOfCode, openPrograms } from '../../programs/problem-programs.js';
import { readTool } from '../../programs/read-program.js';
import { openSolver } from '../../programs/solver.js';
import { compileTool, describeToolFailure, runTool, TOOL_LIMITS } from '../../programs/tool.js';
import { succeeded } from '../../sandbox/run.js';
import { cachedFolder } from '../../support/cache.js';
import { cleanData } from '../../support/decode.js';
import { AssizeError } from '../../support/errors.js';
import { isFile, listFolder, writeAtomically } from '../../support/files.js';
import { hashOf } from '../../support/hash.js';
import { BUILD_ID } from '../../support/package.js';
import { settleAll } from '../../support/promises.js';
import { secretKey } from '../../support/secret-key.js';
import { withFiles } from '../../support/temporary.js';
import { readTestFile } from '../stored-tests.js';
import { type Manifest, quoted } from './manifest.js';
import type { Generation, PlannedTest } from './plan.js';
import type { Programs } from './programs.js';

/** One run may write many tests. */
const GENERATOR_LIMITS = { ...TOOL_LIMITS, cpuMs: 60_000, wallMs: 120_000, fileBytes: 4 * TOOL_LIMITS.outputBytes };

export interface Workshop {
  manifest: Manifest;
  programs: Programs;
  testsetName: string;
  problem: Problem;
  runtime: Runtime;
}

type Generated = PlannedTest & { input: Generation };

const isGenerated = (test: PlannedTest): test is Generated => typeof test.input !== 'string';

const build = (runtime: Runtime, code: ProgramSpec, role: string): Promise<Program> =>
  compileTool(runtime, readTool(runtime, code), role);

/** Runs the command that `tests` share, and writes their inputs to `folder`. */
const generate = async (
  { runtime, programs }: Workshop,
  tests: readonly Generated[],
  folder: string,
): Promise<void> => {
  const { generator, args, command } = tests[0]!.input;
  const program = await build(runtime, generator, 'generator');
  const resources = Object.fromEntries(programs.resources.map((path) => [basename(path), readTestFile(path)]));
  await withFiles(resources, async (cwd) => {
    const result = await runTool(runtime, program, { args, cwd, limits: GENERATOR_LIMITS });
    const subject = `The generator ${generator.path}, run as ${quoted(command)},`;
    if (!succeeded(result)) {
      throw new AssizeError('problem', `${subject} ${describeToolFailure(program, result, GENERATOR_LIMITS)}`);
    }
    const written = listFolder(cwd).filter((name) => lstatSync(join(cwd, name)).isFile());
    for (const { name, number, input } of tests) {
      const wanted = input.file ?? String(number);
      const file = written.find((other) => other === wanted || other.replace(/^0+/, '') === wanted);
      if (file === undefined && input.file !== undefined) {
        throw new AssizeError('problem', `${subject} wrote no file ${quoted(wanted)} for test ${number}. Mend it.`);
      }
      const bytes = file === undefined ? result.stdout : readTestFile(join(cwd, file));
      writeAtomically(join(folder, `${name}.in`), cleanData(bytes));
    }
  });
};

const validate = async (shop: Workshop, validator: Program, test: PlannedTest, input: Buffer): Promise<void> => {
  const args = ['--testset', shop.testsetName, ...(test.group === undefined ? [] : ['--group', test.group])];
  const result = await runTool(shop.runtime, validator, { args, stdin: input });
  if (!succeeded(result)) {
    throw new AssizeError(
      'problem',
      `The validator ${validator.source.name} does not accept a test. Mend one or the other. It ${describeToolFailure(validator, result)}`,
    );
  }
};

const openMain = async ({ runtime, problem }: Workshop): Promise<(input: Buffer) => Promise<Buffer>> => {
  const solver = await openSolver(await openPrograms(runtime, problem), 'reference');
  return async (input) => (await solver.solve(input, runtime.signal)).answer;
};

const inTurn = async <Item>(runtime: Runtime, items: Item[], work: (item: Item) => Promise<void>): Promise<void> => {
  const limit = pLimit({ concurrency: runtime.sandbox.jobs, rejectOnClear: true });
  await settleAll(
    items.map((item) => limit(work, item)),
    () => limit.clearQueue(),
  );
};

const fill = async (shop: Workshop, tests: PlannedTest[], options: TestOptions, folder: string): Promise<void> => {
  const { runtime, programs, manifest } = shop;
  options.onProgress?.({ type: 'generating', done: 0, total: tests.length });
  const byCommand = new Map<string, Generated[]>();
  for (const test of tests.filter(isGenerated)) {
    byCommand.set(test.input.command, [...(byCommand.get(test.input.command) ?? []), test]);
  }
  await inTurn(runtime, [...byCommand.values()], (sharing) => generate(shop, sharing, folder));
  const validators = await settleAll(programs.validators.map((code) => build(runtime, code, 'validator')));
  const solve = tests.some(({ answerPath }) => answerPath === undefined) ? await openMain(shop) : undefined;
  let done = 0;
  await inTurn(runtime, tests, async (test) => {
    const { name, number, input: origin } = test;
    const input = cleanData(readTestFile(typeof origin === 'string' ? origin : join(folder, `${name}.in`)));
    try {
      for (const validator of validators) {
        await validate(shop, validator, test, input);
      }
      if (test.answerPath === undefined) {
        writeAtomically(join(folder, `${name}.ans`), cleanData(await solve!(input)));
      }
    } catch (error) {
      const which = typeof origin === 'string' ? origin : `${quoted(origin.command)} in ${manifest.path}`;
      throw error instanceof AssizeError && error.fault === 'problem'
        ? new AssizeError('problem', `${error.message}\nThis was on test ${number}, ${which}.`)
        : error;
    }
    options.onProgress?.({ type: 'generating', done: ++done, total: tests.length });
  });
};

const keyOf = async ({ runtime, problem, programs, testsetName }: Workshop, tests: PlannedTest[]): Promise<string> => {
  const { main, interactor, validators, resources } = programs;
  const generators = new Map(tests.filter(isGenerated).map(({ input }) => [input.generator.path, input.generator]));
  const code = [typeof main === 'string' ? undefined : main, interactor, ...validators, ...generators.values()];
  const plans = tests.map(({ name, group, input, answerPath }) => [
    name,
    group,
    answerPath === undefined,
    typeof input === 'string' ? hashOf(readTestFile(input)) : [input.command, input.file],
  ]);
  return secretKey(
    BUILD_ID,
    JSON.stringify([testsetName, problem.io, plans, await hashOfCode(runtime, code)]),
    ...resources.flatMap((path) => [basename(path), readTestFile(path)]),
  );
};

/** The folder that holds `NAME.in` and `NAME.ans` wherever the package lacks them. Empty if it lacks none. */
export const makeMissing = async (shop: Workshop, planned: PlannedTest[], options: TestOptions): Promise<string> => {
  const tests = planned.filter((test) => isGenerated(test) || test.answerPath === undefined);
  if (tests.length === 0) {
    return '';
  }
  const key = await keyOf(shop, tests);
  const make = (): Promise<string> => cachedFolder('tests', key, (draft) => fill(shop, tests, options, draft));
  const folder = await make();
  const has = (name: string): boolean => isFile(join(folder, name));
  if (
    tests.every(
      (test) => (!isGenerated(test) || has(`${test.name}.in`)) && (test.answerPath || has(`${test.name}.ans`)),
    )
  ) {
    return folder;
  }
  // A cleaner of old files has been through the cache.
  rmSync(folder, { recursive: true, force: true });
  return make();
};
