import { statSync } from 'node:fs';
import type { TestCase } from '../../model/test-plan.js';

/** Smallest input first. */
export const bySize = (tests: readonly TestCase[]): TestCase[] =>
  tests
    .map((test) => ({ test, bytes: statSync(test.inputPath).size }))
    .sort((a, b) => a.bytes - b.bytes)
    .map(({ test }) => test);
