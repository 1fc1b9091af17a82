// Tests whose files are already there.

import { findStoredTests, readTestFile } from '../formats/stored-tests.js';
import type { PlannedTest, TestCase, TestPlan } from '../model/test-plan.js';
import { cachedFile } from '../support/cache.js';
import { cleanData } from '../support/decode.js';
import { hashOf } from '../support/hash.js';
import { secretKey } from '../support/secret-key.js';

export type StoredPlannedTest = PlannedTest & { input: string };

export const hasStoredInput = (test: PlannedTest): test is StoredPlannedTest => typeof test.input === 'string';

/** The plan's tests, with those in its folder after the other stored ones. */
export const listPlannedTests = ({ tests, folder }: TestPlan): PlannedTest[] => {
  if (folder === undefined) {
    return [...tests];
  }
  const inFolder = findStoredTests(folder.path).map(({ name, inputPath, answerPath }) => ({
    name,
    sample: false,
    input: inputPath,
    answerPath: folder.useAnswers ? answerPath : undefined,
  }));
  return [...tests.filter(hasStoredInput), ...inFolder, ...tests.filter((test) => !hasStoredInput(test))];
};

/** An input as programs get it. */
export const cleanInput = (raw: Buffer, lineEnds: TestPlan['lineEnds'] = 'unix-terminated'): Buffer => {
  const bytes = lineEnds === 'keep' ? raw : cleanData(raw);
  const lacksLastLineEnd = lineEnds === 'unix-terminated' && bytes.length > 0 && bytes.at(-1) !== 0x0a;
  return lacksLastLineEnd ? Buffer.concat([bytes, Buffer.from('\n')]) : bytes;
};

export const readStoredInput = (path: string): Buffer => cleanInput(readTestFile(path));

export const contentHashOf = (input: Buffer, answer: Buffer, files: TestCase['files'] = {}): string =>
  hashOf(input, answer, ...Object.values(files).map((path) => hashOf(readTestFile(path))));

/** The file itself, or a clean copy in the cache if its line ends have to change. */
const cleanFile = async (path: string, lineEnds: TestPlan['lineEnds']): Promise<{ path: string; bytes: Buffer }> => {
  const raw = readTestFile(path);
  const bytes = lineEnds === 'keep' ? raw : cleanData(raw);
  return { path: bytes === raw ? path : cachedFile('data', await secretKey(bytes), bytes), bytes };
};

/** A test that is used where it lies. */
export const storedTestCase = async (
  test: Omit<TestCase, 'contentHash'>,
  lineEnds: TestPlan['lineEnds'],
): Promise<TestCase> => {
  const input = await cleanFile(test.inputPath, lineEnds);
  const answer = await cleanFile(test.answerPath, lineEnds);
  return {
    ...test,
    inputPath: input.path,
    answerPath: answer.path,
    contentHash: contentHashOf(input.bytes, answer.bytes, test.files),
  };
};
