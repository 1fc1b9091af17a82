import { extname, join } from 'node:path';
import { MAX_TEST_BYTES } from '../model/test-plan.js';
import { AssizeError } from '../support/errors.js';
import { listFiles, readBounded } from '../support/files.js';
import { groupBy } from '../support/group-by.js';

export interface StoredTest {
  /** Its path in the folder, without the extension. */
  name: string;
  inputPath: string;
  answerPath: string | undefined;
}

const ANSWER_ENDINGS = ['.ans', '.out', '.a', '.in.a'];

const stemOf = (input: string): string => input.slice(0, -'.in'.length);

/** The `.in` files under a folder, each with its answer, if any. Letter case counts only between names that differ in nothing else. */
export const findStoredTests = (folder: string): StoredTest[] => {
  const files = listFiles(folder);
  const byLowerCase = groupBy(files, (file) => file.toLowerCase());
  const filesNamed = (name: string): string[] => byLowerCase.get(name.toLowerCase()) ?? [];
  return files
    .filter((file) => extname(file).toLowerCase() === '.in')
    .map((file) => {
      const name = stemOf(file);
      const others = filesNamed(file).filter((other) => other !== file);
      const duplicate = others.find((other) => stemOf(other) === name);
      if (duplicate !== undefined) {
        throw new AssizeError(
          'problem',
          `${join(folder, file)} and ${duplicate} are both the test "${name}". Rename one.`,
        );
      }
      const answers = ANSWER_ENDINGS.flatMap((ending) => filesNamed(name + ending));
      // Beside A.in, a.in must not take A.ans.
      const answer = answers.find((found) => others.length === 0 || found.startsWith(name));
      return { name, inputPath: join(folder, file), answerPath: answer && join(folder, answer) };
    });
};

/** An `.ans` file with no input means a lost test. An `.out` or `.a` file is allowed, since it may be a compiler's output. */
export const refuseStrayAnswers = (folder: string, tests: readonly StoredTest[]): void => {
  const known = new Set(tests.map(({ name }) => `${name}.ans`.toLowerCase()));
  const stray = listFiles(folder).find((file) => /\.ans$/i.test(file) && !known.has(file.toLowerCase()));
  if (stray !== undefined) {
    const wanted = `${stray.slice(0, -'.ans'.length)}.in`;
    throw new AssizeError('problem', `${join(folder, stray)} has no input. Add ${wanted}, or remove the answer.`);
  }
};

export const requireAnswer = (test: StoredTest): StoredTest & { answerPath: string } => {
  if (test.answerPath === undefined) {
    const beside = `${stemOf(test.inputPath)}.ans`;
    throw new AssizeError('problem', `${test.inputPath} has no answer. Put it in ${beside} (or .out, or .a).`);
  }
  return { ...test, answerPath: test.answerPath };
};

export const readTestFile = (path: string): Buffer => readBounded(path, MAX_TEST_BYTES, 'problem');
