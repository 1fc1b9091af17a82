// The submission runs afresh for as long as a Kattis output validator gives it a next input. Each pass is a batch run,
// or an interaction if the validator is an interactor.
import { join } from 'node:path';
import { NEXT_INPUT, takeFeedback } from '../../programs/protocols/kattis-feedback.js';
import { writeAtomically } from '../../support/files.js';
import { withFiles } from '../../support/temporary.js';
import { runAndCheck } from './batch.js';
import { interact } from './interactive.js';
import { bytesOf, type RunContext, type TaskType, type TestData, type TestRun } from './task-type.js';

/** Where the submission itself fails, the validator is not heard again, so its messages so far are carried over. */
const withEarlierMessages = (earlier: TestRun, latest: TestRun): Partial<TestRun> => {
  if (['AC', 'WA', 'JE'].includes(latest.verdict)) {
    return {};
  }
  const after = (message: string): string =>
    message ? `${latest.message} Earlier passes: ${message}` : latest.message;
  return {
    message: after(earlier.message),
    ...(earlier.teamMessage !== undefined && { teamMessage: after(earlier.teamMessage) }),
    ...(earlier.judgeMessage !== undefined && { judgeMessage: earlier.judgeMessage }),
  };
};

/** A test's time and memory are the most that any of its passes used. */
const joinPasses = (earlier: TestRun, latest: TestRun): TestRun => ({
  ...latest,
  ...withEarlierMessages(earlier, latest),
  cpuMs: Math.max(earlier.cpuMs, latest.cpuMs),
  wallMs: Math.max(earlier.wallMs, latest.wallMs),
  memoryKiB: Math.max(earlier.memoryKiB, latest.memoryKiB),
  transcript: earlier.transcript === undefined ? undefined : `${earlier.transcript}\n---\n${latest.transcript}`,
});

/** The validator's `folder` lasts through all the passes. */
const runPasses = async (context: RunContext, test: TestData, folder: string): Promise<TestRun> => {
  const { maxPasses = 1, evaluator } = context.problem;
  const runPass = evaluator.interactor === undefined ? runAndCheck : interact;
  let run = await runPass(context, test, folder);
  for (let passes = 1; run.verdict === 'AC'; passes++) {
    const input = takeFeedback(folder, NEXT_INPUT);
    if (input === undefined) {
      break;
    }
    if (passes === maxPasses) {
      const message = `The output validator asks for more than ${maxPasses} passes. Raise validation_passes, or fix it.`;
      return { ...run, verdict: 'JE', message };
    }
    writeAtomically(join(folder, 'input'), input);
    run = joinPasses(run, await runPass(context, { ...test, input }, folder));
  }
  return run;
};

export const multiPass: TaskType = {
  runTest: (context, test) =>
    withFiles(
      { input: bytesOf(test.input), answer: bytesOf(test.answer) },
      (folder) => runPasses(context, test, folder),
      ['input'],
    ),
  whyOutputIsNotEnough: 'the problem has several passes',
};
