import { statSync } from 'node:fs';
import type { CheckOutcome } from '../check/outcome.js';
import { type Program, restoreNames } from '../language/program.js';
import type { Runtime } from '../language/runtime.js';
import type { Check } from '../problem/checker.js';
import type { Problem, Test } from '../problem/problem.js';
import { readTestFile } from '../problem/stored-tests.js';
import { requireRoom } from '../support/disk.js';
import { AssizeError } from '../support/errors.js';
import { MIB } from '../support/units.js';
import { excerpt, excerptPair } from './excerpt.js';
import type { Failure, TestResult, TestVerdict } from './result.js';
import { type Execution, runSubmission } from './run-submission.js';

/** A compiled submission and what it is judged by. */
export interface Trial {
  program: Program;
  problem: Pick<Problem, 'limits' | 'io'>;
  check: Check;
}

export const unrunTest = (test: Test, verdict: TestVerdict, message = ''): TestResult => ({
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
  test: Test,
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
export const runTest = async (
  runtime: Runtime,
  { program, problem, check }: Trial,
  test: Test,
): Promise<TestResult> => {
  try {
    const execution = await runSubmission(runtime, program, problem, test.inputPath);
    // A checker module cannot be stopped once it has started.
    runtime.signal?.throwIfAborted();
    const { cpuMs, wallMs, memoryKiB, stdout: output } = execution.run;
    const readInput = (): Buffer => readTestFile(test.inputPath);
    const outcome =
      execution.verdict === 'AC'
        ? await check({ readInput, output, answer: readTestFile(test.answerPath) })
        : undefined;
    const { verdict, message } = outcome ?? execution;
    if (verdict !== 'AC' && problem.io.outputFile !== undefined) {
      // Its output file may have been cut short.
      requireRoom(
        runtime.sandbox.temporaryFolder,
        statSync(test.inputPath).size + statSync(test.answerPath).size + MIB,
      );
    }
    const result = { ...unrunTest(test, verdict, message), cpuMs, wallMs, memoryKiB };
    return verdict === 'AC' ? result : { ...result, failure: describeFailure(program, test, execution, outcome) };
  } catch (error) {
    if (error instanceof AssizeError && !runtime.signal?.aborted) {
      return unrunTest(test, 'JE', error.message);
    }
    throw error;
  }
};
