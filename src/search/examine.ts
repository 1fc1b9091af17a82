// One program on one valid input.

import { perform } from '../judge/perform.js';
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Check } from '../programs/checker.js';
import type { CheckOutcome } from '../programs/compare/outcome.js';
import { AssizeError } from '../support/errors.js';
import { faultOn } from './fault.js';
import type { Case, Oracle } from './oracle.js';
import type { Failing, Probe } from './probe.js';

export interface Suspect {
  runtime: Runtime;
  oracle: Oracle;
  program: Program;
}

/** Told from the commands and not from a clock, so that a seed gives the same result on any machine. */
export const startsQuickly = ({ program, oracle }: Suspect): boolean =>
  program.language.run[0]!.startsWith('{dir}') && !oracle.startsSlowly;

export interface ExamineOptions {
  /** Multiplies the time limit, and the memory limit if it is above 1. */
  slack?: number | undefined;
  /** Ask the checker even about an output that equals the answer, which shows up a broken checker. */
  alwaysCheck?: boolean;
  alone?: boolean;
}

const ACCEPTED: CheckOutcome = { verdict: 'AC', message: '' };

export const examine = async (
  { runtime, oracle, program }: Suspect,
  { input, answer }: Case,
  { slack = 1, alwaysCheck, alone }: ExamineOptions = {},
): Promise<Failing | undefined> => {
  const { limits, io, trialArgs } = oracle.problem;
  const eased = {
    ...limits,
    timeMs: limits.timeMs * slack,
    memoryBytes: Math.round(limits.memoryBytes * Math.max(1, slack)),
  };
  const check: Check = async (checked) =>
    answer === undefined || (!alwaysCheck && answer.equals(checked.output)) ? ACCEPTED : oracle.check(checked);
  const trial = { program, problem: { limits: eased, io }, check, referee: oracle.referee, alone };
  const { execution, outcome } = await perform(runtime, trial, {
    input,
    answer: answer ?? Buffer.alloc(0),
    checkerArgs: trialArgs,
  });
  runtime.signal?.throwIfAborted();
  const { verdict, message } = outcome ?? execution;
  if (verdict === 'JE') {
    throw faultOn(input, message);
  }
  return verdict === 'AC'
    ? undefined
    : { input, answer, verdict: verdict as Failing['verdict'], message, run: execution.run, outcome };
};

/** A failure by time or memory counts only if it comes again with no other program running. */
export const confirm = async (suspect: Suspect, failing: Failing): Promise<Failing | undefined> =>
  failing.verdict === 'TLE' || failing.verdict === 'MLE' ? examine(suspect, failing, { alone: true }) : failing;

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
