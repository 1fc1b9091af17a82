import pLimit from 'p-limit';
import type { Runtime } from '../languages/runtime.js';
import type { Scoring } from '../model/groups.js';
import type { TestCase } from '../model/problem.js';
import type { JudgeEvent, TestResult } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { onAbort } from '../support/signals.js';
import { runTest, unrunTest } from './run-test.js';
import { findTwins, resultFor } from './run-tests-once.js';
import { ScoreTracker } from './scorer.js';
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
  scoring: Scoring,
  tests: readonly TestCase[],
  options: RunTestsOptions,
): Promise<TestResult[]> => {
  const tracker = new ScoreTracker(scoring, tests);
  const twinsOf = findTwins(tests);
  const runs = new Map<readonly TestCase[], Promise<TestResult | undefined>>();
  const running = new Map<readonly TestCase[], AbortController>();
  let finished = false;
  const matters = (test: TestCase): boolean =>
    !finished && !runtime.signal?.aborted && (options.all === true || tracker.needs(test));
  const stopNeedless = (): void => {
    for (const [twins, controller] of running) {
      if (!twins.some(matters)) {
        controller.abort();
      }
    }
  };
  const run = async (test: TestCase, twins: readonly TestCase[]): Promise<TestResult | undefined> => {
    const controller = new AbortController();
    running.set(twins, controller);
    try {
      return await runTest({ ...runtime, signal: controller.signal }, trial, test);
    } catch (error) {
      return controller.signal.aborted ? undefined : Promise.reject(error);
    } finally {
      running.delete(twins);
    }
  };
  const attempt = async (test: TestCase): Promise<TestResult | undefined> => {
    if (!matters(test)) {
      return undefined;
    }
    const twins = twinsOf.get(test)!;
    runs.set(twins, runs.get(twins) ?? run(test, twins));
    const result = await runs.get(twins);
    return result && tracker.review(test, resultFor(test, result));
  };

  const stopListening = onAbort(runtime.signal, stopNeedless);
  const limit = pLimit(options.width);
  const attempts = tests.map((test) => limit(attempt, test));
  const settled = Promise.allSettled(attempts);
  const results: TestResult[] = [];
  let detailed = 0;
  try {
    for (const [index, test] of tests.entries()) {
      const result = (matters(test) ? await attempts[index] : undefined) ?? unrunTest(test, 'SKIPPED');
      runtime.signal?.throwIfAborted();
      tracker.record(test, result);
      if (isFailure(result)) {
        // With a verdict of JE there is no score to work out, and a checker that hangs would do so on every test.
        finished ||= result.verdict === 'JE' && !options.all && !results.some(isFailure);
        if (!test.sample && ++detailed > DETAILED_FAILURES) {
          delete result.failure;
        }
      }
      stopNeedless();
      results.push(result);
      options.onProgress?.({ type: 'test', test: result, done: index + 1, total: tests.length });
    }
    return results;
  } finally {
    finished = true;
    stopNeedless();
    stopListening();
    await settled;
  }
};
