// What hacking adds to results.json. It names contestants and shows secret inputs, so no contestant may see it.
import type { Excerpt, JudgeResult } from '../model/result.js';

/** A counterexample that became a secret test of this grading. */
export interface Hack {
  problem: string;
  /** Its name among each submission's tests. */
  name: string;
  groups: readonly string[];
  /** The submission whose search found it. */
  foundIn: { contestant: string; file: string };
  input: Excerpt;
  answer: Excerpt;
  /** Relative to the folder of the results. */
  inputFile: string;
  answerFile: string;
}

export type Mark = Pick<JudgeResult, 'verdict' | 'score'>;

/** A submission whose verdict or score is not what the problem's own tests gave. */
export interface HackChange {
  contestant: string;
  problem: string;
  file: string;
  before: Mark;
  after: Mark;
  /** The first hack that it fails. A score can change without one, as where tests share the points. */
  hack?: string;
}

export interface Hacking {
  /** How many distinct accepted submissions were put to the test. */
  tried: number;
  hacks: Hack[];
  changes: HackChange[];
}
