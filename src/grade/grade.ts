import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Executor, localExecutor, requireIsolation } from '../executor/executor.js';
import { asProblem } from '../formats/load.js';
import { type Docket, openDocket } from '../judge/judge-source.js';
import { loadConfig } from '../languages/config.js';
import { type Runtime, type RuntimeOptions, withRuntime } from '../languages/runtime.js';
import type { CountingRule, GradeResults } from '../model/grade-results.js';
import type { Problem } from '../model/problem.js';
import type { Isolation } from '../sandbox/run.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, isWithin, listFolder, writeAtomically } from '../support/files.js';
import { pruneCache } from '../support/prune.js';
import { type JudgedEvent, judgeBatch } from './batch.js';
import { discover } from './discover/discover.js';
import type { HackedEvent } from './hack-collect.js';
import type { Intake } from './intake.js';
import { JOURNAL_MARK, Journal } from './journal.js';
import { tally } from './tally.js';

export type GradeEvent =
  { type: 'generating'; problem: string; done: number; total: number } | JudgedEvent | HackedEvent;

export interface GradeOptions extends RuntimeOptions {
  /** Their order makes them A, B, C. */
  problems: readonly (Problem | string)[];
  /** The folder for results.json, and for what lets an interrupted grading resume. */
  out: string;
  /** Like `{contestant}/task-{problem}/*`, for a layout that is not worked out by itself. */
  pattern?: string | undefined;
  /** A language's id. It takes every file that has one of its extensions. */
  language?: string | undefined;
  /** By default, `best`. */
  rule?: CountingRule | undefined;
  /** Run every test. By default a group stops at its first failure. */
  all?: boolean | undefined;
  /** Stress-test the accepted submissions, add the inputs that they fail on to this grading, and judge everyone again. */
  hack?: boolean | undefined;
  /** How many inputs each is tried on. By default 1000, or 200 in a language that needs an interpreter or a virtual machine. */
  hackTrials?: number | undefined;
  seed?: string | undefined;
  /** `none` lets grading go on where programs cannot be isolated. */
  isolation?: Isolation | undefined;
  onProgress?: ((event: GradeEvent) => void) | undefined;
}

export const loadProblems = async (given: readonly (Problem | string)[]): Promise<Problem[]> => {
  const problems = await Promise.all(given.map(asProblem));
  const ids = problems.map(({ id }) => id.toLowerCase());
  const twin = problems.find((_, index) => ids.indexOf(ids[index]!) !== index);
  if (problems.length === 0 || twin !== undefined) {
    const what =
      twin === undefined
        ? 'No problem is named. Give one with --problem.'
        : `Two problems are called ${twin.id}. Give each once, and rename a folder if they differ.`;
    throw new AssizeError('usage', what);
  }
  return problems;
};

/** Nothing in `out` is graded, so it must not be a folder with submissions in it. */
const checkOut = (path: string, out: string): void => {
  if (isFile(out)) {
    throw new AssizeError('usage', `${out} is a file. Give --out a folder for the results.`);
  }
  if (!isFolder(path) || !isFolder(out)) {
    return;
  }
  const [root, target] = [realpathSync(path), realpathSync(out)];
  const isOurs = isFile(join(out, JOURNAL_MARK)) || isFile(join(out, 'results.json'));
  if (target === root || (isWithin(target, root) && !isOurs && listFolder(out).length > 0)) {
    const cure = `Give --out a folder of its own, like ${join(path, 'graded')}.`;
    throw new AssizeError('usage', `The results would be mixed with the submissions in ${out}. ${cure}`);
  }
};

const checkHackTrials = ({ hack, hackTrials }: GradeOptions): void => {
  if (hackTrials !== undefined && !(Number.isInteger(hackTrials) && hackTrials >= 1)) {
    throw new AssizeError('usage', `hackTrials must be a whole number of at least 1; got ${hackTrials}.`);
  }
  if (hackTrials !== undefined && !hack) {
    throw new AssizeError('usage', '--hack-trials needs --hack. Give both, or neither.');
  }
};

/** Works out whose each file is and which problem it is for. Runs and writes nothing. */
export const takeIn = async (
  path: string,
  problems: readonly Problem[],
  options: Omit<GradeOptions, 'problems' | 'out'> & { out?: string | undefined },
): Promise<Intake> => {
  if (options.out !== undefined) {
    checkOut(path, options.out);
  }
  const { languages } = await loadConfig(options.config);
  const exclude = [
    ...(options.out === undefined ? [] : [resolve(options.out)]),
    ...problems.map(({ directory }) => directory),
  ];
  return discover(path, {
    ...options,
    problems,
    languages,
    exclude: exclude.filter((folder) => folder !== resolve(path)),
  });
};

/** Judges every submission in a folder or zip, and writes results.json. The same call resumes an interrupted one. */
export const grade = async (
  path: string,
  options: GradeOptions,
  openExecutor: (runtime: Runtime) => Promise<Executor> = async (runtime) => localExecutor(runtime),
): Promise<GradeResults> => {
  const { out, seed, rule = 'best', all = false, onProgress = (): void => undefined } = options;
  checkHackTrials(options);
  const problems = await loadProblems(options.problems);
  const { entries, ignored } = await takeIn(path, problems, options);
  if (entries.length + ignored.length === 0) {
    throw new AssizeError('usage', `${path} holds no files. Name the folder or zip that has the submissions.`);
  }
  const gradeOn = async (runtime: Runtime, executor: Executor): Promise<GradeResults> => {
    const journal = new Journal(out);
    runtime.sandbox.hide(path);
    runtime.sandbox.hide(out);
    pruneCache();
    const dockets = new Map<string, Docket>();
    for (const problem of problems.filter(({ id }) => entries.some((entry) => entry.problem === id))) {
      dockets.set(
        problem.id,
        await openDocket(runtime, problem, {
          seed,
          onProgress: (event) => onProgress({ ...event, problem: problem.id }),
        }),
      );
    }
    const batch = { runtime, executor, journal, dockets, all, onProgress };
    const first = await judgeBatch(batch, entries);
    const settings = { out, seed, trials: options.hackTrials, onProgress };
    const hacked = options.hack
      ? await (await import('./hack.js')).hackBatch(batch, entries, first, settings)
      : undefined;
    const judged = hacked?.judged ?? first;
    const attempts = entries.map(({ contestant, file, source }, index) => ({
      contestant,
      file,
      ...judged[index]!,
      sources: source.files,
    }));
    const settled = problems.map((problem) => dockets.get(problem.id)?.problem ?? problem);
    const results = tally(settled, attempts, ignored, rule);
    if (hacked !== undefined) {
      results.hacking = hacked.hacking;
      results.warnings.push(...hacked.warnings);
    }
    writeAtomically(join(out, 'results.json'), `${JSON.stringify(results)}\n`);
    journal.tidy();
    return results;
  };
  return withRuntime(options, async (runtime) => {
    requireIsolation(runtime, options.isolation);
    const executor = await openExecutor(runtime);
    return gradeOn(runtime, executor).finally(() => executor.close());
  });
};
