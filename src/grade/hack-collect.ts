import type { Judge } from '../executor/session.js';
import type { Runtime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import { DEFAULT_SEED } from '../model/test-plan.js';
import { hashOfCode } from '../programs/problem-programs.js';
import { searchCounterexample } from '../search/counterexample-search.js';
import { generatorCommandsOf } from '../search/generator-inputs.js';
import { type Oracle, openOracle } from '../search/oracle.js';
import type { Margin, Target } from '../search/target.js';
import { submissionTarget, testWithMargin } from '../search/target.js';
import { AssizeError } from '../support/errors.js';
import { hashOf } from '../support/hash.js';
import type { PreparedProblem } from '../testset/prepare.js';
import type { Attempt } from './attempt.js';
import type { SharedJob } from './batch.js';
import { type Batch, sharedJobsOf } from './batch.js';

export interface HackedEvent {
  /** `hacking` starts the work on one distinct accepted submission, and `hacked` ends it. */
  type: 'hacking' | 'hacked';
  contestant: string;
  problem: string;
  /** With `hacked`. `caught`: it fails on an input that was found earlier. `failed`: the search could not be made. */
  outcome?: 'found' | 'caught' | 'survived' | 'failed';
  /** Nothing had to run, since an earlier run's results were at hand. */
  reused: boolean;
  /** Both count within the problem. */
  done: number;
  total: number;
}

export interface HackSettings {
  trials: number | undefined;
  seed: string | undefined;
  onProgress(event: HackedEvent): void;
}

export interface Find {
  input: Buffer;
  answer: Buffer;
  attempt: Attempt;
}

/** In base64. Empty if the search found nothing. */
type SavedSearch = [] | [input: string, answer: string];

const isSavedSearch = (value: unknown): value is SavedSearch =>
  Array.isArray(value) && [0, 2].includes(value.length) && value.every((part) => typeof part === 'string');

const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';

/** What decides a search, beyond what decides a judgement. */
const fingerprintSearch = async (
  runtime: Runtime,
  problem: ProblemSpec,
  { seed = DEFAULT_SEED, trials }: HackSettings,
): Promise<string> => {
  const code = await hashOfCode(runtime, [problem.reference, problem.generator, ...problem.validators]);
  return JSON.stringify([seed, trials, problem.notation, code, generatorCommandsOf(problem).map(({ args }) => args)]);
};

/** Budgets are counts, not times, so that a busy machine finds the same input. */
const BUDGETS = {
  native: { trials: 1000, shrinkRuns: 2000 },
  interpreted: { trials: 200, shrinkRuns: 300 },
};

/** How far past a limit a run must be for its input to become a test. */
const MARGIN: Margin = { time: 2, memory: 1.25 };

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
    margin: MARGIN,
  });
  session.runtime.signal?.throwIfAborted();
  return failing?.answer ? [failing.input.toString('base64'), failing.answer.toString('base64')] : [];
};

/** A few inputs that between them catch every accepted submission to one problem that a search can catch. */
export const collectHacks = async (
  batch: Batch,
  problem: PreparedProblem,
  accepted: readonly Attempt[],
  settings: HackSettings,
): Promise<{ finds: Find[]; tried: number; faults: string[] }> => {
  const { session, journal } = batch;
  const { runtime } = session;
  const jobs = await sharedJobsOf({ ...batch, all: false }, accepted);
  const searchKey = await fingerprintSearch(runtime, problem, settings);
  const finds: Find[] = [];
  const faults: string[] = [];
  let oracle: Oracle | undefined;

  const hack = async ({
    key,
    submission,
    attempts: [attempt],
  }: SharedJob): Promise<Pick<HackedEvent, 'outcome' | 'reused'>> => {
    const target = submissionTarget(session, problem, submission);
    let reused = true;
    for (const find of finds) {
      const isCaught = await journal.remember(hashOf('try', key, find.input, find.answer), isBoolean, async () => {
        reused = false;
        return (await testWithMargin(target, find, MARGIN, runtime.signal)) !== undefined;
      });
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
    // A program that fails only now and then can pass an input and then lead to it again.
    if (input && answer && !finds.some((find) => find.input.equals(input))) {
      finds.push({ input, answer, attempt });
    }
    return { outcome: input ? 'found' : 'survived', reused };
  };

  for (const [done, job] of jobs.entries()) {
    runtime.signal?.throwIfAborted();
    const subject = { contestant: job.attempts[0].contestant, problem: problem.id, total: jobs.length };
    settings.onProgress({ type: 'hacking', ...subject, done, reused: false });
    const ending = await hack(job).catch((error: unknown) => {
      if (!(error instanceof AssizeError) || error.fault !== 'problem' || runtime.signal?.aborted) {
        throw error;
      }
      faults.push(error.message);
      return { outcome: 'failed', reused: false } as const;
    });
    settings.onProgress({ type: 'hacked', ...subject, done: done + 1, ...ending });
  }
  return { finds, tried: jobs.length - faults.length, faults };
};
