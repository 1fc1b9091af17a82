import type { TestVerdict, Verdict } from '../../model/result.js';
import type { ExpectedVerdict } from '../../model/solution.js';
import type { Isolation } from '../../sandbox/run.js';

export type CheckName =
  'tests' | 'groups' | 'answers' | 'brute' | 'checker' | 'bounds' | 'solutions' | 'time' | 'determinism';

export interface Finding {
  level: 'warning' | 'failed';
  /** Names the file, the cause and the fix. It may span lines, and quote a program's output. */
  message: string;
}

export interface CheckResult {
  name: CheckName;
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  /** What was checked, or why the check was skipped. */
  summary: string;
  findings: Finding[];
}

export interface SolutionResult {
  name: string;
  expected: readonly ExpectedVerdict[];
  /** The verdict of its first failing test, as `judge` gives it. SKIPPED if it cannot be run on this machine. */
  verdict: TestVerdict;
  message: string;
  /** One for each test, in order. SKIPPED where it was not run. */
  verdicts: TestVerdict[];
  /** CPU time on its slowest test, divided by its language's time factor. */
  slowestMs: number;
}

export interface VerifyResult {
  schema: 1;
  problem: string;
  seed: string;
  /** No check failed. */
  sound: boolean;
  /** Null if the problem could not be loaded, so nothing ran. */
  isolation: Isolation | null;
  checks: CheckResult[];
  /** `hash` is that of the input. */
  tests: { name: string; groups: readonly string[]; sample: boolean; hash: string }[];
  solutions: SolutionResult[];
  /** A limit with a margin on both sides. Null if there is none, or nothing to measure. */
  suggestedTimeMs: number | null;
}

export type VerifyEvent =
  | { type: 'generating'; done: number; total: number }
  | { type: 'checking'; check: CheckName }
  | { type: 'solution'; name: string; verdict: Verdict | 'SKIPPED'; done: number; total: number };
