// What every check gets, and how it reports.

import type { Judge } from '../../executor/session.js';
import { TASK_TYPES } from '../../judge/tasks/index.js';
import type { Runtime } from '../../languages/runtime.js';
import { MissingToolchain } from '../../languages/toolchain.js';
import type { ProblemSpec } from '../../model/problem.js';
import type { TestCase } from '../../model/test-plan.js';
import type { ProblemPrograms } from '../../programs/problem-programs.js';
import { AssizeError } from '../../support/errors.js';
import { shorten, showBytes } from '../../support/text.js';
import { counted } from '../../support/units.js';
import type { CheckName, CheckResult, Finding, VerifyEvent } from './result.js';

const MAX_FINDINGS = 20;

export interface Setting {
  session: Judge;
  runtime: Runtime;
  problem: ProblemSpec;
  programs: ProblemPrograms;
  seed: string;
  quick: boolean;
  onProgress: ((event: VerifyEvent) => void) | undefined;
}

export interface TestSet {
  /** Those that could be made. */
  tests: readonly TestCase[];
  /** Why the others could not. */
  faults: readonly string[];
}

export type Inquiry = Setting & TestSet;

/** With no `findings`, the check does not apply, and `summary` says why. */
export interface Report {
  summary: string;
  findings?: readonly Finding[];
}

/** Why an output cannot be checked apart from the run that gives it, if so. */
export const whyNoLoneOutput = ({ task }: ProblemSpec): string | undefined => TASK_TYPES[task].whyOutputIsNotEnough;

export const failed = (message: string): Finding => ({ level: 'failed', message });

export const warning = (message: string): Finding => ({ level: 'warning', message });

/** Something that the tests lack. If some could not be made, those may well have had it. */
export const lacking = ({ faults }: TestSet, message: string): Finding =>
  faults.length === 0 ? failed(message) : warning(`Some tests could not be made, which may explain this. ${message}`);

/** The start of some data, on one line. */
export const quote = (bytes: Buffer): string =>
  `"${shorten(showBytes(bytes.subarray(0, 400)).trimEnd().replaceAll('\n', '\\n'), 160)}"`;

/** The result, or the error if the problem is to blame for it. The machine's faults and Ctrl-C are thrown. */
export const orFault = async <Result>(work: () => Promise<Result>): Promise<Result | AssizeError> => {
  try {
    return await work();
  } catch (error) {
    if (error instanceof MissingToolchain || (error instanceof AssizeError && error.fault !== 'system')) {
      return error;
    }
    throw error;
  }
};

export const conclude = (name: CheckName, { summary, findings }: Report): CheckResult => {
  const distinct = [...new Map(findings?.map((finding) => [finding.message, finding])).values()];
  const ranked = distinct.toSorted((a, b) => Number(b.level === 'failed') - Number(a.level === 'failed'));
  const rest = ranked.slice(MAX_FINDINGS);
  return {
    name,
    status: findings === undefined ? 'skipped' : (ranked[0]?.level ?? 'ok'),
    summary,
    findings: [
      ...ranked.slice(0, MAX_FINDINGS),
      ...rest.slice(0, 1).map(({ level }) => ({ level, message: `And ${counted(rest.length, 'more finding')}.` })),
    ],
  };
};

/** Runs a check so that a fault in the problem ends it alone. */
export const runCheck = async (
  setting: Setting,
  name: CheckName,
  check: () => Promise<Report>,
): Promise<CheckResult> => {
  setting.runtime.signal?.throwIfAborted();
  setting.onProgress?.({ type: 'checking', check: name });
  const report = await orFault(check);
  setting.runtime.signal?.throwIfAborted();
  if (report instanceof AssizeError) {
    const finding = (report instanceof MissingToolchain ? warning : failed)(report.message);
    return conclude(name, { summary: 'could not be finished', findings: [finding] });
  }
  return conclude(name, report);
};
