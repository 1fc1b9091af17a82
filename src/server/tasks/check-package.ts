// Prepares or verifies a problem's package, which may be broken, huge or endless.

import { warning } from '../../author/verify/check.js';
import type { VerifyEvent, VerifyResult } from '../../author/verify/result.js';
import { type VerifyOptions, verify } from '../../author/verify/verify.js';
import { withJudge } from '../../executor/session.js';
import { loadProblem, type ProblemOptions } from '../../formats/load.js';
import { loadUpload, type Upload, withZipPaths } from '../../formats/upload.js';
import type { ProblemSpec } from '../../model/problem.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { shorten } from '../../support/text.js';
import { defineTask } from './process/child.js';

/** An upload, or a trusted problem that the operator has named. */
export type PackageSource = Upload | { path: string; options: ProblemOptions };

export interface PackageSummary extends Pick<ProblemSpec, 'title' | 'task' | 'limits' | 'warnings'> {
  hash: string;
  tests: number;
  samples: number;
}

export interface PackageFindings extends Pick<VerifyResult, 'sound' | 'checks' | 'suggestedTimeMs'> {
  solutions: Pick<VerifyResult['solutions'][number], 'name' | 'expected' | 'verdict' | 'slowestMs'>[];
}

export type PackageProgress = { type: 'loading' } | VerifyEvent;

export interface PackageOutputs {
  prepare: PackageSummary;
  verify: PackageFindings;
}

export interface PackageInput {
  step: keyof PackageOutputs;
  source: PackageSource;
  options: Pick<VerifyOptions, 'seed' | 'config' | 'hidden' | 'jobs'>;
}

/** The outputs are stored and shown on a page, and a package can cause any number of messages of any length. */
const MAX_MESSAGES = 100;
const MAX_MESSAGE_LENGTH = 5000;

const firstOf = <Message>(messages: readonly Message[], asMessage: (text: string) => Message): Message[] =>
  messages.length > MAX_MESSAGES
    ? [...messages.slice(0, MAX_MESSAGES), asMessage(`${messages.length - MAX_MESSAGES} more are left out.`)]
    : [...messages];

const prepare = (problem: ProblemSpec, options: VerifyOptions): Promise<PackageSummary> =>
  withJudge(options, async (session) => {
    const { title, task, limits, warnings, hash, tests, samples } = await session.prepare(problem, options);
    return {
      title,
      task,
      limits,
      hash,
      warnings: firstOf(warnings, String),
      tests: tests.length,
      samples: samples.length,
    };
  });

const findFaults = async (problem: ProblemSpec, options: VerifyOptions): Promise<PackageFindings> => {
  const { sound, checks, suggestedTimeMs, solutions } = await verify(problem, options);
  return {
    sound,
    checks: checks.map((check) => ({ ...check, findings: firstOf(check.findings, warning) })),
    suggestedTimeMs,
    solutions: solutions.map(({ name, expected, verdict, slowestMs }) => ({ name, expected, verdict, slowestMs })),
  };
};

await defineTask(async ({ step, source, options }: PackageInput, report: (progress: PackageProgress) => void) => {
  const shown = (text: string): string =>
    shorten('path' in source ? text : withZipPaths(text, source), MAX_MESSAGE_LENGTH);
  try {
    report({ type: 'loading' });
    const problem = await ('path' in source ? loadProblem(source.path, source.options) : loadUpload(source));
    const output = await (step === 'prepare' ? prepare : findFaults)(problem, { ...options, onProgress: report });
    return JSON.parse(JSON.stringify(output), (_, value) => (typeof value === 'string' ? shown(value) : value));
  } catch (error) {
    // An error that nothing expected, such as a stack overflow, would come again with the same package.
    throw new AssizeError(error instanceof AssizeError ? error.fault : 'problem', shown(messageOf(error)));
  }
});
