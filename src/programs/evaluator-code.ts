import type { Runtime } from '../languages/runtime.js';
import type { Source } from '../languages/source.js';
import { hashOfSource } from '../languages/source.js';
import type { ProblemSpec } from '../model/problem.js';
import type { BuiltInChecker, CheckerSpec, ProgramSpec } from '../model/program.js';
import { hashOf } from '../support/hash.js';
import type { BundledModule } from './modules/bundle.js';
import { bundleProblemModule } from './modules/bundle-confined.js';
import { withPrelude } from './protocols/prelude.js';
import { readJuryProgram } from './read-program.js';

/** A program with its sources read. */
export interface ProgramCode
  extends Pick<ProgramSpec, 'kind' | 'protocol' | 'args' | 'argumentFormat' | 'isUnbuffered' | 'communication'> {
  source: Source;
}

/** All that an evaluator is made of, as plain data that needs no file, so that it can be sent to a worker. */
export interface EvaluatorCode extends Pick<ProblemSpec, 'answersAreHints' | 'function'> {
  notation?: string | undefined;
  checker: ProgramCode | BundledModule | BuiltInChecker;
  interactor?: ProgramCode | undefined;
}

export const readProgramCode = (runtime: Runtime, program: ProgramSpec): ProgramCode => ({
  kind: 'program',
  protocol: program.protocol,
  args: program.args,
  argumentFormat: program.argumentFormat,
  communication: program.communication,
  isUnbuffered: program.isUnbuffered,
  source: withPrelude(readJuryProgram(runtime, program), program),
});

const readCheckerCode = async (runtime: Runtime, checker: CheckerSpec): Promise<EvaluatorCode['checker']> => {
  if (checker.kind === 'module') {
    return bundleProblemModule(runtime, checker);
  }
  return checker.kind === 'program' ? readProgramCode(runtime, checker) : checker;
};

export const readEvaluatorCode = async (runtime: Runtime, problem: ProblemSpec): Promise<EvaluatorCode> => {
  const { checker, interactor, notation, answersAreHints } = problem;
  return {
    checker: await readCheckerCode(runtime, checker),
    interactor: interactor && readProgramCode(runtime, interactor),
    notation,
    answersAreHints,
    function: problem.function,
  };
};

const hashOfProgram = (code: ProgramCode): string => {
  const { source, protocol, args, argumentFormat, communication, isUnbuffered } = code;
  // Left out when unset, so that the hashes in saved results stay true.
  const settings = [argumentFormat, communication, isUnbuffered];
  const further = settings.some(Boolean) ? settings : [];
  return hashOf(hashOfSource(source), JSON.stringify([protocol, args, ...further]));
};

const hashOfChecker = ({ checker, notation }: EvaluatorCode): string => {
  if (checker.kind === 'module') {
    return hashOf(checker.script, notation ?? '');
  }
  return checker.kind === 'program' ? hashOfProgram(checker) : JSON.stringify(checker);
};

/** The same wherever the problem's files lie. */
export const hashOfEvaluator = (code: EvaluatorCode): string =>
  hashOf(
    hashOfChecker(code),
    code.interactor ? hashOfProgram(code.interactor) : '',
    String(code.answersAreHints ?? false),
    ...(code.function ? [JSON.stringify(code.function), code.notation ?? ''] : []),
  );
