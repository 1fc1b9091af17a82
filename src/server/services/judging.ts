// Everything by which the site prepares problems and judges submissions. No other file of the server calls the judge.
import { type Executor, localExecutor, requireIsolation } from '../../executor/executor.js';
import { loadProblems } from '../../grade/grade.js';
import { type Docket, openDocket } from '../../judge/judge-source.js';
import { machineWarnings } from '../../judge/warnings.js';
import type { Language } from '../../languages/language.js';
import { openRuntime, type Runtime, type RuntimeOptions } from '../../languages/runtime.js';
import { decodeSource, MAX_SOURCE_BYTES, sourceOfText } from '../../languages/source.js';
import type { Problem } from '../../model/problem.js';
import type { JudgeResult } from '../../model/result.js';
import type { Isolation } from '../../sandbox/run.js';
import { required } from '../../support/required.js';

export { decodeSource, MAX_SOURCE_BYTES };

export type ServeEvent =
  { type: 'generating'; problem: string; done: number; total: number } | { type: 'warning'; message: string };

export interface JudgingOptions extends RuntimeOptions {
  problems: readonly (Problem | string)[];
  /** The folder for the database. */
  data: string;
  /** Judge on the workers at this Redis URL, and not in this process. */
  redis?: string | undefined;
  seed?: string | undefined;
  /** `none` lets the server start where programs cannot be isolated. */
  isolation?: Isolation | undefined;
  onProgress?: ((event: ServeEvent) => void) | undefined;
}

export interface Judging {
  problems: readonly Problem[];
  languages: readonly Language[];
  /** About the problems and this machine, for the organiser. */
  warnings: readonly string[];
  /** How many submissions to judge at once. The number changes as workers come and go. */
  capacity(): number;
  /** The id of the language to judge a file in. Throws an AssizeError if that is unknown. */
  detectLanguage(filename: string, text: string, chosenId: string | undefined): string;
  /** `problem` and `language` are ids from the lists above. Rejects only if aborted, or if nothing can be judged. */
  judge(
    submission: { problem: string; language: string; filename: string; source: string },
    signal: AbortSignal,
  ): Promise<JudgeResult>;
}

interface JudgingSetup {
  problems: readonly Problem[];
  runtime: Runtime;
}

/** Registers a clean-up, to be run when the server stops or fails to start. */
export type OnClose = (cleanUp: () => unknown) => void;

/** The quick half of the start, so that a mistyped problem is reported before the data folder is created. */
export const loadJudgingSetup = async (options: JudgingOptions, onClose: OnClose): Promise<JudgingSetup> => {
  const problems = await loadProblems(options.problems);
  const runtime = await openRuntime(options);
  onClose(() => runtime.sandbox.close());
  requireIsolation(runtime, options.isolation);
  return { problems, runtime };
};

const openExecutor = async (runtime: Runtime, { redis, onProgress }: JudgingOptions): Promise<Executor> => {
  if (redis === undefined) {
    return localExecutor(runtime);
  }
  const { openRedisExecutor } = await import('../../executor/redis/executor.js');
  return openRedisExecutor(runtime, redis, {
    patient: true,
    onWarning: (message) => onProgress?.({ type: 'warning', message }),
  });
};

/** The slow half of the start, which makes the tests. The data folder must exist by now. */
export const startJudging = async (
  setup: JudgingSetup,
  options: JudgingOptions,
  onClose: OnClose,
): Promise<Judging> => {
  const { runtime } = setup;
  runtime.sandbox.hide(options.data);
  const executor = await openExecutor(runtime, options);
  onClose(() => executor.close());

  const dockets = new Map<string, Docket>();
  for (const problem of setup.problems) {
    const docket = await openDocket(runtime, problem, {
      seed: options.seed,
      onProgress: (event) => options.onProgress?.({ ...event, problem: problem.id }),
    });
    dockets.set(problem.id, docket);
  }
  const problems = [...dockets.values()].map(({ problem }) => problem);
  const { languages } = runtime.config;
  return {
    problems,
    languages,
    warnings: problems.flatMap(({ limits, warnings = [] }) => [
      ...machineWarnings(runtime.sandbox.machine, limits.memoryBytes),
      ...warnings,
    ]),
    capacity: () => executor.capacity,
    detectLanguage: (filename, text, chosenId) => sourceOfText(filename, text, languages, chosenId).language,
    judge: ({ problem, language, filename, source }, signal) =>
      executor.judge(
        {
          docket: required(dockets.get(problem), `the problem ${problem}`),
          source: sourceOfText(filename, source, languages, language),
          all: false,
        },
        signal,
      ),
  };
};
