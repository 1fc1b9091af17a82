// One program on one valid input.
import { classify, type Execution, runLimitsOf, runSubmission } from '../judge/run-submission.js';
import { commandOf, type Program } from '../language/program.js';
import type { Runtime } from '../language/runtime.js';
import { AssizeError } from '../support/errors.js';
import { faultOn } from './fault.js';
import type { Case, Oracle } from './oracle.js';
import type { Failing, Probe } from './probe.js';

export interface Suspect {
  runtime: Runtime;
  oracle: Oracle;
  program: Program;
}

const rule = async (
  { oracle, runtime }: Suspect,
  { input, answer }: Case,
  { run, verdict, message }: Execution,
  alwaysCheck = false,
): Promise<Failing | undefined> => {
  if (verdict !== 'AC') {
    return { input, answer, verdict: verdict as Failing['verdict'], message, run, outcome: undefined };
  }
  if (answer === undefined || (!alwaysCheck && answer.equals(run.stdout))) {
    return undefined;
  }
  const outcome = await oracle.check({ readInput: () => input, output: run.stdout, answer });
  runtime.signal?.throwIfAborted();
  if (outcome.verdict === 'JE') {
    throw faultOn(input, outcome.message);
  }
  return outcome.verdict === 'WA'
    ? { input, answer, verdict: 'WA', message: outcome.message, run, outcome }
    : undefined;
};

export interface ExamineOptions {
  /** Multiplies the time limit, and the memory limit if it is above 1. */
  slack?: number | undefined;
  /** Ask the checker even about an output that equals the answer, which shows up a broken checker. */
  alwaysCheck?: boolean;
}

export const examine = async (
  suspect: Suspect,
  given: Case,
  { slack = 1, alwaysCheck }: ExamineOptions = {},
): Promise<Failing | undefined> => {
  const { limits, io } = suspect.oracle.problem;
  const eased = {
    ...limits,
    timeMs: limits.timeMs * slack,
    memoryBytes: Math.round(limits.memoryBytes * Math.max(1, slack)),
  };
  const execution = await runSubmission(suspect.runtime, suspect.program, { limits: eased, io }, given.input);
  return rule(suspect, given, execution, alwaysCheck);
};

/** A failure by time or memory counts only if it comes again with no other program running. */
export const confirm = async (suspect: Suspect, failing: Failing): Promise<Failing | undefined> => {
  if (failing.verdict !== 'TLE' && failing.verdict !== 'MLE') {
    return failing;
  }
  const { runtime, oracle, program } = suspect;
  const limits = runLimitsOf(oracle.problem.limits, program.language);
  const request = { ...commandOf(runtime, program, limits), ...oracle.problem.io, stdin: failing.input, limits };
  const run = await runtime.sandbox.run(request, { signal: runtime.signal, alone: true });
  return rule(suspect, failing, classify(program, run, limits));
};

/** Shrinking may reach inputs that only a lax validator allows. A reference that fails there must not cost the find. */
const solveIfAble = (oracle: Oracle, input: Buffer): Promise<Case | undefined> =>
  oracle
    .solve(input)
    .catch((error: unknown) =>
      error instanceof AssizeError && error.fault === 'problem' ? undefined : Promise.reject(error),
    );

export const probeOf = (suspect: Suspect): Probe => ({
  together: suspect.oracle.together,
  answer: async (input) => (await solveIfAble(suspect.oracle, input))?.answer,
  attempt: async (input, slack) => {
    const solved = await solveIfAble(suspect.oracle, input);
    return solved && examine(suspect, solved, { slack });
  },
});
