import type { Verdict } from '../model/result.js';
import type { CheckOutcome } from '../programs/compare/outcome.js';
import type { RunResult } from '../sandbox/run.js';

/** A valid input on which a solution fails. */
export interface Failing {
  input: Buffer;
  /** Undefined if the solution broke a limit or crashed on an input too large for the reference. */
  answer: Buffer | undefined;
  verdict: Exclude<Verdict, 'AC' | 'CE' | 'JE'>;
  message: string;
  run: RunResult;
  /** Set if the checker was asked. */
  outcome: CheckOutcome | undefined;
}

/** What shrinking may ask about one solution. */
export interface Probe {
  /** Lets the attempts that `start` begins share one watchdog over the problem's modules. */
  together?: (start: () => void) => void;
  /** The reference's answer. Undefined if the input is invalid, or too much for the reference. */
  answer(input: Buffer): Promise<Buffer | undefined>;
  /**
   * Validates, runs and checks. Undefined unless the input is valid and the solution fails on it.
   * `slack` multiplies the time limit and, if above 1, the memory limit, to ask whether a failure is well past them.
   */
  attempt(input: Buffer, slack?: number): Promise<Failing | undefined>;
}
