import { accessSync, constants, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { asPackageSolution } from '../../executor/judge-file.js';
import { type Judge, withJudge } from '../../executor/session.js';
import { findStoredTests } from '../../formats/stored-tests.js';
import { machineWarnings } from '../../judge/warnings.js';
import type { RuntimeOptions } from '../../languages/runtime.js';
import { readSubmission } from '../../languages/submission.js';
import type { ProblemSpec } from '../../model/problem.js';
import { DEFAULT_SEED } from '../../model/test-plan.js';
import { openOracle } from '../../search/oracle.js';
import { prepareFolder } from '../../search/save.js';
import { openSubject, prepareSubject, type Subject, type SubjectOptions } from '../../search/subject.js';
import { AssizeError } from '../../support/errors.js';
import { settleAll } from '../../support/promises.js';
import { eitherSignal } from '../../support/signals.js';
import { counted } from '../../support/units.js';
import type { PreparedProblem } from '../../testset/prepare.js';
import { changeProblem } from '../../testset/prepare.js';
import { storedTestCase } from '../../testset/stored.js';
import type { Candidate } from './candidates.js';
import { chooseTests } from './choose-tests.js';
import { findKillingTest, type Hardening, type Outcome } from './find-killing-test.js';
import type { CandidateResult, HardenEvent, HardenResult } from './result.js';
import { saveTests } from './save-tests.js';
import { selectCandidates } from './select-candidates.js';
import { TestPool } from './test-pool.js';

export interface HardenOptions extends RuntimeOptions, SubjectOptions {
  /** Paths of programs that may be wrong. The problem's wrong examples and mutants of its right ones are tried too. */
  sources?: readonly string[] | undefined;
  /** For trying programs, once the tests are made. It decides how many mutants are tried. By default, 2 minutes. */
  timeMs?: number | undefined;
  /** Set to false to try no mutants. */
  mutants?: boolean | undefined;
  /** Report what would be added, and write nothing. */
  dryRun?: boolean | undefined;
  /** A folder for the new tests, in place of the problem's own. Tests that are there count as current. */
  out?: string | undefined;
  seed?: string | undefined;
  onProgress?: ((event: HardenEvent) => void) | undefined;
}

const DEFAULT_MS = 120_000;

const withTestsIn = async (problem: PreparedProblem, folder: string | undefined): Promise<PreparedProblem> => {
  const stored = folder === undefined ? [] : findStoredTests(resolve(folder));
  const more = stored.flatMap(({ answerPath, ...test }) =>
    answerPath === undefined ? [] : [storedTestCase({ ...test, answerPath, groups: [], sample: false }, 'keep')],
  );
  return changeProblem(problem, { tests: [...problem.tests, ...(await Promise.all(more))] });
};

const resultOf = ({ name, change }: Candidate, { status, test, verdict }: Outcome): CandidateResult => ({
  name,
  change,
  status,
  test,
  verdict,
});

/** The outcome of each suspect, in their order. Those that the deadline or an abort cut off are not reached. */
const tryAll = async (
  hardening: Hardening,
  suspects: readonly Candidate[],
  timeMs: number,
  onProgress: HardenOptions['onProgress'],
): Promise<Map<Candidate, Outcome>> => {
  const over = new AbortController();
  const deadline = setTimeout(() => over.abort(), Math.min(timeMs, 2 ** 31 - 1));
  const signal = eitherSignal(over.signal, hardening.signal);
  const limited = { ...hardening, signal };
  let done = 0;
  const follow = async (suspect: Candidate): Promise<[Candidate, Outcome]> => {
    try {
      signal.throwIfAborted();
      const outcome = await findKillingTest(limited, suspect);
      onProgress?.({ type: 'suspect', suspect: resultOf(suspect, outcome), done: ++done, total: suspects.length });
      return [suspect, outcome];
    } catch (error) {
      return signal.aborted ? [suspect, { status: 'not-reached' }] : Promise.reject(error);
    }
  };
  const limit = pLimit(hardening.session.runtime.sandbox.jobs);
  try {
    return new Map(
      await settleAll(
        suspects.map((suspect) => limit(follow, suspect)),
        () => over.abort(),
      ),
    );
  } finally {
    clearTimeout(deadline);
  }
};

const hardenIn = async (session: Judge, subject: Subject, options: HardenOptions): Promise<HardenResult> => {
  const { runtime } = session;
  const { base, generator } = subject;
  const problem = await prepareSubject(session, subject);
  const { seed = DEFAULT_SEED, timeMs = DEFAULT_MS, dryRun = false, out, onProgress } = options;
  const given = (options.sources ?? []).map((path) => ({
    name: path,
    submission: asPackageSolution(
      runtime,
      problem,
      path,
      readSubmission(path, runtime.config.languages, { included: problem.included }),
    ),
  }));
  const folder = resolve(out ?? problem.testsFolder!);
  const oracle = await openOracle(runtime, problem, {
    seed: `harden/${seed}`,
    generator,
    mayBeSlow: options.reference !== undefined,
  });
  // The tests to strengthen are those that judging uses, whatever the seed of the search.
  const pool = new TestPool(session, await withTestsIn(await session.prepare(base, { onProgress }), out));
  const hardening = { session, problem, pool, oracle, counterexamples: [], signal: runtime.signal };
  const { suspects, mutants, warnings } = await selectCandidates(
    hardening,
    given,
    options.mutants === false ? 0 : timeMs,
    seed,
  );
  if (suspects.length === 0) {
    throw new AssizeError(
      'usage',
      [
        `There is nothing to try on ${problem.id}. Name a source, give more time with --for, or put a C, C++, Java, Python or TypeScript program in solutions/accepted.`,
        ...warnings,
      ].join('\n'),
    );
  }
  if (!dryRun && out !== undefined) {
    prepareFolder(folder);
  }

  const outcomes = await tryAll(hardening, suspects, timeMs, onProgress);
  const chosen = await chooseTests(hardening.counterexamples, outcomes);
  const added = saveTests(folder, chosen, dryRun);
  const catchers = new Map(
    chosen.flatMap(({ caught }, index) =>
      caught.map(([suspect, verdict]) => [suspect, { test: added[index]!.name, verdict }]),
    ),
  );
  const results = [...outcomes].map(([suspect, outcome]) => {
    const isFlaky = outcome.status === 'caught-now' && !catchers.has(suspect);
    return resultOf(suspect, isFlaky ? { status: 'no-difference-found' } : { ...outcome, ...catchers.get(suspect) });
  });
  const count = (wanted: Outcome['status']): number => results.filter(({ status }) => status === wanted).length;
  const caughtAfter = count('caught-before') + count('caught-now');
  const cutOff =
    count('not-reached') > 0 && !runtime.signal?.aborted
      ? [
          `The time ran out before ${counted(count('not-reached'), 'program')} could be tried. Run it again to go on, or give more with --for.`,
        ]
      : [];
  return {
    ...{ schema: 1, problem: problem.id, seed, isolation: runtime.sandbox.machine.isolation, dryRun },
    ...{
      tried: caughtAfter + count('no-difference-found'),
      caughtBefore: count('caught-before'),
      caughtAfter,
      mutants,
    },
    ...{ added, suspects: results, interrupted: runtime.signal?.aborted ?? false },
    warnings: [...machineWarnings(runtime.sandbox.machine, problem.limits.memoryBytes), ...warnings, ...cutOff],
  };
};

/** Fails before the search is spent, and makes no folder that may stay empty. */
const requireWritable = ({ id, testsFolder, directory }: ProblemSpec): void => {
  if (testsFolder === undefined) {
    throw new AssizeError('usage', `Tests cannot be added to ${id} where it is. Name a folder for them with --out.`);
  }
  try {
    accessSync(existsSync(testsFolder) ? testsFolder : directory, constants.W_OK);
  } catch {
    throw new AssizeError('usage', `Cannot write to ${testsFolder}. Name another folder for the new tests with --out.`);
  }
};

/** Finds wrong programs that pass a problem's tests, and adds tests that catch them. It never overwrites a file. */
export const harden = async (problemOrId: ProblemSpec | string, options: HardenOptions = {}): Promise<HardenResult> => {
  const subject = await openSubject(problemOrId, options);
  if (!options.dryRun && options.out === undefined) {
    requireWritable(subject.problem);
  }
  return withJudge(options, (session) => hardenIn(session, subject, options));
};
