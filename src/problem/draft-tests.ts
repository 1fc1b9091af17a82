// The inputs of a problem in our own format: its stored tests, then one for each size of each family.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../input/errors.js';
import { Random } from '../input/random.js';
import { AssizeError } from '../support/errors.js';
import { cleanData } from '../support/text.js';
import { findPath } from './code.js';
import { type InputFamily, invalidFromFamily } from './families.js';
import type { Inspect } from './inspector.js';
import type { Problem } from './problem.js';
import { findStoredTests, readTestFile, type StoredTest } from './stored-tests.js';

export interface Draft {
  /** What it probes. */
  label: string;
  origin: 'sample' | 'stored' | 'generated';
  input: Buffer;
  answer: Buffer | undefined;
  groups: string[];
}

const OWN_TRIES = 200;
/** A derived family makes many draws of its own in each try. */
const DERIVED_TRIES = 6;

export const storedTestsOf = (problem: Problem): StoredTest[] =>
  findStoredTests(findPath(join(problem.directory, 'tests')) ?? '');

/** A stored input as programs get it: clean, and with the last line end that editors drop. */
export const readStoredInput = (path: string): Buffer => {
  const bytes = cleanData(readTestFile(path));
  return bytes.length === 0 || bytes.at(-1) === 0x0a ? bytes : Buffer.concat([bytes, Buffer.from('\n')]);
};

export const draftStored = async (test: StoredTest, origin: Draft['origin'], inspect: Inspect): Promise<Draft> => {
  const input = readStoredInput(test.inputPath);
  const groups = await inspect(input).catch((error: unknown) => {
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

/** Undefined if a derived family has no valid input of this size. */
export const draftGenerated = async (
  family: InputFamily,
  index: number,
  seed: string,
  inspect: Inspect,
): Promise<Draft | undefined> => {
  const size = family.sizes[index]!;
  const random = new Random(`${seed}/${family.path === undefined ? 'derived' : 'own'}/${family.name}/${index}`);
  for (let tries = family.path === undefined ? DERIVED_TRIES : OWN_TRIES; tries > 0; tries--) {
    // Lets signals and progress through.
    await setImmediate();
    const input = family.build(random, size);
    try {
      if (input !== undefined) {
        return { label: family.name, origin: 'generated', input, answer: undefined, groups: await inspect(input) };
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
