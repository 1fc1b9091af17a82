import { CompileError, compile } from '../language/compile.js';
import { languageById } from '../language/detect.js';
import type { Program } from '../language/program.js';
import type { Runtime } from '../language/runtime.js';
import type { Source } from '../language/source.js';
import type { Problem, Test, TestOptions } from '../problem/problem.js';
import { testsOf } from '../problem/tests.js';
import { AssizeError } from '../support/errors.js';
import { KIB } from '../support/units.js';
import type { JudgeResult, TestResult, Verdict } from './result.js';
import { runLimitsOf } from './run-submission.js';
import { unrunTest } from './run-test.js';
import { type RunTestsOptions, runTests } from './run-tests.js';
import { isFailure, roundPoints, scoreGroups } from './score.js';
import { type Jury, openJury } from './trial.js';
import { machineWarnings } from './warnings.js';

/** A problem that is ready for any number of submissions. */
export interface Docket extends Jury {
  problem: Problem;
  tests: readonly Test[];
}

export const openDocket = async (runtime: Runtime, problem: Problem, options: TestOptions): Promise<Docket> => ({
  problem,
  tests: await testsOf(problem, runtime, options),
  ...(await openJury(runtime, problem)),
});

type Ruling = Pick<JudgeResult, 'verdict' | 'message' | 'compileOutput'>;

/** The program, or the verdict of a source that does not become one. */
export const compileSubmission = async (runtime: Runtime, source: Source): Promise<Program | Ruling> => {
  try {
    return await compile(runtime, source);
  } catch (error) {
    if (error instanceof CompileError) {
      return { verdict: 'CE', message: error.message, compileOutput: error.output };
    }
    if (error instanceof AssizeError && !runtime.signal?.aborted) {
      return { verdict: 'JE', message: error.message, compileOutput: '' };
    }
    throw error;
  }
};

const assemble = (
  runtime: Runtime,
  { problem, tests }: Docket,
  source: Source,
  ruling: Ruling,
  results: TestResult[],
): JudgeResult => {
  const groups = scoreGroups(problem.groups, tests, results);
  const limits = runLimitsOf(problem.limits, languageById(runtime.config.languages, source.language));
  const unjudged = ruling.verdict === 'JE' ? undefined : results.find(({ verdict }) => verdict === 'JE');
  return {
    schema: 1,
    problem: problem.id,
    language: source.language,
    verdict: ruling.verdict,
    score: ruling.verdict === 'JE' ? null : roundPoints(groups.reduce((sum, group) => sum + group.score, 0)),
    maxScore: roundPoints(groups.reduce((sum, group) => sum + group.maxScore, 0)),
    isolation: runtime.sandbox.machine.isolation,
    message: ruling.message,
    compileOutput: ruling.compileOutput,
    limits: { timeMs: limits.cpuMs, memoryKiB: limits.memoryBytes / KIB },
    groups,
    tests: results,
    warnings: [
      ...machineWarnings(runtime.sandbox.machine, limits.memoryBytes),
      ...(problem.warnings ?? []),
      ...(unjudged === undefined
        ? []
        : [`The judge failed on ${unjudged.name}, so the score may be too low: ${unjudged.message}`]),
    ],
  };
};

/** Judges one source. The source's faults and the machine's are verdicts, not errors. */
export const judgeSource = async (
  runtime: Runtime,
  docket: Docket,
  source: Source,
  options: RunTestsOptions,
): Promise<JudgeResult> => {
  const { problem, tests } = docket;
  options.onProgress?.({ type: 'compiling', language: source.language });
  const program = await compileSubmission(runtime, source);
  if ('verdict' in program) {
    return assemble(
      runtime,
      docket,
      source,
      program,
      tests.map((test) => unrunTest(test, 'SKIPPED')),
    );
  }
  options.onProgress?.({ type: 'running', total: tests.length });
  const results = await runTests(
    runtime,
    { ...docket, program, transcript: options.transcript },
    problem.groups,
    tests,
    options,
  );
  const { verdict = 'AC', message = '' } = results.find(isFailure) ?? {};
  return assemble(
    runtime,
    docket,
    source,
    { verdict: verdict as Verdict, message, compileOutput: program.compileOutput },
    results,
  );
};
