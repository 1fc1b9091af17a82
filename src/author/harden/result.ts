import type { Verdict } from '../../model/result.js';
import type { Isolation } from '../../sandbox/run.js';
import type { InputSource } from '../../search/input-source.js';

/** The one line in which a mutant differs from an accepted solution. */
export interface Change {
  line: number;
  before: string;
  after: string;
  /** Like `comparison` or `narrower-type`. */
  kind: string;
}

export interface CandidateResult {
  /** The source's name. */
  name: string;
  /** Set for a mutant. */
  change?: Change;
  /** `no-difference-found` does not mean equivalent: a longer search might find one. */
  status: 'caught-before' | 'caught-now' | 'no-difference-found' | 'does-not-compile' | 'not-reached';
  /** The test that catches it, and how. */
  test?: string;
  verdict?: Verdict;
}

export interface AddedTest {
  name: string;
  /** Paths. On a dry run nothing is written there. */
  input: string;
  answer: string;
  bytes: number;
  /** One line for each program that it catches. */
  catches: string[];
  /** Set for a test that `coverage` added: where it runs code that no other test runs, as in `reference.cpp:12`. */
  reaches?: string[];
}

export interface HardenResult {
  schema: 1;
  problem: string;
  seed: string;
  isolation: Isolation;
  /** Nothing was written: by request, or since only a guess says that the new tests are valid. */
  dryRun: boolean;
  /** The programs that compiled and were tried, and how many of them the tests catch before and after. */
  tried: number;
  caughtBefore: number;
  caughtAfter: number;
  /** How many mutants there are. The budget decides how many of them are tried. */
  mutants: number;
  added: AddedTest[];
  suspects: CandidateResult[];
  inputs: InputSource;
  /** What limited the search. */
  notes: string[];
  /** Ctrl-C ended the search. What it had found is kept. */
  interrupted: boolean;
  warnings: string[];
}

export type HardenEvent =
  | { type: 'generating'; done: number; total: number }
  | { type: 'suspect'; suspect: CandidateResult; done: number; total: number };
