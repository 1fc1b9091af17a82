// Searches for the smallest input that a submission fails on. Shrinking can keep a thread busy for seconds.
import { withJudge } from '../../executor/session.js';
import type { Submission } from '../../model/submission.js';
import { findSmallestInput, type PublicProblem } from '../../search/smallest-input.js';
import { defineTask } from './process/child.js';

export interface SearchInput {
  problem: PublicProblem;
  submission: Submission;
  seed: string;
  config: string | undefined;
  /** What the server's own sandbox hides. */
  hiddenPaths: readonly string[];
  budget: { timeMs: number; shrinkMs: number };
  /** With the compiling, and the runs that overrun the budget. */
  totalMs: number;
}

await defineTask(({ problem, submission, seed, config, hiddenPaths, budget, totalMs }: SearchInput) =>
  withJudge({ jobs: 1, config, signal: AbortSignal.timeout(totalMs) }, (session) => {
    for (const path of hiddenPaths) {
      session.runtime.sandbox.hide(path);
    }
    return findSmallestInput(session, problem, submission, { seed, ...budget });
  }),
);
