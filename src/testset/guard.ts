// Guards for tests: see support/file-guard.ts.

import { readTestFile } from '../formats/stored-tests.js';
import type { TestCase } from '../model/test-plan.js';
import { FileGuard, type GuardedFiles } from '../support/file-guard.js';
import { isFile } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { itemAt } from '../support/required.js';

type TestFiles = Pick<TestCase, 'inputPath' | 'answerPath' | 'files'>;

/** The input, the answer, and then any further files. */
export const pathsOfTest = ({ inputPath, answerPath, files = {} }: TestFiles): string[] => [
  inputPath,
  answerPath,
  ...Object.values(files),
];

/** `contents` are in the order of `pathsOfTest`. */
export const hashOfContents = (contents: readonly Buffer[]): string =>
  hashOf(...contents.map((bytes, index) => (index < 2 ? bytes : hashOf(bytes))));

/** The test with a guard. `remake` resolves to the files' new paths, if it cannot put them back where they were. */
export const guardTest = (
  test: TestCase,
  { remake, cure }: Pick<GuardedFiles, 'cure'> & { remake(): Promise<readonly string[] | undefined> },
): TestCase => {
  let paths: readonly string[] = pathsOfTest(test);
  const guard = new FileGuard({
    name: `The test ${test.inputPath}`,
    paths: () => paths,
    areRight: () => hashOfContents(paths.map(readTestFile)) === test.contentHash,
    async remake() {
      paths = (await remake()) ?? paths;
    },
    cure,
  });
  return { ...test, guard };
};

export const guardsOfTests = (tests: readonly TestCase[]): FileGuard[] => tests.flatMap(({ guard }) => guard ?? []);

/** The test with the paths where its files are now. */
export const locateTest = (test: TestCase): TestCase => {
  const paths = test.guard?.paths;
  if (paths === undefined) {
    return test;
  }
  const files = Object.keys(test.files ?? {}).map((name, index) => [name, itemAt(paths, index + 2)]);
  return { ...test, inputPath: itemAt(paths, 0), answerPath: itemAt(paths, 1), files: Object.fromEntries(files) };
};

/** The test's own files that have changed or gone, and whose place a copy has taken. */
export const replacedFilesOf = (test: TestCase): string[] =>
  pathsOfTest(test).filter((path, index) => {
    const copy = test.guard?.paths[index] ?? path;
    return copy !== path && !(isFile(path) && isFile(copy) && readTestFile(path).equals(readTestFile(copy)));
  });
