// The example solutions that come with a problem, and what its authors expect of them.
import type { ProgramFiles } from './program.js';
import type { Verdict } from './result.js';

export type ExpectedVerdict = Exclude<Verdict, 'JE'>;

/** Something that must hold of a solution's results, as in a Kattis package's submissions.yaml. */
export interface Expectation {
  /** A glob for the tests or groups that it is about. By default, all. */
  tests?: string;
  /** Every test must get one of these. */
  permitted?: readonly ExpectedVerdict[];
  /** After the first failure, a verdict outside `permitted` is only worth a warning. */
  lenient?: boolean;
  /** Some test must get one of these. */
  required?: readonly ExpectedVerdict[];
  /** The least and the greatest score. */
  score?: readonly [number, number];
  /** The solution is accepted in part, with less than the full score. */
  partial?: boolean;
}

export interface ExampleSolution extends ProgramFiles {
  /** Like `wrong-answer/no-sort.cpp`. */
  name: string;
  /** The verdict must be one of these. Empty if nothing is expected. */
  expected: readonly ExpectedVerdict[];
  /** If set, these are what is checked, and `expected` only sums them up. */
  expectations?: readonly Expectation[];
  /** The solution's time has no bearing on the time limit. */
  untimed?: boolean;
}

export const ANY_REJECTION: readonly ExpectedVerdict[] = ['WA', 'TLE', 'MLE', 'OLE', 'RTE'];

export const isAccepted = ({ expected }: ExampleSolution): boolean => expected.length === 1 && expected[0] === 'AC';
