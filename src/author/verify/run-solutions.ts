// Judges each example solution, going on past its first failure while that is cheap.

import pLimit from 'p-limit';
import type { ExampleSolution } from '../../formats/solutions.js';
import { readSolution } from '../../judge/derive-limit.js';
import { compileSubmission } from '../../judge/judge-source.js';
import { runTest, unrunTest } from '../../judge/run-test.js';
import { findTwins, resultFor } from '../../judge/run-tests-once.js';
import type { Score } from '../../judge/scorer.js';
import { ScoreTracker, scoreOf } from '../../judge/scorer.js';
import { type Jury, openJury, type Trial } from '../../judge/trial.js';
import type { TestCase } from '../../model/problem.js';
import type { TestResult } from '../../model/result.js';
import { isFailure } from '../../model/verdicts.js';
import { AssizeError } from '../../support/errors.js';
import { settleAll } from '../../support/promises.js';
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
  /** Undefined if it did not become a program. */
  trial?: Trial;
  /** Whole only if the solution has a demand on its score, or failed no test. */
  score?: Score;
  /** One for each test, if it became a program. */
  runs: readonly TestResult[];
  /** It was too slow under CPython, and this is how it did under PyPy. */
  needsPypy?: boolean;
}

const runInOrder = async (inquiry: Inquiry, trial: Trial, { demands = [] }: ExampleSolution): Promise<TestResult[]> => {
  const { runtime, problem, tests, quick } = inquiry;
  const tracker = new ScoreTracker(problem, tests);
  const twinsOf = findTwins(tests);
  const done = new Map<readonly TestCase[], TestResult>();
  const runs: TestResult[] = [];
  let [hasFailed, isBroken, extraMs, excesses] = [false, false, 0, 0];
  for (const test of tests) {
    const twins = twinsOf.get(test)!;
    const isCheap = !hasFailed || !(quick || extraMs > EXTRA_MS || excesses >= MAX_EXCESSES);
    const isOwed = (): boolean =>
      (demands.some(isAboutScore) && tracker.needs(test)) || waitsFor(demands, runs, test.name);
    if (!done.has(twins) && !isBroken && (isCheap || isOwed())) {
      const { failure: _, ...fresh } = await runTest(runtime, trial, test);
      done.set(twins, fresh);
      extraMs += hasFailed ? fresh.cpuMs : 0;
      excesses += Number(EXCESSES.has(fresh.verdict));
    }
    const run = tracker.review(test, resultFor(test, done.get(twins) ?? unrunTest(test, 'SKIPPED')));
    runs.push(run);
    tracker.record(test, run);
    hasFailed ||= isFailure(run);
    isBroken ||= run.verdict === 'JE';
  }
  return runs;
};

const judgeOne = async (inquiry: Inquiry, jury: Jury, solution: ExampleSolution): Promise<Judged> => {
  const { runtime, problem, tests } = inquiry;
  const { name, expected } = solution;
  const judged = (verdict: SolutionResult['verdict'], message: string, runs: TestResult[] = [], factor = 1): Judged => {
    const verdicts = tests.map((_, index) => runs[index]?.verdict ?? 'SKIPPED');
    const slowestMs = Math.max(0, ...runs.map(({ cpuMs }) => cpuMs)) / factor;
    return { solution, runs, result: { name, expected, verdict, message, verdicts, slowestMs } };
  };
  const source = await orFault(() => readSolution(runtime, problem, solution));
  if (source instanceof AssizeError) {
    return judged('SKIPPED', source.message);
  }
  const program = await compileSubmission(runtime, source);
  if ('verdict' in program) {
    return judged(program.verdict, program.compileOutput || program.message);
  }
  const trial = { program, problem, ...jury };
  const runs = await runInOrder(inquiry, trial, solution);
  const score = scoreOf(problem, tests, runs);
  const isWhole = runs.every((run) => run.verdict !== 'SKIPPED');
  const { verdict = 'AC', message = '' } = score.failure ?? (isWhole ? undefined : runs.find(isFailure)) ?? {};
  return { ...judged(verdict, message, runs, program.language.timeFactor), trial, score };
};

/** Kattis and DOMjudge run Python with PyPy, so a package's limit may be too short for CPython. */
const judgeAsIntended = async (inquiry: Inquiry, jury: Jury, solution: ExampleSolution): Promise<Judged> => {
  const judged = await judgeOne(inquiry, jury, solution);
  const isKattis = inquiry.problem.admission !== undefined;
  const isLate = judged.result.verdict === 'TLE' && solution.expected.length > 0 && !solution.expected.includes('TLE');
  if (!isKattis || !isLate || judged.trial?.program.language.id !== 'python') {
    return judged;
  }
  const again = await judgeOne(inquiry, jury, { ...solution, language: 'pypy' });
  return solution.expected.some((verdict) => verdict === again.result.verdict) ? { ...again, needsPypy: true } : judged;
};

export const runSolutions = async (inquiry: Inquiry): Promise<Judged[]> => {
  const { runtime, problem, onProgress } = inquiry;
  const jury = await openJury(runtime, problem);
  // One more than the slots, so that a slot need not wait while an output is checked.
  const limit = pLimit({ concurrency: runtime.sandbox.jobs + 1, rejectOnClear: true });
  let done = 0;
  const pending = problem.solutions.map((solution) =>
    limit(async () => {
      const judged = await judgeAsIntended(inquiry, jury, solution);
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
