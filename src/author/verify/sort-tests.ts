import { statSync } from 'node:fs';
import type { TestCase } from '../../model/test-plan.js';

/** Sorts tests by the size of their input. */
export const smallestFirst = (tests: readonly TestCase[]): TestCase[] =>
  tests
    .map((test) => ({ test, bytes: statSync(test.inputPath).size }))
    .sort((a, b) => a.bytes - b.bytes)
    .map(({ test }) => test);
