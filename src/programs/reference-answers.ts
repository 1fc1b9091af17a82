// The reference's answers, for the derived families that choose their inputs by them.
import { InputError } from '../notation/errors.js';
import { unlessProblemFault } from '../support/errors.js';
import { once } from '../support/once.js';
import type { ProblemPrograms } from './problem-programs.js';
import { openReference, ReferenceFailure } from './solver.js';
import { openValidator } from './validator.js';

/** Undefined for an invalid input. Throws if the problem's own code fails. */
export type AnswerOf = (input: Buffer) => Promise<string | undefined>;

/**
 * If the reference fails in `work`, the input that it failed on. That becomes a test, which reports the failure.
 * Undefined if other code of the problem fails.
 */
export const orFailingInput = <Result>(work: Promise<Result>): Promise<Result | Buffer | undefined> =>
  unlessProblemFault(
    work.catch((error: unknown) => (error instanceof ReferenceFailure ? error.input : Promise.reject(error))),
  );

export interface ReferenceAnswers {
  /** The reference or a validator is no module. */
  startsPrograms: boolean;
  until(signal: AbortSignal | undefined): AnswerOf;
}

/** Undefined without a quick reference. It and the validators are compiled only when the first answer is wanted. */
export const referenceAnswers = (programs: ProblemPrograms): ReferenceAnswers | undefined => {
  const { reference, validators, interactor } = programs.problem;
  if (reference === undefined || interactor !== undefined || programs.referenceIsSlow) {
    return undefined;
  }
  const open = once(() => Promise.all([openValidator(programs), openReference(programs)]));
  return {
    startsPrograms: [reference, ...validators].some(({ kind }) => kind === 'program'),
    until: (signal) => async (input) => {
      const [validate, solve] = await open();
      try {
        await validate(input);
        return (await solve(input, signal)).toString('latin1');
      } catch (error) {
        if (error instanceof InputError) {
          return undefined;
        }
        throw error;
      }
    },
  };
};
