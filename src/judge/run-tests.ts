import pLimit from 'p-limit';
import type { Runtime } from '../language/runtime.js';
import type { Group, Test } from '../problem/problem.js';
import type { JudgeEvent, TestResult } from './result.js';
import { runTest, unrunTest } from './run-test.js';
import { isFailure, Standing } from './score.js';
import type { Trial } from './trial.js';

export interface RunTestsOptions {
  /** Run every test, even those that can no longer change the score. */
  all?: boolean | undefined;
  /** Keep the talk of an interactive problem in each test's result. */
  transcript?: boolean | undefined;
  /** How many of this submission's tests may be under way at once. */
  width: number;
  onProgress?: ((event: JudgeEvent) => void) | undefined;
}

/** How many failures on secret tests keep their details. */
const DETAILED_FAILURES = 3;

/**
 * Tests start ahead of their turn, to fill the job slots, but each is ruled on in order and from earlier tests alone.
 * One that turns out not to matter is stopped and reported as skipped, so the result is the same whatever the width.
 */
export const runTests = async (
  runtime: Runtime,
  trial: Trial,
  groups: readonly Group[],
  tests: readonly Test[],
  options: RunTestsOptions,
): Promise<TestResult[]> => {
  const standing = new Standing(groups);
  const running = new Map<Test, AbortController>();
  let finished = false;
  const matters = (test: Test): boolean =>
    !finished && !runtime.signal?.aborted && (options.all === true || standing.matters(test));
  const stopNeedless = (): void => {
    for (const [test, controller] of running) {
      if (!matters(test)) {
        controller.abort();
      }
    }
  };
  const attempt = async (test: Test): Promise<TestResult | undefined> => {
    if (!matters(test)) {
      return undefined;
    }
    const controller = new AbortController();
    running.set(test, controller);
    try {
      return await runTest({ ...runtime, signal: controller.signal }, trial, test);
    } catch (error) {
      return controller.signal.aborted ? undefined : Promise.reject(error);
    } finally {
      running.delete(test);
    }
  };

  runtime.signal?.addEventListener('abort', stopNeedless);
  const limit = pLimit(options.width);
  const attempts = tests.map((test) => limit(attempt, test));
  const settled = Promise.allSettled(attempts);
  const results: TestResult[] = [];
  let detailed = 0;
  try {
    for (const [index, test] of tests.entries()) {
      const result = (matters(test) ? await attempts[index] : undefined) ?? unrunTest(test, 'SKIPPED');
      runtime.signal?.throwIfAborted();
      if (isFailure(result)) {
        standing.record(test, result);
        // With a verdict of JE there is no score to work out, and a checker that hangs would do so on every test.
        finished ||= result.verdict === 'JE' && !options.all && !results.some(isFailure);
        stopNeedless();
        if (!test.sample && ++detailed > DETAILED_FAILURES) {
          delete result.failure;
        }
      }
      results.push(result);
      options.onProgress?.({ type: 'test', test: result, done: index + 1, total: tests.length });
    }
    return results;
  } finally {
    finished = true;
    stopNeedless();
    runtime.signal?.removeEventListener('abort', stopNeedless);
    await settled;
  }
};
