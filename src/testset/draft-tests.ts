// The inputs of a problem in our own format: its stored tests, then those of its generator and its families.

import { join } from 'node:path';
import { splitArguments } from '../formats/arguments.js';
import { findPath } from '../formats/code.js';
import { findStoredTests, readTestFile, type StoredTest } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import type { Problem } from '../model/problem.js';
import type { ProgramSpec } from '../model/program.js';
import { InputError } from '../notation/errors.js';
import { type InputFamily, randomForTest } from '../programs/families.js';
import { invalidFromFamily } from '../programs/host/errors.js';
import { readTool } from '../programs/read-program.js';
import { compileTool, describeToolFailure, runTool } from '../programs/tool.js';
import type { Validate } from '../programs/validator.js';
import { succeeded } from '../sandbox/run.js';
import { cleanData } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { itemAt } from '../support/required.js';
import { printableLine } from '../support/text.js';

export interface Draft {
  /** What it probes. */
  label: string;
  origin: 'sample' | 'stored' | 'generated';
  input: Buffer;
  answer: Buffer | undefined;
  groups: string[];
}

/** A generator that prints one test for each line of arguments. */
export interface GeneratorProgram {
  code: ProgramSpec;
  lines: readonly string[];
}

const OWN_TRIES = 200;
/** A derived family makes many draws of its own in each try. */
const DERIVED_TRIES = 6;

export const storedTestsOf = (problem: Problem): StoredTest[] =>
  findStoredTests(findPath(join(problem.directory, 'tests')) ?? '');

/** An input as programs get it: clean, and with the last line end that editors drop. */
const asInput = (raw: Buffer): Buffer => {
  const bytes = cleanData(raw);
  return bytes.length === 0 || bytes.at(-1) === 0x0a ? bytes : Buffer.concat([bytes, Buffer.from('\n')]);
};

export const readStoredInput = (path: string): Buffer => asInput(readTestFile(path));

export const draftStored = async (test: StoredTest, origin: Draft['origin'], validate: Validate): Promise<Draft> => {
  const input = readStoredInput(test.inputPath);
  const groups = await validate(input).catch((error: unknown) => {
    throw error instanceof InputError
      ? new AssizeError(
          'problem',
          `${test.inputPath} is not valid input: ${error.message}. Mend the test or \`input\` in problem.yaml.`,
        )
      : error;
  });
  const answer = test.answerPath === undefined ? undefined : cleanData(readTestFile(test.answerPath));
  // A sample's name gets no number, so only its whole path keeps it apart from the others.
  const label = origin === 'sample' ? test.name.replace(/^sample\//, '') : test.name.replaceAll('/', '-');
  return { label, origin, input, answer, groups };
};

/** A test is named for its line: `-n 10 max` gives `n-10-max`. */
const labelOf = (line: string): string =>
  [...(line.match(/[\p{L}\p{N}]+/gu) ?? ['generated']).join('-')].slice(0, 50).join('');

export const planByProgram = async (
  runtime: Runtime,
  { code, lines }: GeneratorProgram,
  validate: Validate,
): Promise<(() => Promise<Draft>)[]> => {
  const program = await compileTool(runtime, readTool(runtime, code), 'generator');
  return lines.map((line) => async () => {
    const subject = `The generator ${code.path}, given "${printableLine(line)}",`;
    const result = await runTool(runtime, program, { args: splitArguments(line) });
    if (!succeeded(result)) {
      throw new AssizeError('problem', `${subject} ${describeToolFailure(program, result)}`);
    }
    const input = asInput(result.stdout);
    const groups = await validate(input).catch((error: unknown) => {
      throw error instanceof InputError
        ? new AssizeError('problem', `${subject} made invalid input: ${error.message}. Mend it or \`generatorArgs\`.`)
        : error;
    });
    return { label: labelOf(line), origin: 'generated', input, answer: undefined, groups };
  });
};

/** Undefined if a derived family has no valid input of this size. */
export const draftGenerated = async (
  family: InputFamily,
  index: number,
  seed: string,
  validate: Validate,
): Promise<Draft | undefined> => {
  const size = itemAt(family.sizes, index);
  const random = randomForTest(seed, family, index);
  for (let tries = family.path === undefined ? DERIVED_TRIES : OWN_TRIES; tries > 0; tries--) {
    const input = await family.generate(size, random, 1, undefined);
    try {
      if (input !== undefined) {
        return { label: family.name, origin: 'generated', input, answer: undefined, groups: await validate(input) };
      }
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
      if (family.path !== undefined) {
        throw invalidFromFamily(family, size, error);
      }
    }
  }
  if (family.path !== undefined) {
    throw new AssizeError(
      'problem',
      `${family.path}: the family "${family.name}" made nothing at size ${size} in ${OWN_TRIES} tries. Mend it, or take that size out.`,
    );
  }
  return undefined;
};
