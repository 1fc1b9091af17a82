// Judges each example solution, going on past its first failure while that is cheap.
import pLimit from 'p-limit';
import { compileSubmission } from '../../judge/judge-source.js';
import type { TestResult } from '../../judge/result.js';
import { runTest } from '../../judge/run-test.js';
import { isFailure } from '../../judge/score.js';
import type { Trial } from '../../judge/trial.js';
import { languageById } from '../../language/detect.js';
import { readSource } from '../../language/source.js';
import { findToolchain } from '../../language/toolchain.js';
import { type Check, openChecker } from '../../problem/checker.js';
import type { ExampleSolution } from '../../problem/solutions.js';
import { AssizeError } from '../../support/errors.js';
import { settleAll } from '../../support/promises.js';
import { type Inquiry, orFault } from './check.js';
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
  /** Those of the first tests, as far as it was run. */
  runs: readonly TestResult[];
}

const runInOrder = async ({ runtime, tests, quick }: Inquiry, trial: Trial): Promise<TestResult[]> => {
  const runs: TestResult[] = [];
  let [hasFailed, extraMs, excesses] = [false, 0, 0];
  for (const test of tests) {
    if (hasFailed && (quick || extraMs > EXTRA_MS || excesses >= MAX_EXCESSES || runs.at(-1)!.verdict === 'JE')) {
      break;
    }
    const { failure: _, ...run } = await runTest(runtime, trial, test);
    runs.push(run);
    extraMs += hasFailed ? run.cpuMs : 0;
    excesses += Number(EXCESSES.has(run.verdict));
    hasFailed ||= isFailure(run);
  }
  return runs;
};

const judgeOne = async (inquiry: Inquiry, check: Check, solution: ExampleSolution): Promise<Judged> => {
  const { runtime, problem, tests } = inquiry;
  const { name, expected, path } = solution;
  const judged = (verdict: SolutionResult['verdict'], message: string, runs: TestResult[] = [], factor = 1): Judged => {
    const verdicts = tests.map((_, index) => runs[index]?.verdict ?? 'SKIPPED');
    const slowestMs = Math.max(0, ...runs.map(({ cpuMs }) => cpuMs)) / factor;
    return { solution, runs, result: { name, expected, verdict, message, verdicts, slowestMs } };
  };
  const source = await orFault(async () => {
    const read = readSource(path, runtime.config.languages);
    await findToolchain(languageById(runtime.config.languages, read.language));
    return read;
  });
  if (source instanceof AssizeError) {
    return judged('SKIPPED', source.message);
  }
  const program = await compileSubmission(runtime, source);
  if ('verdict' in program) {
    return judged(program.verdict, program.compileOutput || program.message);
  }
  const trial = { program, problem, check };
  const runs = await runInOrder(inquiry, trial);
  const { verdict = 'AC', message = '' } = runs.find(isFailure) ?? {};
  return { ...judged(verdict, message, runs, program.language.timeFactor), trial };
};

export const runSolutions = async (inquiry: Inquiry): Promise<Judged[]> => {
  const { runtime, problem, onProgress } = inquiry;
  const check = await openChecker(runtime, problem);
  // One more than the slots, so that a slot need not wait while an output is checked.
  const limit = pLimit({ concurrency: runtime.sandbox.jobs + 1, rejectOnClear: true });
  let done = 0;
  const pending = problem.solutions.map((solution) =>
    limit(async () => {
      const judged = await judgeOne(inquiry, check, solution);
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
