import { readTestFile } from '../formats/stored-tests.js';
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Problem, ProgramCode, TestCase } from '../model/problem.js';
import { type Check, openChecker } from '../programs/checker.js';
import type { CheckOutcome } from '../programs/compare/outcome.js';
import { compileTool, readTool } from '../programs/tool.js';
import type { Execution } from './run-submission.js';

/** A program that stays with a submission through a whole test: an interactor, or the checker of several passes. */
export interface Referee extends Pick<ProgramCode, 'protocol' | 'args'> {
  program: Program;
  isInteractive: boolean;
  maxPasses: number;
}

/** A problem's compiled means of ruling on a run. */
export interface Jury {
  check: Check;
  referee?: Referee | undefined;
}

/** A compiled submission and what it is judged by. */
export interface Trial extends Jury {
  program: Program;
  problem: Pick<Problem, 'limits' | 'io'>;
  transcript?: boolean | undefined;
  /** Run it while no other program runs. */
  alone?: boolean | undefined;
}

/** One test's data, each part as its bytes or its path. */
export interface Exhibit extends Pick<TestCase, 'args' | 'checkerArgs' | 'files'> {
  input: Buffer | string;
  answer: Buffer | string;
}

export interface Performance {
  execution: Execution;
  /** Set if the verdict is the checker's or the interactor's. */
  outcome: CheckOutcome | undefined;
  transcript?: string | undefined;
}

export const bytesOf = (data: Buffer | string): Buffer => (typeof data === 'string' ? readTestFile(data) : data);

export const openJury = async (
  runtime: Runtime,
  problem: Pick<Problem, 'checker' | 'notation' | 'answersAreHints' | 'interactor' | 'maxPasses'>,
): Promise<Jury> => {
  const { checker, interactor, maxPasses = 1 } = problem;
  const check = await openChecker(runtime, problem);
  const code =
    interactor ?? (maxPasses > 1 && checker.kind === 'program' && checker.protocol === 'kattis' ? checker : undefined);
  if (code === undefined) {
    return { check };
  }
  const isInteractive = interactor !== undefined;
  const program = await compileTool(runtime, readTool(runtime, code), isInteractive ? 'interactor' : 'checker');
  return { check, referee: { program, protocol: code.protocol, args: code.args, isInteractive, maxPasses } };
};
