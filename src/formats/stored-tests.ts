import { MAX_TEST_BYTES } from '../model/test-plan.js';
import { AssizeError } from '../support/errors.js';
import { readBounded } from '../support/files.js';
import { findTests, type StoredTest } from './folder/find-tests.js';

/** The tests under a folder of a problem that has a reference, each with its answer, if any. */
export const findStoredTests = (folder: string): StoredTest[] => findTests(folder, { hasReference: true }).tests;

export type AnsweredTest = StoredTest & { answerPath: string };

/** `otherCure` is a further sentence of advice. */
export const requireAnswer = (test: StoredTest, otherCure = ''): AnsweredTest => {
  if (test.answerPath === undefined) {
    const beside = test.inputPath.replace(/in$/i, 'ans');
    const message = `${test.inputPath} has no answer. Put it in ${beside} (or .out, or .a). ${otherCure}`;
    throw new AssizeError('problem', message.trimEnd());
  }
  return { ...test, answerPath: test.answerPath };
};

export const readTestFile = (path: string): Buffer => readBounded(path, MAX_TEST_BYTES, 'problem');
