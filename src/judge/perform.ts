import { join } from 'node:path';
import type { Runtime } from '../languages/runtime.js';
import { runKattisValidator, takeFeedback } from '../programs/protocols/kattis.js';
import { writeAtomically } from '../support/files.js';
import { withFiles } from '../support/temporary.js';
import { interact } from './interact.js';
import { runSubmission } from './run-submission.js';
import { bytesOf, type Exhibit, type Performance, type Referee, type Trial } from './trial.js';

const runAndCheck = async (runtime: Runtime, trial: Trial, exhibit: Exhibit): Promise<Performance> => {
  const { input, answer, args, files, checkerArgs } = exhibit;
  const execution = await runSubmission(runtime, trial, { stdin: input, args, files });
  // A checker module cannot be stopped once it has started.
  runtime.signal?.throwIfAborted();
  if (execution.verdict !== 'AC') {
    return { execution, outcome: undefined };
  }
  return {
    execution,
    outcome: await trial.check({
      readInput: () => bytesOf(input),
      output: execution.run.stdout,
      answer: bytesOf(answer),
      args: checkerArgs,
    }),
  };
};

/** A test's time and memory are those of its dearest pass. */
const joinPasses = (earlier: Performance | undefined, latest: Performance): Performance => {
  const [a, b] = [(earlier ?? latest).execution.run, latest.execution.run];
  const most = {
    cpuMs: Math.max(a.cpuMs, b.cpuMs),
    wallMs: Math.max(a.wallMs, b.wallMs),
    memoryKiB: Math.max(a.memoryKiB, b.memoryKiB),
  };
  const transcript =
    earlier?.transcript === undefined ? latest.transcript : `${earlier.transcript}\n---\n${latest.transcript}`;
  return { ...latest, execution: { ...latest.execution, run: { ...b, ...most } }, transcript };
};

/** The referee's folder lasts through the passes. The submission starts afresh in each. */
const runPasses = async (
  runtime: Runtime,
  trial: Trial,
  referee: Referee,
  exhibit: Exhibit,
  folder: string,
): Promise<Performance> => {
  const check: Trial['check'] = ({ output, args = [] }) =>
    runKattisValidator(runtime, referee.program, folder, output, [...(referee.args ?? []), ...args]);
  let performance: Performance | undefined;
  for (let pass = 1, { input } = exhibit; ; pass++) {
    const given = { ...exhibit, input };
    const latest = referee.isInteractive
      ? await interact(runtime, trial, referee, given, folder)
      : await runAndCheck(runtime, { ...trial, check }, given);
    performance = joinPasses(performance, latest);
    const next =
      referee.maxPasses > 1 && latest.outcome?.verdict === 'AC' ? takeFeedback(folder, 'nextpass.in') : undefined;
    if (next === undefined) {
      return performance;
    }
    if (pass === referee.maxPasses) {
      const message = `The output validator ${referee.program.source.name} asks for more than ${pass} passes. Raise validation_passes, or mend it.`;
      return { ...performance, outcome: { verdict: 'JE', message } };
    }
    input = next;
    writeAtomically(join(folder, 'input'), next);
  }
};

/** Runs a submission on one test, in whatever way the problem has it, and has the result checked. */
export const perform = (runtime: Runtime, trial: Trial, exhibit: Exhibit): Promise<Performance> => {
  const { referee } = trial;
  if (referee === undefined) {
    return runAndCheck(runtime, trial, exhibit);
  }
  return withFiles({ input: bytesOf(exhibit.input), answer: bytesOf(exhibit.answer) }, (folder) =>
    runPasses(runtime, trial, referee, exhibit, folder),
  );
};
