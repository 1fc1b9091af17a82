import { statSync } from 'node:fs';
import { readTestFile } from '../formats/stored-tests.js';
import { type Program, restoreNames } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { TestCase } from '../model/problem.js';
import type { Failure, TestResult, TestVerdict } from '../model/result.js';
import type { CheckOutcome } from '../programs/compare/outcome.js';
import { requireRoom } from '../support/disk.js';
import { AssizeError } from '../support/errors.js';
import { MIB } from '../support/units.js';
import { excerpt, excerptPair } from './excerpt.js';
import { perform } from './perform.js';
import type { Execution } from './run-submission.js';
import type { Trial } from './trial.js';

export const unrunTest = (test: TestCase, verdict: TestVerdict, message = ''): TestResult => ({
  name: test.name,
  verdict,
  cpuMs: 0,
  wallMs: 0,
  memoryKiB: 0,
  message,
  ...(test.sample && { sample: true }),
});

const describeFailure = (
  program: Program,
  test: TestCase,
  { run }: Execution,
  outcome: CheckOutcome | undefined,
): Failure => {
  const answer = readTestFile(test.answerPath);
  return {
    input: excerpt(readTestFile(test.inputPath)),
    ...(outcome === undefined
      ? { expected: excerpt(answer), actual: excerpt(run.stdout) }
      : excerptPair(run.stdout, answer, outcome)),
    stderr: restoreNames(run.stderr, program),
    inputPath: test.inputPath,
    answerPath: test.answerPath,
  };
};

/** A failure of the judge or of the problem is a JE. Throws only when aborted. */
export const runTest = async (runtime: Runtime, trial: Trial, test: TestCase): Promise<TestResult> => {
  const { program, problem } = trial;
  try {
    const { execution, outcome, transcript } = await perform(runtime, trial, {
      ...test,
      input: test.inputPath,
      answer: test.answerPath,
    });
    const { cpuMs, wallMs, memoryKiB } = execution.run;
    const { verdict, message } = outcome ?? execution;
    const { share, points } = outcome ?? {};
    if (verdict !== 'AC' && problem.io.outputFile !== undefined) {
      // Its output file may have been cut short.
      requireRoom(
        runtime.sandbox.temporaryFolder,
        statSync(test.inputPath).size + statSync(test.answerPath).size + MIB,
      );
    }
    const result = {
      ...unrunTest(test, verdict, message),
      cpuMs,
      wallMs,
      memoryKiB,
      ...(share !== undefined && { share }),
      ...(points !== undefined && { points }),
      ...(transcript !== undefined && { transcript }),
    };
    return verdict === 'AC' ? result : { ...result, failure: describeFailure(program, test, execution, outcome) };
  } catch (error) {
    if (error instanceof AssizeError && !runtime.signal?.aborted) {
      return unrunTest(test, 'JE', error.message);
    }
    throw error;
  }
};
