// A package may state no time limit. Its accepted solutions then set one, on this machine.

import { type ExampleSolution, isAccepted } from '../formats/solutions.js';
import { admit } from '../languages/admission.js';
import { compile } from '../languages/compile.js';
import { CompileError } from '../languages/compiler.js';
import { languageById } from '../languages/detect.js';
import type { Runtime } from '../languages/runtime.js';
import { hashOfSource, type Source } from '../languages/source.js';
import { findToolchain } from '../languages/toolchain.js';
import { WHOLE_GROUP } from '../model/groups.js';
import type { Problem } from '../model/problem.js';
import { readTool } from '../programs/tool.js';
import { readNote, writeNote } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { hashOf } from '../support/hash.js';
import { formatDuration } from '../support/units.js';
import { fingerprintDocket, fingerprintLanguage } from './fingerprint.js';
import type { Docket } from './judge-source.js';
import { runTests } from './run-tests.js';

/** An accepted solution that needs longer than this is taken to hang. */
const PATIENCE_MS = 60_000;

const NOTE = 'time-limits';

/** Throws if it cannot be read, the problem refuses it, or its toolchain is not installed. */
export const readSolution = async (
  runtime: Runtime,
  { admission }: Problem,
  solution: ExampleSolution,
): Promise<Source> => {
  const source =
    admission === undefined
      ? readTool(runtime, solution)
      : admit(readTool(runtime, { ...solution, included: undefined }), admission, runtime.config.languages);
  await findToolchain(languageById(runtime.config.languages, source.language));
  return source;
};

export const limitFor = (slowestMs: number, { multiplier, resolutionMs }: NonNullable<Problem['timeRule']>): number =>
  Math.max(1, Math.ceil((slowestMs * multiplier) / resolutionMs - 1e-9)) * resolutionMs;

const runnableSources = async (runtime: Runtime, problem: Problem): Promise<Source[]> => {
  const sources = problem.solutions
    .filter((solution) => isAccepted(solution) && !solution.untimed)
    .map((solution) =>
      readSolution(runtime, problem, solution).catch((error) =>
        error instanceof AssizeError ? [] : Promise.reject(error),
      ),
    );
  return (await Promise.all(sources)).flat();
};

/** The longest that any took on a test that it passed. A measure in which the judge failed is not one to keep. */
const measure = async (
  runtime: Runtime,
  docket: Docket,
  sources: readonly Source[],
): Promise<{ slowestMs: number | undefined; isSure: boolean }> => {
  const problem = { ...docket.problem, limits: { ...docket.problem.limits, timeMs: PATIENCE_MS } };
  const tests = docket.tests.map((test) => ({ ...test, groups: [WHOLE_GROUP.name], points: 0 }));
  let slowestMs: number | undefined;
  let isSure = true;
  for (const source of sources) {
    const program = await compile(runtime, source).catch((error) =>
      error instanceof CompileError ? undefined : Promise.reject(error),
    );
    if (program === undefined) {
      continue;
    }
    const trial = { ...docket, problem, program };
    const runs = await runTests(runtime, trial, { groups: [WHOLE_GROUP], scoringRules: 'pass-fail' }, tests, {
      width: runtime.sandbox.jobs,
    });
    for (const { verdict, cpuMs } of runs) {
      isSure &&= verdict !== 'JE';
      slowestMs = verdict === 'AC' ? Math.max(slowestMs ?? 0, cpuMs / program.language.timeFactor) : slowestMs;
    }
  }
  return { slowestMs, isSure };
};

const slowestOf = async (runtime: Runtime, docket: Docket, sources: readonly Source[]): Promise<number | undefined> => {
  const languages = await Promise.all(sources.map(({ language }) => fingerprintLanguage(runtime, language)));
  // How it is scored has no bearing on how long it takes.
  const unscored = { ...docket, problem: { ...docket.problem, groups: [] } };
  const key = hashOf(fingerprintDocket(runtime, unscored), ...sources.map(hashOfSource), ...languages);
  const saved = (): number | undefined => {
    const note = readNote<{ version: number; slowestMs: number } | null>(NOTE, key);
    return note?.version === 1 && note.slowestMs >= 0 ? note.slowestMs : undefined;
  };
  if (saved() === undefined) {
    const { slowestMs, isSure } = await measure(runtime, docket, sources);
    if (!isSure || slowestMs === undefined) {
      return slowestMs;
    }
    // Another judge may have measured meanwhile, and both must use one limit.
    writeNote(NOTE, key, { version: 1, slowestMs: saved() ?? slowestMs });
  }
  return saved();
};

/** The docket's problem with its time limit settled. */
export const withTimeLimit = async (runtime: Runtime, docket: Docket): Promise<Problem> => {
  const { timeRule, ...problem } = docket.problem;
  if (timeRule === undefined) {
    return docket.problem;
  }
  const sources = await runnableSources(runtime, problem);
  const slowestMs = sources.length === 0 ? undefined : await slowestOf(runtime, docket, sources);
  if (slowestMs === undefined) {
    const cause = `${problem.id} states no time limit, and no accepted solution could be timed on this machine`;
    const warning = `${cause}, so ${formatDuration(problem.limits.timeMs)} is used. Give --time-limit to choose another.`;
    return { ...problem, warnings: [...(problem.warnings ?? []), warning] };
  }
  return { ...problem, limits: { ...problem.limits, timeMs: limitFor(slowestMs, timeRule) } };
};
