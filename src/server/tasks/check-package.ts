// Prepares or verifies a problem's package, which may be broken, huge or endless.

import type { VerifyEvent, VerifyResult } from '../../author/verify/result.js';
import { verify } from '../../author/verify/verify.js';
import { withJudge } from '../../executor/session.js';
import { loadProblem, type ProblemOptions } from '../../formats/load.js';
import { loadUpload, type Upload, withZipPaths } from '../../formats/upload.js';
import type { ProblemSpec } from '../../model/problem.js';
import { AssizeError, messageOf } from '../../support/errors.js';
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
  seed: string | undefined;
  config: string | undefined;
}

type Report = (progress: PackageProgress) => void;

const prepare = (problem: ProblemSpec, { seed, config }: PackageInput, onProgress: Report): Promise<PackageSummary> =>
  withJudge({ jobs: 1, config }, async (session) => {
    const { title, task, limits, warnings, hash, tests, samples } = await session.prepare(problem, {
      seed,
      onProgress,
    });
    return { title, task, limits, warnings, hash, tests: tests.length, samples: samples.length };
  });

const findFaults = async (
  problem: ProblemSpec,
  { seed, config }: PackageInput,
  onProgress: Report,
): Promise<PackageFindings> => {
  const { sound, checks, suggestedTimeMs, solutions } = await verify(problem, { jobs: 1, seed, config, onProgress });
  return {
    sound,
    checks,
    suggestedTimeMs,
    solutions: solutions.map(({ name, expected, verdict, slowestMs }) => ({ name, expected, verdict, slowestMs })),
  };
};

await defineTask(async (input: PackageInput, report: Report) => {
  const { step, source } = input;
  const shown = (text: string): string => ('path' in source ? text : withZipPaths(text, source));
  try {
    report({ type: 'loading' });
    const problem = await ('path' in source ? loadProblem(source.path, source.options) : loadUpload(source));
    const output = await (step === 'prepare' ? prepare : findFaults)(problem, input, report);
    return JSON.parse(JSON.stringify(output), (_, value) => (typeof value === 'string' ? shown(value) : value));
  } catch (error) {
    // An error that nothing expected, such as a stack overflow, would come again with the same package.
    throw new AssizeError(error instanceof AssizeError ? error.fault : 'problem', shown(messageOf(error)));
  }
});
