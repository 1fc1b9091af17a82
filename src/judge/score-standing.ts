import type { Test } from '../model/problem.js';
import type { GroupResult, TestResult } from '../model/result.js';

export interface Score {
  score: number;
  groups: GroupResult[];
  /** The first failure that counts. */
  failure: Pick<TestResult, 'verdict' | 'message'> | undefined;
  /** Some part of it was accepted, by the problem's own rules. */
  isAcceptedInPart: boolean;
}

/** Follows results in test order, and knows which tests can still change the score. */
export interface Standing {
  /** The result as it stands once the checker's score is set against the test's worth. */
  rule(test: Test, result: TestResult): TestResult;
  record(test: Test, result: TestResult): void;
  /** Once false for a test that is still to be recorded, it stays false. */
  matters(test: Test): boolean;
  /** For when every test is recorded. */
  score(): Score;
}
