// What the report hands to its script. All text in it is printable already.
import type { TestVerdict, Verdict } from '../../../model/result.js';

/** What is needed of every submission at once, to filter and draw. */
export interface Entry {
  /** Its index in the results. */
  id: number;
  /** An index into the contestants. */
  owner: number;
  /** An index into the problems. */
  problem: number;
  name: string;
  file: string;
  /** From 1, or 0 for the only attempt. */
  attempt: number;
  counts: boolean;
  verdict: Verdict;
  score: number | null;
  /** A letter for each test. */
  letters: string;
  /** The peak use as a share of the limit, and in words. Missing if no test ran. */
  peak?: { time: number; memory: number; text: string };
}

/** Parsed only when the submission is opened. */
export interface Detail {
  html: string;
  /** The id of the element that holds its highlighted source. */
  source: string;
  limits: { timeMs: number; memoryKiB: number };
  tests: [cpuMs: number, memoryKiB: number, message?: string][];
}

export interface Overview {
  /** By letter. */
  verdicts: Record<string, { verdict: TestVerdict; name: string }>;
  /** For each problem. */
  testNames: string[][];
  entries: Entry[];
}
