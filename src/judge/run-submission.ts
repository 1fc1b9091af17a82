import { commandOf, type Program, ranOutOfMemory, workFilesOf } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Limits, Problem } from '../model/problem.js';
import type { Verdict } from '../model/result.js';
import { describeEnd } from '../sandbox/describe.js';
import { type Limit, type RunLimits, type RunRequest, type RunResult, succeeded } from '../sandbox/run.js';
import { formatSize } from '../support/units.js';

/** A run, and the verdict that it earns before its output is looked at. */
export interface Execution {
  run: RunResult;
  /** AC if it ended well. */
  verdict: Verdict;
  message: string;
}

/** Jobs slow each other down. With company a program may run this far past its limit, to show whether it is near. */
const HEADROOM = 1.5;

const LIMIT_VERDICTS: Readonly<Record<Limit, Verdict>> = {
  ...{ cpu: 'TLE', wall: 'TLE', memory: 'MLE', tasks: 'RTE' },
  ...{ stdout: 'OLE', stderr: 'OLE', files: 'OLE' },
};

/** A problem's limits for one program's language. */
export const runLimitsOf = (
  { timeMs, memoryBytes, outputBytes }: Limits,
  { timeFactor }: { timeFactor: number },
): RunLimits => {
  const cpuMs = Math.round(timeMs * timeFactor);
  return { cpuMs, wallMs: 2 * cpuMs + 1000, memoryBytes, outputBytes };
};

const classify = (program: Program, measured: RunResult, limits: RunLimits): Execution => {
  // Time comes first: without headroom, the program would have been stopped before it did anything else.
  const run: RunResult = measured.cpuMs > limits.cpuMs ? { ...measured, exceeded: 'cpu' } : measured;
  if (succeeded(run)) {
    return { run, verdict: 'AC', message: '' };
  }
  if (run.exceeded === undefined && ranOutOfMemory(program, run)) {
    return {
      run,
      verdict: 'MLE',
      message: `The program asked for more than ${formatSize(limits.memoryBytes)} of memory.`,
    };
  }
  return {
    run,
    verdict: run.exceeded === undefined ? 'RTE' : LIMIT_VERDICTS[run.exceeded],
    message: `The program ${describeEnd(run, limits)}.`,
  };
};

/** Too slow by so little, or on so busy a machine, that other jobs may be to blame. */
const isDoubtful = (run: RunResult, limits: RunLimits): boolean =>
  run.exceeded === 'wall'
    ? run.queuedMs === 0 || run.queuedMs > limits.wallMs / 10
    : run.exceeded !== 'cpu' && run.cpuMs > limits.cpuMs;

/** Runs a submission on one input. Throws if the sandbox fails. */
export const runSubmission = async (
  runtime: Runtime,
  {
    program,
    problem,
    alone,
  }: { program: Program; problem: Pick<Problem, 'limits' | 'io'>; alone?: boolean | undefined },
  { args = [], ...given }: Pick<RunRequest, 'stdin' | 'files' | 'peer'> & { args?: readonly string[] | undefined },
): Promise<Execution> => {
  const { sandbox, signal } = runtime;
  const limits = runLimitsOf(problem.limits, program.language);
  const command = commandOf(runtime, program, limits);
  const request = {
    ...command,
    args: [...command.args, ...args],
    ...problem.io,
    ...given,
    files: { ...workFilesOf(program), ...given.files },
    limits,
  };
  if (sandbox.jobs > 1 && !alone) {
    const run = await sandbox.run({ ...request, limits: { ...limits, cpuMs: limits.cpuMs * HEADROOM } }, { signal });
    if (!isDoubtful(run, limits)) {
      return classify(program, run, limits);
    }
  }
  return classify(program, await sandbox.run(request, { signal, alone: true }), limits);
};
