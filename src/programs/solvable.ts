// `solvable` in problem.yaml: an input is valid only if the reference solves it.
import type { ProblemSpec } from '../model/problem.js';
import { InputError } from '../notation/errors.js';
import { once } from '../support/once.js';
import { printableLine, shorten } from '../support/text.js';
import { openChecker } from './checker.js';
import { readEvaluatorCode } from './evaluator-code.js';
import { openPrograms, type ProblemPrograms } from './problem-programs.js';
import { openReference, ReferenceFailure, SolverLimitError } from './solver.js';

/** For a failure of the reference on a derived input. */
export const SOLVABLE_ADVICE =
  'Fix the reference. If the statement rules this input out by promising a solution, add `solvable: true` to problem.yaml.';

/** A reference that never ends is waited for on input after input, so a small one gets this share of the time limit. */
const SMALL_INPUT_SHARE = 0.1;
/** Enough to start an interpreter. */
const MIN_SMALL_INPUT_MS = 300;

/** Throws an InputError if the reference does not solve the input. */
type RequireSolved = (input: Buffer, isSmall: boolean) => Promise<void>;

/** The reference ran out of time or memory, so this rejection cost far more than others do. */
export class SlowRejection extends InputError {}

const firstLineOf = (text: string): string => text.trimStart().split('\n', 1).join('').trim();

const unsolved = (reason: string, Rejection = InputError): InputError =>
  new Rejection(`\`solvable\` is not met: ${shorten(printableLine(firstLineOf(reason).replace(/\.$/, '')), 300)}`);

export const openSolvable = async (
  given: ProblemPrograms,
  { timeMs, not, reference }: NonNullable<ProblemSpec['solvable']>,
): Promise<RequireSolved> => {
  const { runtime, problem } = given;
  const programs = reference === undefined ? given : await openPrograms(runtime, { ...problem, reference });
  const solve = await openReference(programs, timeMs);
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  const smallMs = Math.min(timeMs, Math.max(MIN_SMALL_INPUT_MS, Math.ceil(timeMs * SMALL_INPUT_SHARE)));
  const openForSmall = once(() => openReference(programs, smallMs));

  return async (input, isSmall) => {
    const answer = await (isSmall ? await openForSmall() : solve)(input, runtime.signal).catch((error: unknown) =>
      Promise.reject(
        error instanceof ReferenceFailure
          ? unsolved(error.message, error.cause instanceof SolverLimitError ? SlowRejection : InputError)
          : error,
      ),
    );
    if (not !== undefined && firstLineOf(answer.toString()).toLowerCase() === not.toLowerCase()) {
      throw unsolved(`The reference answers "${not}"`);
    }
    const { verdict, message } = await check({
      readInput: () => input,
      output: answer,
      answer,
      signal: runtime.signal,
    });
    if (verdict !== 'AC') {
      throw unsolved(message || "The checker does not accept the reference's answer");
    }
  };
};
