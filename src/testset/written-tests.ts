// Plans the tests whose names are known only once their generator has run.

import { basename, join } from 'node:path';
import { readTestFile } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import { divideGroup, type Group } from '../model/groups.js';
import type { ProblemSpec } from '../model/problem.js';
import {
  type GeneratorCommand,
  MAX_TESTS,
  type PlannedTest,
  type TestCase,
  type WrittenTests,
} from '../model/test-plan.js';
import { compileGenerator, resourcesOf, runGeneratorInFolder } from '../programs/generator.js';
import { hashOfCode } from '../programs/problem-programs.js';
import { cachedFolder } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { listFolder, writeAtomically } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { secretKey } from '../support/secret-key.js';
import { compareNames, printableLine } from '../support/text.js';

/** The folder in the cache that holds the `.in` files that a command writes. */
const writeInputs = async (runtime: Runtime, command: GeneratorCommand): Promise<string> => {
  const { generator, args } = command;
  const parts = [args, resourcesOf(command).map(([name, path]) => [name, hashOf(readTestFile(path))])];
  const key = await secretKey(await hashOfCode(runtime, [generator]), JSON.stringify(parts));
  return cachedFolder('tests', key, async (folder) =>
    runGeneratorInFolder(runtime, await compileGenerator(runtime, generator), command, ({ fileNames, readFile }) => {
      const inputs = fileNames.filter((name) => name.endsWith('.in'));
      if (inputs.length > MAX_TESTS) {
        const message = `${generator.path} writes ${inputs.length} tests, and the limit is ${MAX_TESTS}. Make fewer.`;
        throw new AssizeError('problem', message);
      }
      for (const name of inputs) {
        writeAtomically(join(folder, name), readFile(name));
      }
    }),
  );
};

const planFile = (path: string, { command, templates }: WrittenTests): PlannedTest => {
  const fileName = basename(path);
  const template = templates.find(({ pattern }) => RegExp(pattern).test(fileName));
  if (template === undefined) {
    throw new AssizeError(
      'problem',
      `The generator ${command.generator.path} wrote ${printableLine(fileName)}, which belongs to none of the problem's groups. Rename it, or give its group a score.`,
    );
  }
  const { pattern, name, groups = [], validatorArgs, ...settings } = template;
  const fill = (text: string): string => fileName.replace(RegExp(pattern), text);
  return {
    ...settings,
    name: fill(name),
    input: path,
    groups: groups.map(fill),
    ...(validatorArgs && { validatorArgs: validatorArgs.map((args) => args.map(fill)) }),
  };
};

/** `planned` and the tests that the problem's generator writes, with the samples first and then by name. */
export const withWrittenTests = async (
  runtime: Runtime,
  { groups, testPlan: { written } }: ProblemSpec,
  planned: PlannedTest[],
): Promise<PlannedTest[]> => {
  if (written === undefined) {
    return planned;
  }
  const folder = await writeInputs(runtime, written.command);
  runtime.pins.addWhileHeld(folder, written);
  const tests = [...planned, ...listFolder(folder).map((name) => planFile(join(folder, name), written))];
  const hasTests = ({ name }: Group): boolean =>
    tests.some((test) => (name === written.dividedGroup ? !test.sample : test.groups?.includes(name)));
  const empty = groups.find((group) => !hasTests(group));
  if (empty !== undefined) {
    const lacking = empty.name === written.dividedGroup ? 'that is scored' : `for the group ${empty.name}`;
    throw new AssizeError(
      'problem',
      `The generator ${written.command.generator.path} wrote no .in file ${lacking}, and none is stored. Make it write one.`,
    );
  }
  return [...new Map(tests.map((test) => [test.name, test])).values()].toSorted(
    (a, b) => Number(b.sample) - Number(a.sample) || compareNames(a.name, b.name),
  );
};

/** The problem's groups, once its tests are known. */
export const groupsOfTests = ({ groups, testPlan }: ProblemSpec, tests: readonly TestCase[]): ProblemSpec['groups'] => {
  // A test's first group is its own. The others only depend on that one.
  const named = new Set(tests.flatMap((test) => test.groups.slice(0, 1)));
  const others = [...named].filter((name) => !groups.some((group) => group.name === name));
  return groups.flatMap((group) =>
    group.name === testPlan.written?.dividedGroup && others.length > 0 ? divideGroup(group, others) : group,
  );
};
