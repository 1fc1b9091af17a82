import type { ProblemSpec } from '../model/problem.js';
import { AssizeError } from '../support/errors.js';

type Remember<Result> = (problem: ProblemSpec, input: Buffer, work: () => Promise<Result>) => Promise<Result>;

/**
 * A derived family runs the problem's programs to choose an input, and its caller then needs the same runs. The first
 * outcome is kept for as long as that very buffer lives. An abort or a fault of the machine is not kept.
 */
export const rememberByInput = <Result>(): Remember<Result> => {
  const outcomes = new WeakMap<Buffer, { problem: ProblemSpec; outcome: Promise<Result> }>();
  return (problem, input, work) => {
    const known = outcomes.get(input);
    if (known?.problem === problem) {
      return known.outcome;
    }
    const outcome = work().catch((error: unknown) => {
      if (!(error instanceof AssizeError) || error.fault === 'system') {
        outcomes.delete(input);
      }
      throw error;
    });
    outcomes.set(input, { problem, outcome });
    return outcome;
  };
};
