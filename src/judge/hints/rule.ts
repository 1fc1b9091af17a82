import type { ProblemSpec } from '../../model/problem.js';
import type { Verdict } from '../../model/result.js';
import type { RunResult } from '../../sandbox/run.js';
import type { SourceCode } from './source-code.js';

/** All that a contestant knows without any test: their own source, what the compiler said of it, and the problem's terms. */
export interface ProgramFacts extends SourceCode {
  compileOutput: string;
  problem: Pick<ProblemSpec, 'io' | 'limits'> & { isInteractive: boolean };
}

/** How a program ended. */
export type Ending = Pick<RunResult, 'exceeded' | 'exitCode' | 'signal' | 'stackKiB'>;

/** A run that failed. Its test may be secret. */
export interface FailedRun {
  verdict: Verdict;
  /** Undefined if the program was not started. */
  ending?: Ending | undefined;
  memoryKiB: number;
  stderr: string;
  output: Buffer;
  /** Empty if there is none. */
  answer: Buffer;
}

/** One cause of failure. The hint is given if a failure has one of `verdicts`, and `inProgram` or `inRun` finds the cause. */
export interface HintRule {
  id: string;
  verdicts: readonly Exclude<Verdict, 'AC' | 'JE'>[];
  inProgram?(program: ProgramFacts, verdict: Verdict): boolean;
  inRun?(run: FailedRun, program: ProgramFacts): boolean;
  /** The cause and the cure. It is not given the run, so it cannot quote a test or anything that the program printed. */
  message(program: ProgramFacts): string;
  /** The rule names only a symptom, so it is dropped when another rule names the cause. */
  isFallback?: true;
}
