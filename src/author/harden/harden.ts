import { accessSync, constants, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { findStoredTests } from '../../formats/stored-tests.js';
import { type Docket, openDocket } from '../../judge/judge-source.js';
import { machineWarnings } from '../../judge/warnings.js';
import { type Runtime, type RuntimeOptions, withRuntime } from '../../languages/runtime.js';
import { readSource } from '../../languages/source.js';
import type { Problem } from '../../model/problem.js';
import { openOracle } from '../../search/oracle.js';
import { prepareFolder } from '../../search/save.js';
import { openSubject, type Subject, type SubjectOptions, withSettledLimits } from '../../search/subject.js';
import { AssizeError } from '../../support/errors.js';
import { settleAll } from '../../support/promises.js';
import { eitherSignal } from '../../support/signals.js';
import { counted } from '../../support/units.js';
import { DEFAULT_SEED } from '../../testset/test-set.js';
import { chooseTests } from './cover.js';
import { Gauntlet } from './gauntlet.js';
import { keepTests } from './keep.js';
import { lineUp } from './line-up.js';
import { type Fate, type Pursuit, pursue } from './pursue.js';
import type { HardenEvent, HardenResult, SuspectResult } from './result.js';
import type { Suspect } from './suspects.js';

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

const withTestsIn = (docket: Docket, folder: string | undefined): Docket => {
  const stored = folder === undefined ? [] : findStoredTests(resolve(folder));
  const more = stored.flatMap(({ answerPath, ...test }) =>
    answerPath === undefined ? [] : [{ ...test, answerPath, groups: [], sample: false }],
  );
  return { ...docket, tests: [...docket.tests, ...more] };
};

const resultOf = ({ name, change }: Suspect, { status, test, verdict }: Fate): SuspectResult => ({
  name,
  change,
  status,
  test,
  verdict,
});

/** The fate of each suspect, in their order. Those that the deadline or an abort cut off are not reached. */
const pursueAll = async (
  pursuit: Pursuit,
  suspects: readonly Suspect[],
  timeMs: number,
  onProgress: HardenOptions['onProgress'],
): Promise<Map<Suspect, Fate>> => {
  const over = new AbortController();
  const deadline = setTimeout(() => over.abort(), Math.min(timeMs, 2 ** 31 - 1));
  const signal = eitherSignal(over.signal, pursuit.runtime.signal);
  const limited = { ...pursuit, runtime: { ...pursuit.runtime, signal } };
  let done = 0;
  const follow = async (suspect: Suspect): Promise<[Suspect, Fate]> => {
    try {
      signal.throwIfAborted();
      const fate = await pursue(limited, suspect);
      onProgress?.({ type: 'suspect', suspect: resultOf(suspect, fate), done: ++done, total: suspects.length });
      return [suspect, fate];
    } catch (error) {
      return signal.aborted ? [suspect, { status: 'not-reached' }] : Promise.reject(error);
    }
  };
  const limit = pLimit(pursuit.runtime.sandbox.jobs);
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

const hardenIn = async (runtime: Runtime, subject: Subject, options: HardenOptions): Promise<HardenResult> => {
  const [{ base, generator }, problem] = [subject, await withSettledLimits(runtime, subject)];
  const { seed = DEFAULT_SEED, timeMs = DEFAULT_MS, dryRun = false, out, onProgress } = options;
  const given = (options.sources ?? []).map((path) => ({
    name: path,
    source: readSource(path, runtime.config.languages),
  }));
  const folder = resolve(out ?? problem.testsFolder!);
  const oracle = await openOracle(runtime, problem, {
    seed: `harden/${seed}`,
    generator,
    mayBeSlow: options.reference !== undefined,
  });
  // The tests to strengthen are those that judging uses, whatever the seed of the search.
  const gauntlet = new Gauntlet(withTestsIn(await openDocket(runtime, base, { onProgress }), out));
  const pursuit = { runtime, gauntlet, oracle, finds: [] };
  const { suspects, mutants, warnings } = await lineUp(pursuit, given, options.mutants === false ? 0 : timeMs, seed);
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

  const fates = await pursueAll(pursuit, suspects, timeMs, onProgress);
  const chosen = await chooseTests({ ...pursuit, runtime: { ...runtime, signal: undefined } }, fates);
  const added = keepTests(folder, chosen, dryRun);
  const catchers = new Map(
    chosen.flatMap(({ caught }, index) =>
      caught.map(([suspect, verdict]) => [suspect, { test: added[index]!.name, verdict }]),
    ),
  );
  const results = [...fates].map(([suspect, fate]) => {
    const isFlaky = fate.status === 'caught-now' && !catchers.has(suspect);
    return resultOf(suspect, isFlaky ? { status: 'no-difference-found' } : { ...fate, ...catchers.get(suspect) });
  });
  const count = (wanted: Fate['status']): number => results.filter(({ status }) => status === wanted).length;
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
const requireWritable = ({ id, testsFolder, directory }: Problem): void => {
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
export const harden = async (problemOrId: Problem | string, options: HardenOptions = {}): Promise<HardenResult> => {
  const subject = await openSubject(problemOrId, options);
  if (!options.dryRun && options.out === undefined) {
    requireWritable(subject.problem);
  }
  return withRuntime(options, (runtime) => hardenIn(runtime, subject, options));
};
