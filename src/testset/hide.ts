import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Runtime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import type { TestCase } from '../model/test-plan.js';
import { cacheRoot } from '../support/cache.js';
import { isWithin } from '../support/files.js';

/** Keeps a problem's files from every program, wherever they lie. */
export const hideProblem = ({ sandbox }: Runtime, problem: ProblemSpec): void => {
  // A problem that was given as loose parts has no folder.
  if (problem.directory !== '') {
    sandbox.hide(problem.confinedTo ?? problem.directory);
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

/** Links may lead out of the problem's folder, so each test is hidden where it really lies. The cache is hidden whole. */
export const hideTests = ({ sandbox }: Runtime, tests: readonly TestCase[]): void => {
  const cache = cacheRoot();
  const paths = tests.flatMap(({ inputPath, answerPath }) => [inputPath, answerPath]);
  for (const path of paths.filter((file) => !isWithin(file, cache))) {
    sandbox.hide(lstatSync(path).isSymbolicLink() ? path : dirname(path));
  }
};
