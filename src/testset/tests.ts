import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Runtime } from '../languages/runtime.js';
import type { Problem, TestCase, TestOptions } from '../model/problem.js';
import { cacheRoot } from '../support/cache.js';
import { isWithin } from '../support/files.js';

/** Keeps a problem's files from every program, wherever they lie. */
export const hideProblem = ({ sandbox }: Runtime, problem: Problem): void => {
  // A problem that was given as loose parts has no folder.
  if (problem.directory !== '') {
    sandbox.hide(problem.directory);
  }
  for (const code of [
    problem.reference,
    problem.brute,
    problem.generator,
    problem.checker,
    problem.interactor,
    ...problem.validators,
  ]) {
    if (code !== undefined && 'path' in code) {
      sandbox.hide(code.path);
    }
  }
};

/** A problem's tests, in judging order, and hidden from every program. */
export const testsOf = async (problem: Problem, runtime: Runtime, options: TestOptions): Promise<TestCase[]> => {
  hideProblem(runtime, problem);
  const tests = await problem.loadTests(problem, runtime, options);
  // Links may lead out of the problem's folder. The cache has none, and is hidden whole.
  const cache = cacheRoot();
  for (const path of tests
    .flatMap((test) => [test.inputPath, test.answerPath])
    .filter((file) => !isWithin(file, cache))) {
    runtime.sandbox.hide(lstatSync(path).isSymbolicLink() ? path : dirname(path));
  }
  return tests;
};
