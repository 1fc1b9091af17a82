// A package may link one test into several groups. Such twins share a run.
import { realpathSync } from 'node:fs';
import type { TestCase } from '../model/problem.js';
import type { TestResult } from '../model/result.js';

const resolved = (path: string): string => {
  try {
    return realpathSync.native(path);
  } catch {
    // The run reports it.
    return path;
  }
};

/** For each test, all those that would run just as it does. Twins get the same array. */
export const findTwins = (tests: readonly TestCase[]): Map<TestCase, readonly TestCase[]> => {
  const byKey = new Map<string, TestCase[]>();
  return new Map(
    tests.map((test) => {
      const { inputPath, answerPath, args = [], checkerArgs = [], files = {} } = test;
      const paths = [inputPath, answerPath, ...Object.values(files)].map(resolved);
      const key = JSON.stringify([paths, args, checkerArgs, Object.keys(files)]);
      const twins = byKey.get(key) ?? [];
      byKey.set(key, twins);
      twins.push(test);
      return [test, twins];
    }),
  );
};

/** A twin's result, as that of `test`. */
export const resultFor = (test: TestCase, { sample: _, ...result }: TestResult): TestResult => ({
  ...result,
  name: test.name,
  ...(test.sample && { sample: true }),
  ...(result.failure && { failure: { ...result.failure, inputPath: test.inputPath, answerPath: test.answerPath } }),
});
