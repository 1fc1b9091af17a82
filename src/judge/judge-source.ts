import { resolve } from 'node:path';
import { admit } from '../languages/admission.js';
import { compile } from '../languages/compile.js';
import { CompileError } from '../languages/compiler.js';
import { languageById } from '../languages/detect.js';
import { familyOf } from '../languages/included.js';
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Source } from '../languages/source.js';
import { maxScoreOf } from '../model/groups.js';
import type { Problem, TestCase, TestOptions } from '../model/problem.js';
import type { JudgeResult, TestResult, Verdict } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { withVouchedAnswers } from '../programs/modules/vouch.js';
import { readTool } from '../programs/tool.js';
import { AssizeError } from '../support/errors.js';
import { KIB } from '../support/units.js';
import { testsOf } from '../testset/tests.js';
import { withTimeLimit } from './derive-limit.js';
import { runLimitsOf } from './run-submission.js';
import { unrunTest } from './run-test.js';
import { type RunTestsOptions, runTests } from './run-tests.js';
import { scoreOf } from './scorer.js';
import { type Jury, openJury } from './trial.js';
import { machineWarnings } from './warnings.js';

/** A problem that is ready for any number of submissions. */
export interface Docket extends Jury {
  problem: Problem;
  tests: readonly TestCase[];
}

/** Takes the tests and the time limit as given. `openDocket` works both out. */
export const docketOf = async (runtime: Runtime, problem: Problem, tests: readonly TestCase[]): Promise<Docket> => {
  const jury = await openJury(runtime, problem);
  const check = problem.checker.kind === 'module' ? await withVouchedAnswers(jury.check, tests) : jury.check;
  return { problem, tests, ...jury, check };
};

export const openDocket = async (runtime: Runtime, problem: Problem, options: TestOptions): Promise<Docket> => {
  const docket = await docketOf(runtime, problem, await testsOf(problem, runtime, options));
  return { ...docket, problem: await withTimeLimit(runtime, docket) };
};

type Ruling = Pick<JudgeResult, 'verdict' | 'message' | 'compileOutput'>;

/** A package's own solution is read as the package says, with its constants and in its language. */
export const admitted = (runtime: Runtime, source: Source, { admission, solutions }: Problem): Source => {
  if (admission === undefined) {
    return source;
  }
  const own = solutions.find(({ path }) => path === resolve(source.name));
  const language =
    own?.language === undefined || own.language === familyOf(source.language) ? source.language : own.language;
  const read = own === undefined ? source : readTool(runtime, { ...own, language, included: undefined });
  return admit(read, admission, runtime.config.languages);
};

/** The program, or the verdict of a source that does not become one. A problem may refuse it, or add files to it. */
export const compileSubmission = async (
  runtime: Runtime,
  source: Source,
  problem?: Problem,
): Promise<Program | Ruling> => {
  try {
    return await compile(runtime, problem === undefined ? source : admitted(runtime, source, problem));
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
  compiled: Ruling,
  results: TestResult[],
): JudgeResult => {
  const { score, groups, failure } = scoreOf(problem, tests, results);
  // A failure of the judge before any other ends the run, whether or not its test counts.
  const first = results.find(isFailure);
  const { verdict, message } = (first?.verdict === 'JE' ? first : failure) ?? compiled;
  const limits = runLimitsOf(problem.limits, languageById(runtime.config.languages, source.language));
  const lapse = verdict === 'JE' ? undefined : results.find((result) => result.verdict === 'JE');
  return {
    schema: 1,
    problem: problem.id,
    language: source.language,
    verdict: verdict as Verdict,
    score: verdict === 'JE' ? null : compiled.verdict === 'CE' ? 0 : score,
    maxScore: maxScoreOf(problem),
    isolation: runtime.sandbox.machine.isolation,
    message,
    compileOutput: compiled.compileOutput,
    limits: { timeMs: limits.cpuMs, memoryKiB: limits.memoryBytes / KIB },
    groups,
    tests: results,
    warnings: [
      ...machineWarnings(runtime.sandbox.machine, limits.memoryBytes),
      ...(problem.warnings ?? []),
      ...(lapse === undefined
        ? []
        : [`The judge failed on ${lapse.name}, so the score may be too low: ${lapse.message}`]),
    ],
  };
};

/** The result of a source that the judge could not get to. */
export const unjudged = (runtime: Runtime, docket: Docket, source: Source, message: string): JudgeResult =>
  assemble(
    runtime,
    docket,
    source,
    { verdict: 'JE', message, compileOutput: '' },
    docket.tests.map((test) => unrunTest(test, 'SKIPPED')),
  );

/** Judges one source. The source's faults and the machine's are verdicts, not errors. */
export const judgeSource = async (
  runtime: Runtime,
  docket: Docket,
  source: Source,
  options: RunTestsOptions,
): Promise<JudgeResult> => {
  const { problem, tests } = docket;
  options.onProgress?.({ type: 'compiling', language: source.language });
  const program = await compileSubmission(runtime, source, problem);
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
    problem,
    tests,
    options,
  );
  return assemble(
    runtime,
    docket,
    source,
    { verdict: 'AC', message: '', compileOutput: program.compileOutput },
    results,
  );
};
