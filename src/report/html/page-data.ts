// The JSON that report.html holds for its script, src/web/report.ts. All text in it is printable already.
import type { Verdict } from '../../model/result.js';
import type { Match } from '../../model/similarity.js';

/** What the script needs of every submission at once, to filter and draw. */
export interface SubmissionSummary {
  /** The submission's index in the results. */
  id: number;
  /** An index into the contestants. */
  contestant: number;
  /** An index into the problems. */
  problem: number;
  /** An index into the problem's test sets. Missing if no test ran. */
  testSet?: number;
  /** The contestant's name. */
  name: string;
  file: string;
  /** From 1. Missing for a contestant's only attempt at the problem. */
  attempt?: number;
  counts: boolean;
  /** Set in a ranking by best subtask, where any attempt may give the best score on one. `counts` then marks the best. */
  bySubtask?: true;
  verdict: Verdict;
  score: number | null;
  /** The letter of each test's verdict. */
  letters: string;
  /** The peak use as a share of the limit, and in words. Missing if no test ran. */
  peak?: { time: number; memory: number; text: string };
}

/** Parsed only when the submission is opened. */
export interface SubmissionDetail {
  html: string;
  /** The id of the element that holds the highlighted source. */
  sourceId: string;
  limits: { timeMs: number; memoryKiB: number };
  tests: [cpuMs: number, memoryKiB: number, message?: string][];
}

/** Two similar submissions, by their indexes in the results. */
export interface PairSummary {
  a: number;
  b: number;
  score: string;
  matches: Match[];
}

export interface Overview {
  /** For each problem, the tests' names in each of its test sets. */
  testSets: string[][][];
  submissions: SubmissionSummary[];
}
