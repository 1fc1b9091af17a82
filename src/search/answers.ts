// Validates the inputs of a search, and has the reference answer them.
import type { TestCase } from '../model/test-plan.js';
import { InputError } from '../notation/errors.js';
import type { SolverRole } from '../programs/host/protocol.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { type OpenedSolver, openSolver, SolverLimitError } from '../programs/solver.js';
import { openValidator } from '../programs/validator.js';
import { AssizeError } from '../support/errors.js';
import { settleAll } from '../support/promises.js';
import { faultOn } from './fault.js';

export interface AnswerSource {
  /**
   * Throws an InputError if the input is invalid. In a package, it returns a test of the group that accepts the input.
   * Undefined if `solver` validates its own input.
   */
  validate: ((input: Buffer) => Promise<TestCase | undefined>) | undefined;
  solver: OpenedSolver;
}

/** The solver's errors also show the input. */
const showingInput = (solver: OpenedSolver): OpenedSolver => ({
  ...solver,
  async solve(input, signal) {
    try {
      return await solver.solve(input, signal);
    } catch (error) {
      if (!(error instanceof AssizeError) || error instanceof InputError || error.fault !== 'problem') {
        throw error;
      }
      const fault = faultOn(input, error.message);
      throw error instanceof SolverLimitError ? new SolverLimitError(error.limit, fault.message) : fault;
    }
  },
});

/** `slowMs` is the time for each input, if the solver may be a brute force. */
export const openAnswerSource = async (
  programs: ProblemPrograms,
  role: SolverRole,
  slowMs: number | undefined,
): Promise<AnswerSource> => {
  const { problem } = programs;
  // Where all are modules, one call to the host validates and solves, and the input is parsed once.
  const validates =
    slowMs === undefined &&
    problem.solvable === undefined &&
    [problem[role], ...problem.validators].every((code) => code?.kind === 'module');
  const solver = openSolver(programs, role, { timeMs: slowMs, validates });
  const openingValidator = validates ? undefined : openValidator(programs);
  await settleAll<unknown>([solver, Promise.resolve(openingValidator)]);
  const validate = await openingValidator;
  return {
    validate: validate && ((input) => validate(input).then(() => undefined)),
    solver: showingInput(await solver),
  };
};
