import type { ProblemSpec } from '../model/problem.js';

type Remember<Result> = (problem: ProblemSpec, input: Buffer, work: () => Promise<Result>) => Promise<Result>;

/**
 * A derived family runs the problem's programs to choose an input, and its caller then needs the same runs. The first
 * outcome is kept for as long as that very buffer lives.
 */
export const rememberByInput = <Result>(): Remember<Result> => {
  const outcomes = new WeakMap<Buffer, { problem: ProblemSpec; outcome: Promise<Result> }>();
  return (problem, input, work) => {
    const known = outcomes.get(input);
    const outcome = known?.problem === problem ? known.outcome : work();
    outcomes.set(input, { problem, outcome });
    return outcome;
  };
};
