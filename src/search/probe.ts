import type { TestRun } from '../judge/tasks/task-type.js';
import type { Verdict } from '../model/result.js';
import type { TestCase } from '../model/test-plan.js';

/** A valid input, with the right answer. */
export interface SolvedInput {
  input: Buffer;
  /** Undefined if the input is too large for the reference. Only a crash or a broken limit can then show. */
  answer: Buffer | undefined;
  /** In a package: a test of the group that the input belongs to, whose settings apply to it. */
  like?: TestCase | undefined;
  /** The input is that very test. */
  isTest?: boolean | undefined;
}

/** A valid input on which the program under test fails. */
export interface FailingInput extends SolvedInput {
  verdict: Exclude<Verdict, 'AC' | 'CE' | 'JE'>;
  run: TestRun;
}

/** Factors for the time limit and the memory limit. */
export interface Margin {
  time: number;
  memory: number;
}

/** A run that is this far over a limit also fails on another day, or on another machine. */
export const SAFE_MARGIN: Margin = { time: 2, memory: 1.25 };

/** What the shrinker may ask about the program under test. */
export interface Probe {
  /** The reference's answer. Undefined if the input is invalid, or too large for the reference. */
  answer(input: Buffer): Promise<Buffer | undefined>;
  /** Validates, runs and checks. Undefined unless the input is valid and the program fails on it. */
  test(input: Buffer, margin?: Margin): Promise<FailingInput | undefined>;
}
