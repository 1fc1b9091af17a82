import { compileOnly } from '../../executor/executor.js';
import { readTestFile } from '../../formats/stored-tests.js';
import { HintFinder } from '../../judge/hints/hint-finder.js';
import { statedLimitsOf } from '../../judge/run-program.js';
import { TASK_TYPES } from '../../judge/tasks/index.js';
import { largestLimitsOf, limitsOfTest } from '../../judge/test-limits.js';
import { languageById } from '../../languages/detect.js';
import type { Hint } from '../../model/result.js';
import type { Submission } from '../../model/submission.js';
import type { TestCase } from '../../model/test-plan.js';
import { isFailure } from '../../model/verdicts.js';
import { InputError } from '../../notation/errors.js';
import { parseNotation } from '../../notation/parse.js';
import { readInput } from '../../notation/read.js';
import { JUDGE_FAILED } from '../../report/public.js';
import { isOnlyInput } from '../../search/package/tests.js';
import { repairAll } from '../../support/file-guard.js';
import { eitherSignal } from '../../support/signals.js';
import { formatDuration, formatSize, KIB } from '../../support/units.js';
import { guardsOfTests, locateTest } from '../../testset/guard.js';
import { changeProblem, type PreparedProblem } from '../../testset/prepare.js';
import { cleanInput } from '../../testset/stored.js';
import type { NewSubmission } from '../db/submissions.js';
import type { Core } from './core.js';
import { type CaseReport, type RunCase, type RunReport, reportCase } from './run-report.js';
import { ServiceError } from './service-error.js';

const MAX_RUN_INPUT_BYTES = 256 * KIB;
const MAX_SAMPLES = 10;
/** With the wait for a turn. */
const MAX_RUN_MS = 120_000;

const samplesOf = ({ tests }: PreparedProblem): TestCase[] =>
  tests.filter(({ sample }) => sample).slice(0, MAX_SAMPLES);

/** The reason, for the user, or undefined if a program can be run on that. */
export const whyNotRun = (problem: PreparedProblem, on: 'samples' | 'input'): string | undefined => {
  if (problem.task === 'output-only') {
    return 'This problem takes answer files, so there is nothing to run.';
  }
  if (!problem.tests.every(isOnlyInput)) {
    return "This problem's tests give the program arguments or files, so it runs only when it is submitted.";
  }
  if (on === 'samples') {
    return samplesOf(problem).length === 0
      ? "None of this problem's tests is public, so there is no sample to run on."
      : undefined;
  }
  // The jury's program would answer the user's input, and could give away how it works.
  const cause = TASK_TYPES[problem.task].whyOutputIsNotEnough;
  return cause && `A program cannot be run on your own input, since ${cause}.`;
};

const readOwnInput = ({ function: signature, notation }: PreparedProblem, text: string): Buffer => {
  const input = cleanInput(Buffer.from(text));
  if (input.length > MAX_RUN_INPUT_BYTES) {
    throw new ServiceError('too-large', `An input may be at most ${formatSize(MAX_RUN_INPUT_BYTES)}.`);
  }
  try {
    if (signature !== undefined && notation !== undefined) {
      readInput(parseNotation(notation), input);
    }
    return input;
  } catch (error) {
    throw error instanceof InputError
      ? new ServiceError('invalid', `The function cannot be called on this input: ${error.message}`)
      : error;
  }
};

const readSample = async (test: TestCase): Promise<RunCase> => {
  await repairAll(guardsOfTests([test]));
  const { inputPath, answerPath } = locateTest(test);
  return { input: readTestFile(inputPath), answer: readTestFile(answerPath) };
};

/** Runs programs that are not submitted, and stores nothing. */
export class RunService {
  readonly #core: Core;
  readonly #busyUserIds = new Set<number>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** `checked` comes from `SubmissionService.validate`. Without an input, the program is run on the samples. */
  async run(checked: NewSubmission, inputText: string | undefined, given: AbortSignal): Promise<RunReport> {
    const { catalog, judging, dispatcher } = this.#core;
    const problem = await catalog.open(checked.problem);
    const refusal = whyNotRun(problem, inputText === undefined ? 'samples' : 'input');
    if (refusal !== undefined) {
      throw new ServiceError('invalid', refusal);
    }
    const cases = inputText === undefined ? samplesOf(problem) : [readOwnInput(problem, inputText)];
    const submission = await judging.submissionOf(checked);
    if (this.#busyUserIds.has(checked.userId)) {
      throw new ServiceError('user-queue-full', 'Your last run has not ended. Try again when it has.');
    }
    this.#busyUserIds.add(checked.userId);
    const late = new AbortController();
    const message = `The run was stopped after ${formatDuration(MAX_RUN_MS)}. The judge may be busy, so try again.`;
    const timer = setTimeout(() => late.abort(new ServiceError('queue-full', message)), MAX_RUN_MS);
    try {
      const work = (signal: AbortSignal): Promise<RunReport> => this.#runCases(problem, submission, cases, signal);
      return await dispatcher.runInTurn(dispatcher.ownerOf(checked), work, eitherSignal(late.signal, given));
    } finally {
      clearTimeout(timer);
      this.#busyUserIds.delete(checked.userId);
    }
  }

  async #runCases(
    whole: PreparedProblem,
    submission: Submission,
    cases: readonly (TestCase | Buffer)[],
    signal: AbortSignal,
  ): Promise<RunReport> {
    const { executor, runtime } = this.#core.judging.session;
    const { language } = submission;
    // A worker would otherwise fetch all the tests.
    const problem = changeProblem(whole, { tests: [] });
    const ownLimits = largestLimitsOf(whole.limits, whole.tests, language);
    const limits = statedLimitsOf(ownLimits, languageById(runtime.config.languages, language));
    const { verdict, message, compileOutput, hints = [] } = await compileOnly(executor, problem, submission, signal);
    if (verdict === 'JE') {
      this.#warn(problem, message);
      return { verdict, message: JUDGE_FAILED, compileOutput: '', hints, limits, cases: [] };
    }
    if (verdict === 'CE') {
      return { verdict, message, compileOutput, hints, limits, cases: [] };
    }

    const hintFinder = new HintFinder(runtime, problem, submission, compileOutput);
    const showsOutput = TASK_TYPES[problem.task].whyOutputIsNotEnough === undefined;
    const reports: CaseReport[] = [];
    const hintsById = new Map<string, Hint>();
    for (const each of cases) {
      const sample = Buffer.isBuffer(each) ? undefined : each;
      const data = Buffer.isBuffer(each) ? { input: each, answer: undefined } : await readSample(each);
      const run = await executor.run({ ...problem, defaultCheckerSettings: sample?.checkerSettings }, submission, {
        ...data,
        limits: sample === undefined ? ownLimits : limitsOfTest(whole.limits, sample, language),
        signal,
      });
      if (run.verdict === 'JE') {
        this.#warn(problem, run.message);
      }
      for (const hint of hintFinder.forRun({ ...run, answer: data.answer ?? Buffer.alloc(0) })) {
        hintsById.set(hint.id, hint);
      }
      reports.push(reportCase(run, data, showsOutput));
    }
    const failed = reports.find(isFailure);
    return {
      verdict: failed?.verdict ?? 'AC',
      message: failed?.message ?? '',
      compileOutput,
      hints: [...hintsById.values()],
      limits,
      cases: reports,
    };
  }

  #warn({ id }: PreparedProblem, cause: string): void {
    this.#core.warn(`A run on ${id} got JE: ${cause}`);
  }
}
