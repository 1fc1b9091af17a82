import type { FailureDetails, GroupResult, Hint, JudgeResult, TestResult, TestVerdict } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { VERDICT_NAMES } from './verdict-labels.js';

interface PublicRun {
  /** The test's position, from 1. */
  number: number;
  verdict: TestVerdict;
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
}

export interface FeedbackOptions {
  /** Show secret tests as samples are shown. */
  showSecretTests?: boolean | undefined;
}

export interface PublicSample extends PublicRun {
  sample: true;
  /** It is no sample, and is shown as one because the teacher asked. */
  isSecret?: true;
  name: string;
  message: string;
  failure?: Omit<FailureDetails, 'inputPath' | 'answerPath'>;
}

export type PublicTest = PublicSample | (PublicRun & { sample?: undefined });

export interface PublicResult extends Omit<JudgeResult, 'tests' | 'isolation' | 'problemHash'> {
  tests: PublicTest[];
  hints: Hint[];
}

// The real reason is for whoever runs the judge: it may name a test or a path.
export const JUDGE_FAILED = 'The judge failed, which is no fault of this program.';

const publicTest = (test: TestResult, index: number, { showSecretTests }: FeedbackOptions): PublicTest => {
  const { verdict, cpuMs, wallMs, memoryKiB, name, teamMessage, failure } = test;
  const run = { number: index + 1, verdict, cpuMs, wallMs, memoryKiB };
  if (test.sample !== true && !showSecretTests) {
    return run;
  }
  const shown = { ...run, sample: true, ...(test.sample !== true && { isSecret: true as const }), name } as const;
  if (verdict === 'JE') {
    return { ...shown, message: JUDGE_FAILED };
  }
  const sample: PublicSample = { ...shown, message: teamMessage ?? test.message };
  if (failure !== undefined) {
    const { input, expected, actual, stderr } = failure;
    sample.failure = { input, expected, actual, stderr };
  }
  return sample;
};

export const titleOfTest = (test: PublicTest): string =>
  `Test ${test.number}${test.sample && !test.isSecret ? ' (sample)' : ''}`;

const publicGroup = ({ name, verdict, score, maxScore }: GroupResult): GroupResult => ({
  name,
  verdict,
  score,
  maxScore,
});

const publicMessage = ({ verdict, message }: JudgeResult, tests: readonly PublicTest[]): string => {
  if (verdict === 'CE') {
    return message;
  }
  if (verdict === 'JE') {
    return JUDGE_FAILED;
  }
  const failed = tests.find(isFailure);
  if (failed === undefined) {
    return '';
  }
  return failed.sample ? failed.message : `${VERDICT_NAMES[failed.verdict]} on test ${failed.number}, which is secret.`;
};

/**
 * What a contestant may see of a result. A program can put a secret test into anything that it prints, and into its
 * exit code, so every field is copied by name: a field that is added later stays hidden until it is listed here.
 */
export const publicView = (result: JudgeResult, options: FeedbackOptions = {}): PublicResult => {
  const tests = result.tests.map((test, index) => publicTest(test, index, options));
  const unjudged = result.verdict === 'JE' ? undefined : tests.find(({ verdict }) => verdict === 'JE');
  return {
    schema: result.schema,
    problem: result.problem,
    language: result.language,
    verdict: result.verdict,
    score: result.score,
    maxScore: result.maxScore,
    message: publicMessage(result, tests),
    compileOutput: result.compileOutput,
    limits: { timeMs: result.limits.timeMs, memoryKiB: result.limits.memoryKiB },
    groups: result.groups.map(publicGroup),
    tests,
    warnings: unjudged ? [`The judge failed on test ${unjudged.number}, so the score may be too low.`] : [],
    hints: (result.hints ?? []).map(({ id, message }) => ({ id, message })),
  };
};

/** A hint quotes no test. Yet that it is given at all says how a secret test failed, which a contest keeps back. */
export const withoutSecretHints = (result: JudgeResult): JudgeResult => ({
  ...result,
  hints: (result.hints ?? []).filter(({ secret }) => !secret),
});
