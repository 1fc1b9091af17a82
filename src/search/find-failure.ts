import { setImmediate } from 'node:timers/promises';
import type { Runtime } from '../languages/runtime.js';
import { MAX_RUNS_PER_SLOT } from '../sandbox/slots.js';
import { AssizeError } from '../support/errors.js';
import { inOrder } from '../support/in-order.js';
import { MAX_KEYS, type Oracle, type Trial } from './oracle.js';
import type { FailingInput, Margin } from './probe.js';
import type { Target, TargetOptions } from './target.js';
import { confirmFailure } from './target.js';

export interface FindOptions {
  timeMs: number;
  /** The search ends when the tally has this many. */
  trials: number;
  margin?: Margin | undefined;
  /** The time does not run out before this trial. */
  leastNext?: number;
  /** Try only small inputs. */
  skipsLarge?: boolean;
  onTrial?(): void;
  /** Whether a failure may be reported. If not, the search goes on. */
  isAgreed(failing: FailingInput): Promise<boolean>;
}

/** What a search has tried. */
export interface Tally {
  trials: number;
  /** Trials that had no answer, so that only a crash or a broken limit could show. */
  unanswered: number;
  sizes: { least: number; most: number; mostAnswered: number };
  families: Map<string, number>;
  /** The index of the next trial, counting skipped ones. */
  next: number;
  /** New inputs stopped coming. */
  exhausted: boolean;
  /** The trial on which the program took longest. */
  slowest?: { trial: Trial; cpuMs: number };
}

export const emptyTally = (): Tally => ({
  trials: 0,
  unanswered: 0,
  families: new Map(),
  next: 0,
  exhausted: false,
  sizes: { least: Number.POSITIVE_INFINITY, most: 0, mostAnswered: 0 },
});

/** For two searches, of which the second decided the result. */
export const addTallies = (first: Tally, second: Tally): Tally => {
  const families = new Map(first.families);
  for (const [name, trials] of second.families) {
    families.set(name, (families.get(name) ?? 0) + trials);
  }
  return {
    ...second,
    trials: first.trials + second.trials,
    unanswered: first.unanswered + second.unanswered,
    families,
    sizes: {
      least: Math.min(first.sizes.least, second.sizes.least),
      most: Math.max(first.sizes.most, second.sizes.most),
      mostAnswered: Math.max(first.sizes.mostAnswered, second.sizes.mostAnswered),
    },
  };
};

/** Large inputs may have this share of the time, so that a program that is slow on them still meets many small ones. */
const LARGE_SHARE = 0.65;
/** So many draws in a row with nothing new end a search. */
const MAX_REPEATS = { families: 5000, generator: 200, guess: 600 };
/** Where most guessed inputs are invalid, a budget of trials allows only this many draws for each. */
const DRAWS_PER_TRIAL = 4;
/** Enough draws, after the small ones, to have tried full sizes too. */
const HOPELESS_DRAWS = 12;
const ALWAYS_CHECKED = 8;

function* indexesFrom(first: number): Generator<number> {
  for (let index = first; ; index++) {
    yield index;
  }
}

export const countTrial = (tally: Tally, trial: Trial, cpuMs: number): void => {
  const { family, size, answer } = trial;
  const { sizes, families } = tally;
  tally.trials++;
  tally.unanswered += Number(answer === undefined);
  families.set(family, (families.get(family) ?? 0) + 1);
  if (cpuMs > (tally.slowest?.cpuMs ?? -1)) {
    tally.slowest = { trial, cpuMs };
  }
  if (size !== undefined) {
    sizes.least = Math.min(sizes.least, size);
    sizes.most = Math.max(sizes.most, size);
    sizes.mostAnswered = Math.max(sizes.mostAnswered, answer === undefined ? 0 : size);
  }
};

const unsatisfiable = ({ problem, notation, invalid }: Oracle): AssizeError => {
  const rules = notation?.conditions.map(({ source }) => `\`${source}\``) ?? [];
  const solvable = problem.solvable === undefined ? [] : ['`solvable`'];
  const causes = ['the bounds', ...rules, ...problem.validators.map(({ path }) => path), ...solvable];
  const validatorMessage = invalid.reason === undefined ? '' : `\nThe validator said: ${invalid.reason}.`;
  return new AssizeError(
    'problem',
    `Found no input that satisfies the description. Check ${causes.join(' and ')}. If valid inputs are only rare, make them with --generator FILE.${validatorMessage}`,
  );
};

export const timeTrial = async (
  oracle: Oracle,
  target: Target,
  trial: Trial,
  options: TargetOptions,
): Promise<{ failing: FailingInput | undefined; cpuMs: number }> => {
  let cpuMs = 0;
  const onRun: TargetOptions['onRun'] = (run) => {
    cpuMs = run.cpuMs;
  };
  const testing = target.test(trial, { ...options, onRun });
  return { failing: await (trial.isTest ? testing : oracle.unlessUnusable(testing)), cpuMs };
};

interface TrialOutcome {
  isLarge: boolean;
  trial?: Trial;
  failing?: FailingInput | undefined;
  cpuMs?: number;
}

/** Runs trials from `tally.next` on, and returns the first failure in their order. It keeps `tally` up to date. */
export const findFailure = async (
  { sandbox, signal }: Runtime,
  oracle: Oracle,
  target: Target,
  tally: Tally,
  { timeMs, trials, leastNext = 0, margin, skipsLarge, onTrial, isAgreed }: FindOptions,
): Promise<FailingInput | undefined> => {
  const seen = new Set<string>();
  const start = performance.now();
  let lastEnd = start;
  let largeMs = 0;
  let repeats = 0;
  const maxRepeats = oracle.isGuessed
    ? MAX_REPEATS.guess
    : MAX_REPEATS[oracle.generator === undefined ? 'families' : 'generator'];
  const maxDraws = oracle.isGuessed
    ? Math.max(tally.next, oracle.testsEnd) + DRAWS_PER_TRIAL * (trials - tally.trials)
    : Number.POSITIVE_INFINITY;

  const runTrial = async (index: number, trialSignal: AbortSignal): Promise<TrialOutcome> => {
    const trialInput = oracle.inputAt(index);
    const { isLarge } = trialInput;
    const isSkipped = isLarge && (skipsLarge || (trialInput.test === undefined && largeMs > LARGE_SHARE * timeMs));
    const trial = isSkipped ? undefined : await oracle.trial(index, trialInput, trialSignal);
    if (trial === undefined) {
      // Yields to the event loop, which a long run of skipped trials would otherwise block.
      await setImmediate();
      return { isLarge };
    }
    const options = { margin, alwaysCheck: index < ALWAYS_CHECKED, signal: trialSignal };
    return { isLarge, trial, ...(await timeTrial(oracle, target, trial, options)) };
  };

  const isSpent = (isLarge: boolean): boolean => {
    const now = performance.now();
    largeMs += isLarge ? now - lastEnd : 0;
    lastEnd = now;
    tally.exhausted = repeats >= maxRepeats && tally.next >= oracle.testsEnd;
    const isLate = now - start >= timeMs && tally.next >= leastNext && (tally.trials > 0 || oracle.isGuessed);
    return tally.exhausted || tally.trials >= trials || tally.next >= maxDraws || isLate;
  };

  // More at once than the job slots, so that the next input is made while a program runs. Quick trials go much further
  // ahead, so that neither the runners nor the module host wait for this process.
  const isQuick = !target.startsSlowly && !oracle.startsSlowly && oracle.generator === undefined;
  const ahead = isQuick ? { batch: 16, extraWidth: MAX_RUNS_PER_SLOT * sandbox.jobs } : {};
  const outcomes = inOrder(indexesFrom(tally.next), runTrial, { width: sandbox.jobs + 2, ...ahead, signal });
  for await (const { trial, failing, cpuMs = 0, isLarge } of outcomes) {
    signal?.throwIfAborted();
    tally.next++;
    repeats++;
    if (trial !== undefined && !seen.has(trial.key)) {
      repeats = 0;
      if (seen.size < MAX_KEYS) {
        seen.add(trial.key);
      }
      countTrial(tally, trial, cpuMs);
      const confirmed = failing && (await confirmFailure(target, failing, { margin, signal }));
      if (confirmed !== undefined && (await isAgreed(confirmed))) {
        return confirmed;
      }
    }
    onTrial?.();
    if (!oracle.isGuessed && tally.trials === 0 && repeats >= oracle.smallTrials + HOPELESS_DRAWS) {
      throw unsatisfiable(oracle);
    }
    if (isSpent(isLarge)) {
      break;
    }
  }
  return undefined;
};
