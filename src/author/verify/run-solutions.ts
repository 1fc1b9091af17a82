// Judges each example solution, going on past its first failure while that is cheap.

import pLimit from 'p-limit';
import { readRunnableSolution } from '../../executor/time-limit.js';
import type { TestLoopOptions } from '../../judge/run-tests.js';
import type { Score } from '../../judge/scorer.js';
import { scoreOf } from '../../judge/scorer.js';
import { languageById } from '../../languages/detect.js';
import type { Language } from '../../languages/language.js';
import type { TestResult } from '../../model/result.js';
import type { ExampleSolution } from '../../model/solution.js';
import type { Submission } from '../../model/submission.js';
import { isFailure } from '../../model/verdicts.js';
import { AssizeError } from '../../support/errors.js';
import { settleAll } from '../../support/promises.js';
import type { PreparedProblem } from '../../testset/prepare.js';
import { prepareWithTests } from '../../testset/prepare.js';
import { type Inquiry, orFault } from './check.js';
import { isAboutScore, waitsFor } from './demands.js';
import type { SolutionResult } from './result.js';

/** The CPU time that a solution may use after its first failure. */
const EXTRA_MS = 2000;
/** How often it may run into a limit, which is slow or heavy each time. */
const MAX_EXCESSES = 2;
const EXCESSES = new Set(['TLE', 'MLE', 'OLE']);

export interface Judged {
  solution: ExampleSolution;
  result: SolutionResult;
  /** Undefined if the solution did not become a program. */
  compiled?: { problem: PreparedProblem; submission: Submission; language: Language };
  /** Whole only if the solution has a expectation on its score, or failed no test. */
  score?: Score;
  /** One for each test, if it became a program. */
  runs: readonly TestResult[];
  /** It was too slow under CPython, and this is how it did under PyPy. */
  needsPypy?: boolean;
}

/** Tests go on past the first failure while that is cheap, and for as long as the package's expectations need them. */
const testsToRun =
  ({ quick }: Inquiry, { expectations = [] }: ExampleSolution): NonNullable<TestLoopOptions['shouldRun']> =>
  (test, { affectsScore, results }) => {
    const firstFailure = results.findIndex(isFailure);
    if (firstFailure === -1) {
      return true;
    }
    if (results.some(({ verdict }) => verdict === 'JE')) {
      return false;
    }
    const extraMs = results.slice(firstFailure + 1).reduce((sum, { cpuMs }) => sum + cpuMs, 0);
    const excesses = results.filter(({ verdict }) => EXCESSES.has(verdict)).length;
    const isCheap = !quick && extraMs <= EXTRA_MS && excesses < MAX_EXCESSES;
    return isCheap || (affectsScore && expectations.some(isAboutScore)) || waitsFor(expectations, results, test.name);
  };

const judgeOne = async (inquiry: Inquiry, problem: PreparedProblem, solution: ExampleSolution): Promise<Judged> => {
  const { session, runtime, tests } = inquiry;
  const { name, expected } = solution;
  const notJudged = (verdict: SolutionResult['verdict'], message: string): Judged => ({
    solution,
    runs: [],
    result: { name, expected, verdict, message, verdicts: tests.map(() => 'SKIPPED'), slowestMs: 0 },
  });
  const submission = await orFault(() => readRunnableSolution(runtime, solution));
  if (submission instanceof AssizeError) {
    return notJudged('SKIPPED', submission.message);
  }
  const request = { shouldRun: testsToRun(inquiry, solution), signal: runtime.signal };
  const judged = await session.local.judge(problem, submission, request);
  const runs = judged.tests;
  if (judged.verdict !== 'AC' && runs.every(({ verdict }) => verdict === 'SKIPPED')) {
    return notJudged(judged.verdict, judged.compileOutput || judged.message);
  }

  // Where tests were skipped, a failure that the score forgives is all there is to go by.
  const isWhole = runs.every((run) => run.verdict !== 'SKIPPED');
  const { verdict, message } = judged.verdict === 'AC' && !isWhole ? (runs.find(isFailure) ?? judged) : judged;
  const language = languageById(runtime.config.languages, submission.language);
  const slowestMs = Math.max(0, ...runs.map(({ cpuMs }) => cpuMs)) / language.timeFactor;
  return {
    solution,
    runs,
    result: { name, expected, verdict, message, verdicts: runs.map((run) => run.verdict), slowestMs },
    compiled: { problem, submission, language },
    score: scoreOf(problem, tests, runs),
  };
};

/** Kattis and DOMjudge run Python with PyPy, so a package's limit may be too short for CPython. */
const judgeAsIntended = async (
  inquiry: Inquiry,
  problem: PreparedProblem,
  solution: ExampleSolution,
): Promise<Judged> => {
  const judged = await judgeOne(inquiry, problem, solution);
  const isKattis = problem.submissionRules !== undefined;
  const isLate = judged.result.verdict === 'TLE' && solution.expected.length > 0 && !solution.expected.includes('TLE');
  if (!isKattis || !isLate || judged.compiled?.language.id !== 'python') {
    return judged;
  }
  const again = await judgeOne(inquiry, problem, { ...solution, language: 'pypy' });
  return solution.expected.some((verdict) => verdict === again.result.verdict) ? { ...again, needsPypy: true } : judged;
};

export const runSolutions = async (inquiry: Inquiry): Promise<Judged[]> => {
  const { runtime, tests, onProgress } = inquiry;
  const problem = await prepareWithTests(runtime, inquiry.problem, tests);
  // One more than the slots, so that a slot need not wait while an output is checked.
  const limit = pLimit({ concurrency: runtime.sandbox.jobs + 1, rejectOnClear: true });
  let done = 0;
  const pending = problem.solutions.map((solution) =>
    limit(async () => {
      const judged = await judgeAsIntended(inquiry, problem, solution);
      onProgress?.({
        type: 'solution',
        name: solution.name,
        verdict: judged.result.verdict,
        done: ++done,
        total: problem.solutions.length,
      });
      return judged;
    }),
  );
  return settleAll(pending, () => limit.clearQueue());
};
