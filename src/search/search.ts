import { setImmediate } from 'node:timers/promises';
import { MAX_RUNS_PER_SLOT } from '../sandbox/slots.js';
import { AssizeError } from '../support/errors.js';
import { inOrder } from '../support/in-order.js';
import { eitherSignal } from '../support/signals.js';
import { confirm, examine, type Suspect, startsQuickly } from './examine.js';
import { MAX_KEYS, type Oracle, type Trial } from './oracle.js';
import type { Failing } from './probe.js';

export interface SearchBudget {
  timeMs: number;
  trials: number;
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
}

export const emptyTally = (): Tally => ({
  ...{ trials: 0, unanswered: 0, families: new Map(), next: 0, exhausted: false },
  sizes: { least: Number.POSITIVE_INFINITY, most: 0, mostAnswered: 0 },
});

/** Large inputs may have this share of the time, so that a program that is slow on them still meets many small ones. */
const LARGE_SHARE = 0.65;
/** So many draws in a row with nothing new end a search. */
const DRY_DRAWS = { families: 5000, generator: 200 };
/** Enough draws, after the small ones, to have tried full sizes too. */
const HOPELESS_DRAWS = 12;
const ALWAYS_CHECKED = 8;

export function* indexesFrom(first: number, end = Number.POSITIVE_INFINITY): Generator<number> {
  for (let index = first; index < end; index++) {
    yield index;
  }
}

const count = (tally: Tally, { family, size, answer }: Trial): void => {
  const { sizes, families } = tally;
  tally.trials++;
  tally.unanswered += Number(answer === undefined);
  families.set(family, (families.get(family) ?? 0) + 1);
  if (size !== undefined) {
    sizes.least = Math.min(sizes.least, size);
    sizes.most = Math.max(sizes.most, size);
    sizes.mostAnswered = Math.max(sizes.mostAnswered, answer === undefined ? 0 : size);
  }
};

const unsatisfiable = ({ problem, refused }: Oracle): AssizeError => {
  const rules = problem.notation?.conditions.map(({ source }) => `\`${source}\``) ?? [];
  const suspects = ['the bounds', ...rules, ...problem.validators.map(({ path }) => path)];
  const said = refused.reason === undefined ? '' : `\nThe validator said: ${refused.reason}.`;
  return new AssizeError(
    'problem',
    `Found no input that satisfies the description. Check ${suspects.join(' and ')}. If valid inputs are only rare, make them with --generator FILE.${said}`,
  );
};

/** The first failure in the order of the trials. It keeps `tally` up to date, and calls `onTrial` after each. */
export const search = async (
  suspect: Suspect,
  budget: SearchBudget,
  tally: Tally,
  onTrial: () => void,
): Promise<Failing | undefined> => {
  const { runtime, oracle } = suspect;
  const { jobs } = runtime.sandbox;
  const over = new AbortController();
  const signal = eitherSignal(over.signal, runtime.signal);
  const ahead = { ...suspect, runtime: { ...runtime, signal } };
  const seen = new Set<string>();
  const start = performance.now();
  let [last, largeMs, dry] = [start, 0, 0];

  const attempt = async (index: number): Promise<{ trial?: Trial; failing?: Failing; isLarge?: boolean }> => {
    const isLarge = oracle.isLarge(index);
    if (isLarge) {
      // Leaves the burst, and so gets a watchdog of its own.
      await setImmediate();
    }
    const trial = isLarge && largeMs > LARGE_SHARE * budget.timeMs ? undefined : await oracle.trial(index);
    if (trial === undefined) {
      // Lets signals and finished runs through.
      await setImmediate();
      return { isLarge };
    }
    return { trial, isLarge, failing: await examine(ahead, trial, { alwaysCheck: index < ALWAYS_CHECKED }) };
  };

  // Small trials are made several at a time, under one watchdog.
  const bursts =
    startsQuickly(suspect) && oracle.generator === undefined
      ? { most: 16, lead: MAX_RUNS_PER_SLOT * jobs, around: oracle.together }
      : undefined;
  // More than the slots, so that the next input is made while a program runs.
  for await (const { trial, failing, isLarge } of inOrder(indexesFrom(0), jobs + 2, attempt, bursts)) {
    let goesOn = false;
    try {
      runtime.signal?.throwIfAborted();
      tally.next++;
      dry++;
      if (trial !== undefined && !seen.has(trial.key)) {
        dry = 0;
        if (seen.size < MAX_KEYS) {
          seen.add(trial.key);
        }
        count(tally, trial);
        onTrial();
        const confirmed = failing && (await confirm(suspect, failing));
        if (confirmed !== undefined) {
          return confirmed;
        }
      }
      if (tally.trials === 0 && dry >= oracle.smallDraws + HOPELESS_DRAWS) {
        throw unsatisfiable(oracle);
      }
      const now = performance.now();
      [largeMs, last] = [largeMs + (isLarge ? now - last : 0), now];
      tally.exhausted = dry >= DRY_DRAWS[oracle.generator === undefined ? 'families' : 'generator'];
      goesOn = !tally.exhausted && tally.trials < budget.trials && (now - start < budget.timeMs || tally.trials === 0);
      if (!goesOn) {
        return undefined;
      }
    } finally {
      if (!goesOn) {
        over.abort();
      }
    }
  }
  return undefined;
};
