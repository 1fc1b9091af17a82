import { statSync } from 'node:fs';
import type { TestCase } from '../model/test-plan.js';

/** Each test with the size of its input, smallest first. */
export const sortBySize = (tests: readonly TestCase[]): { test: TestCase; bytes: number }[] =>
  tests.map((test) => ({ test, bytes: statSync(test.inputPath).size })).sort((a, b) => a.bytes - b.bytes);

export const smallestFirst = (tests: readonly TestCase[]): TestCase[] => sortBySize(tests).map(({ test }) => test);
