import type { Judge } from '../executor/session.js';
import type { Runtime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import { DEFAULT_SEED } from '../model/test-plan.js';
import { hashOfCode } from '../programs/problem-programs.js';
import { searchCounterexample } from '../search/counterexample-search.js';
import { generatorCommandsOf } from '../search/generator-inputs.js';
import { type Oracle, openOracle } from '../search/oracle.js';
import { SAFE_MARGIN } from '../search/probe.js';
import type { Target } from '../search/target.js';
import { submissionTarget, testWithMargin } from '../search/target.js';
import { AssizeError } from '../support/errors.js';
import { hashOf } from '../support/hash.js';
import type { PreparedProblem } from '../testset/prepare.js';
import type { Attempt } from './attempt.js';
import { type Batch, type SharedJob, sharedJobsOf } from './batch.js';

export interface HackedEvent {
  /** `hacking` starts the work on one distinct accepted submission, and `hacked` ends it. */
  type: 'hacking' | 'hacked';
  contestant: string;
  problem: string;
  /** With `hacked`. `caught`: it fails on an input that was found earlier. `failed`: the search could not be made. */
  outcome?: 'found' | 'caught' | 'survived' | 'failed';
  /** Nothing had to run, since an earlier grading had saved the results. */
  reused: boolean;
  /** `done` and `total` count this problem's submissions only. */
  done: number;
  total: number;
}

export interface HackSettings {
  trials: number | undefined;
  seed: string | undefined;
  onProgress(event: HackedEvent): void;
}

/** An input on which an accepted attempt fails, with the right answer. */
export interface FoundHack {
  input: Buffer;
  answer: Buffer;
  attempt: Attempt;
}

/** A search's result as the journal stores it, in base64. Empty if the search found nothing. */
type SavedSearch = [] | [input: string, answer: string];

const isSavedSearch = (value: unknown): value is SavedSearch =>
  Array.isArray(value) && [0, 2].includes(value.length) && value.every((part) => typeof part === 'string');

const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';

/** The settings and code that decide a search's result, other than those in a job's key. */
const fingerprintSearch = async (
  runtime: Runtime,
  problem: ProblemSpec,
  { seed = DEFAULT_SEED, trials }: HackSettings,
): Promise<string> => {
  const code = await hashOfCode(runtime, [problem.reference, problem.generator, ...problem.validators]);
  return JSON.stringify([seed, trials, problem.notation, code, generatorCommandsOf(problem).map(({ args }) => args)]);
};

/** Budgets are counts, not times, so that a busy machine still finds the same input. */
const BUDGETS = {
  native: { trials: 1000, shrinkRuns: 2000 },
  interpreted: { trials: 200, shrinkRuns: 300 },
};

const searchForHack = async (
  session: Judge,
  oracle: Oracle,
  target: Target,
  trials: number | undefined,
): Promise<SavedSearch> => {
  const budget = BUDGETS[target.startsSlowly ? 'interpreted' : 'native'];
  const { failing } = await searchCounterexample(session.runtime, oracle, target, {
    trials: trials ?? budget.trials,
    shrinkRuns: budget.shrinkRuns,
    margin: SAFE_MARGIN,
  });
  session.runtime.signal?.throwIfAborted();
  return failing?.answer ? [failing.input.toString('base64'), failing.answer.toString('base64')] : [];
};

/** Searches for an input that fails each accepted attempt at a problem, unless an input found earlier already does. */
export const collectHacks = async (
  batch: Batch,
  problem: PreparedProblem,
  accepted: readonly Attempt[],
  settings: HackSettings,
): Promise<{ foundHacks: FoundHack[]; tried: number; errors: string[] }> => {
  const { session, journal } = batch;
  const { runtime } = session;
  const jobs = await sharedJobsOf({ ...batch, all: false }, accepted);
  const searchKey = await fingerprintSearch(runtime, problem, settings);
  const foundHacks: FoundHack[] = [];
  const errors: string[] = [];
  let oracle: Oracle | undefined;

  const tryToHack = async ({
    key,
    submission,
    attempts: [attempt],
  }: SharedJob): Promise<Pick<HackedEvent, 'outcome' | 'reused'>> => {
    const target = submissionTarget(session, problem, submission);
    let reused = true;
    for (const earlier of foundHacks) {
      const isCaught = await journal.remember(
        hashOf('try', key, earlier.input, earlier.answer),
        isBoolean,
        async () => {
          reused = false;
          return (await testWithMargin(target, earlier, SAFE_MARGIN, runtime.signal)) !== undefined;
        },
      );
      if (isCaught) {
        return { outcome: 'caught', reused };
      }
    }
    const saved = await journal.remember(hashOf('search', key, searchKey), isSavedSearch, async () => {
      reused = false;
      oracle ??= await openOracle(runtime, problem, { seed: settings.seed });
      return searchForHack(session, oracle, target, settings.trials);
    });
    const [input, answer] = saved.map((part) => Buffer.from(part, 'base64'));
    // A program that fails only now and then can pass an earlier hack, and its search can then find the same input.
    if (input && answer && !foundHacks.some((earlier) => earlier.input.equals(input))) {
      foundHacks.push({ input, answer, attempt });
    }
    return { outcome: input ? 'found' : 'survived', reused };
  };

  for (const [done, job] of jobs.entries()) {
    runtime.signal?.throwIfAborted();
    const subject = { contestant: job.attempts[0].contestant, problem: problem.id, total: jobs.length };
    settings.onProgress({ type: 'hacking', ...subject, done, reused: false });
    const result = await tryToHack(job).catch((error: unknown) => {
      if (!(error instanceof AssizeError) || error.fault !== 'problem' || runtime.signal?.aborted) {
        throw error;
      }
      errors.push(error.message);
      return { outcome: 'failed', reused: false } as const;
    });
    settings.onProgress({ type: 'hacked', ...subject, done: done + 1, ...result });
  }
  return { foundHacks, tried: jobs.length - errors.length, errors };
};
