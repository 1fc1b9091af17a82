// The reference's answers, for the derived families that choose their inputs by them.
import { InputError } from '../notation/errors.js';
import { once } from '../support/once.js';
import type { ProblemPrograms } from './problem-programs.js';
import { openSolver } from './solver.js';
import { openValidator } from './validator.js';

/** Undefined for an invalid input. Throws if the problem's own code fails. */
export type AnswerOf = (input: Buffer) => Promise<string | undefined>;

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
  const open = once(() => Promise.all([openValidator(programs), openSolver(programs, 'reference')]));
  return {
    startsPrograms: [reference, ...validators].some(({ kind }) => kind === 'program'),
    until: (signal) => async (input) => {
      const [validate, solver] = await open();
      try {
        await validate(input);
        return (await solver.solve(input, signal)).answer.toString('latin1');
      } catch (error) {
        if (error instanceof InputError) {
          return undefined;
        }
        throw error;
      }
    },
  };
};
