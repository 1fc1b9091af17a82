// The part of a problem that rules on a submission's runs: its checker, and its interactor if it has one.

import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import { type Check, openChecker } from './checker.js';
import type { EvaluatorCode, ProgramCode } from './evaluator-code.js';
import { compileJuryProgram } from './jury-program.js';
import { pinProgram } from './pin.js';

export interface Interactor extends ProgramCode {
  program: Program;
}

export const roleOf = ({ communication }: Pick<ProgramCode, 'communication'>): 'interactor' | 'manager' =>
  communication === undefined ? 'interactor' : 'manager';

export interface Evaluator {
  code: EvaluatorCode;
  check: Check;
  interactor: Interactor | undefined;
}

/** `confined` runs even a trusted checker module like a submission. */
export const openEvaluator = async (
  runtime: Runtime,
  code: EvaluatorCode,
  { confined = false } = {},
): Promise<Evaluator> => {
  const check = await openChecker(runtime, code, confined);
  const interactor = code.interactor && {
    ...code.interactor,
    program: await compileJuryProgram(runtime, code.interactor.source, roleOf(code.interactor)),
  };
  if (interactor !== undefined) {
    pinProgram(runtime, interactor.program);
  }
  return { code, check, interactor };
};
