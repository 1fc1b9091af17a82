import { statSync } from 'node:fs';
import { readTestFile } from '../formats/stored-tests.js';
import type { FailureDetails, TestResult, TestVerdict } from '../model/result.js';
import type { TestCase } from '../model/test-plan.js';
import { requireRoom } from '../support/disk.js';
import { AssizeError } from '../support/errors.js';
import { MIB } from '../support/units.js';
import { excerpt, excerptPair } from './excerpt.js';
import { TASK_TYPES } from './tasks/index.js';
import type { RunContext, TestRun } from './tasks/task-type.js';

/** The result of a test on which the submission was not run. */
export const notRun = (test: TestCase, verdict: TestVerdict = 'SKIPPED', message = ''): TestResult => ({
  name: test.name,
  verdict,
  cpuMs: 0,
  wallMs: 0,
  memoryKiB: 0,
  message,
  ...(test.sample && { sample: true }),
});

const describeFailure = ({ inputPath, answerPath }: TestCase, run: TestRun, answer: Buffer): FailureDetails => ({
  input: excerpt(readTestFile(inputPath)),
  ...excerptPair(run.output, answer, run),
  stderr: run.stderr,
  inputPath,
  answerPath,
});

const resultOf = (test: TestCase, run: TestRun): TestResult => {
  const { verdict, message, cpuMs, wallMs, memoryKiB, share, points, transcript } = run;
  return {
    ...notRun(test, verdict, message),
    cpuMs,
    wallMs,
    memoryKiB,
    ...(share !== undefined && { share }),
    ...(points !== undefined && { points }),
    ...(transcript !== undefined && { transcript }),
  };
};

/** A failure of the judge or of the problem is a JE. Throws only when aborted. */
export const runTest = async (context: RunContext, test: TestCase): Promise<TestResult> => {
  const { runtime, problem } = context;
  const { inputPath, answerPath } = test;
  try {
    const run = await TASK_TYPES[problem.task].runTest(context, { ...test, input: inputPath, answer: answerPath });
    if (run.verdict !== 'AC' && problem.io.outputFile !== undefined) {
      // A full disk may have cut the output file short, which is not the submission's fault.
      requireRoom(runtime.sandbox.temporaryFolder, statSync(inputPath).size + statSync(answerPath).size + MIB);
    }
    if (run.verdict === 'AC') {
      return resultOf(test, run);
    }
    const answer = readTestFile(answerPath);
    context.hintFinder?.examine(test.name, { ...run, answer });
    return { ...resultOf(test, run), failure: describeFailure(test, run, answer) };
  } catch (error) {
    if (error instanceof AssizeError && !runtime.signal?.aborted) {
      return notRun(test, 'JE', error.message);
    }
    throw error;
  }
};
