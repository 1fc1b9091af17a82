// The shape of results.json. Users keep these files: add to it, and change nothing.

import type { Hacking } from '../grade/hack-results.js';
import type { SourceFile } from '../languages/source.js';
import type { JudgeResult } from './result.js';

/** Which of a contestant's attempts at a problem counts. `best`: the highest score, and of equals the last. */
export type CountingRule = 'best' | 'last';

export interface GradedProblem {
  id: string;
  title: string;
  maxScore: number;
  /** As the problem states them. Each submission has its own, after its language's time factor. */
  limits: { timeMs: number; memoryKiB: number };
}

/** Every submission to one problem lists the same tests in the same order. */
export interface GradedSubmission extends JudgeResult {
  contestant: string;
  /** Relative to the graded folder or zip. A folder, for a program of several files. */
  file: string;
  /** Exactly one attempt counts for each contestant and problem that has any. */
  counts: boolean;
  sources: readonly SourceFile[];
}

export interface IgnoredFile {
  file: string;
  reason: string;
  /** Whose it is, if that is clear. */
  contestant?: string;
}

export interface GradedContestant {
  name: string;
  /** By problem id, for the problems attempted. Null where the judge failed: unknown, not zero. */
  scores: Record<string, number | null>;
  /** Null if any score is. */
  total: number | null;
}

export interface GradeResults {
  schema: 1;
  rule: CountingRule;
  problems: GradedProblem[];
  /** By name. Someone whose every file was ignored is here too. */
  contestants: GradedContestant[];
  /** By contestant, then problem, then attempt. */
  submissions: GradedSubmission[];
  ignored: IgnoredFile[];
  warnings: string[];
  /** Only in a grading with `hack`. The submissions and scores are then those with the hacks among the tests. */
  hacking?: Hacking;
}
