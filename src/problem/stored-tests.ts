import { extname, join } from 'node:path';
import { cachedFile } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { listFiles, readBounded } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { cleanData } from '../support/text.js';
import { MAX_TEST_BYTES } from './problem.js';

export interface StoredTest {
  /** Its path in the folder, without the extension. */
  name: string;
  inputPath: string;
  answerPath: string | undefined;
}

const ANSWER_ENDINGS = ['.ans', '.out', '.a', '.in.a'];

/** The `.in` files under a folder, each with the answer beside it, if any. Letter case does not matter. */
export const findStoredTests = (folder: string): StoredTest[] => {
  const files = listFiles(folder);
  const exact = new Set(files);
  const byLowerCase = new Map(files.map((file) => [file.toLowerCase(), file]));
  return files
    .filter((file) => extname(file).toLowerCase() === '.in')
    .map((file) => {
      const name = file.slice(0, -'.in'.length);
      const names = ANSWER_ENDINGS.map((ending) => name + ending);
      const answer = names
        .map((wanted) => (exact.has(wanted) ? wanted : byLowerCase.get(wanted.toLowerCase())))
        .find(Boolean);
      return { name, inputPath: join(folder, file), answerPath: answer && join(folder, answer) };
    });
};

export const requireAnswer = (test: StoredTest): StoredTest & { answerPath: string } => {
  if (test.answerPath === undefined) {
    const beside = `${test.inputPath.slice(0, -'.in'.length)}.ans`;
    throw new AssizeError('problem', `${test.inputPath} has no answer. Put it in ${beside} (or .out, or .a).`);
  }
  return { ...test, answerPath: test.answerPath };
};

export const readTestFile = (path: string): Buffer => readBounded(path, MAX_TEST_BYTES, 'problem');

/** The file itself, or a cached copy if it has a BOM or CRLF, which would trip a correct program. */
export const cleanCopyOf = (path: string): string => {
  const bytes = readTestFile(path);
  const clean = cleanData(bytes);
  return clean === bytes ? path : cachedFile('data', hashOf(clean), clean);
};
