import { basename, resolve } from 'node:path';
import { withJudge } from '../../executor/session.js';
import { withTimeLimit } from '../../executor/time-limit.js';
import { asProblem } from '../../formats/load.js';
import type { RuntimeOptions } from '../../languages/runtime.js';
import type { ProblemSpec } from '../../model/problem.js';
import { DEFAULT_SEED } from '../../model/test-plan.js';
import { bundleModule } from '../../programs/modules/bundle.js';
import { openPrograms } from '../../programs/problem-programs.js';
import { AssizeError } from '../../support/errors.js';
import { withFiles } from '../../support/temporary.js';
import { prepareWithTests } from '../../testset/prepare.js';
import { checkAnswers } from './answers.js';
import { checkBounds } from './bounds.js';
import { checkBrute } from './brute.js';
import { conclude, failed, type Inquiry, orFault, type Report, runCheck, type Setting, warning } from './check.js';
import { checkChecker } from './checker.js';
import { checkDeterminism, inputHashOf } from './determinism.js';
import { gatherTests } from './gather.js';
import { checkGroups } from './groups.js';
import type { CheckName, CheckResult, VerifyEvent, VerifyResult } from './result.js';
import { type Judged, runSolutions } from './run-solutions.js';
import { checkSolutions } from './solutions.js';
import { checkTests } from './tests.js';
import { checkTime } from './time.js';

export interface VerifyOptions extends RuntimeOptions {
  /** The same seed gives the same tests on every machine. By default, "1". */
  seed?: string | undefined;
  /** Stop each solution at its first failure, and give the brute force less time. Every check still runs. */
  quick?: boolean | undefined;
  onProgress?: ((event: VerifyEvent) => void) | undefined;
}

const ORDER: readonly CheckName[] = [
  'tests',
  'groups',
  'answers',
  'brute',
  'checker',
  'bounds',
  'solutions',
  'time',
  'determinism',
];

/** Whatever keeps the limit from being derived, a check reports. */
const settleLimit = async (inquiry: Inquiry): Promise<Inquiry> => {
  const { session, runtime, problem, tests } = inquiry;
  const settled =
    problem.timeRule &&
    (await orFault(async () => withTimeLimit(runtime, session.local, await prepareWithTests(runtime, problem, tests))));
  return settled === undefined || settled instanceof AssizeError ? inquiry : { ...inquiry, problem: settled };
};

const withWarnings = ({ warnings }: ProblemSpec, report: Report): Report =>
  warnings.length === 0 ? report : { ...report, findings: [...(report.findings ?? []), ...warnings.map(warning)] };

const inquire = async (setting: Setting, folder: string): Promise<VerifyResult> => {
  const inquiry = await settleLimit({ ...setting, ...(await gatherTests(setting, folder)) });
  const { runtime, problem, seed, tests } = inquiry;
  const madeAt = performance.now();
  let judged: Judged[] = [];
  let suggestedTimeMs: number | null = null;
  const steps: Record<CheckName, () => Promise<Report>> = {
    tests: async () => withWarnings(problem, await checkTests(inquiry)),
    groups: () => checkGroups(inquiry),
    answers: () => checkAnswers(inquiry),
    brute: () => checkBrute(inquiry),
    checker: () => checkChecker(inquiry),
    bounds: () => checkBounds(inquiry),
    solutions: async () => {
      if (problem.solutions.length === 0 || tests.length === 0) {
        return { summary: tests.length === 0 ? 'there are no tests' : 'there are no example solutions' };
      }
      judged = await runSolutions(inquiry);
      return checkSolutions(inquiry, judged);
    },
    time: async () => {
      const report = await checkTime(inquiry, judged, setting.problem.timeRule !== undefined);
      suggestedTimeMs = report.suggestedMs ?? null;
      return report;
    },
    determinism: () => checkDeterminism(inquiry, madeAt),
  };
  const checks: CheckResult[] = [];
  for (const name of ORDER) {
    checks.push(await runCheck(setting, name, steps[name]));
  }
  return {
    schema: 1,
    problem: problem.id,
    seed,
    sound: checks.every(({ status }) => status !== 'failed'),
    isolation: runtime.sandbox.machine.isolation,
    checks,
    tests: tests.map((test) => ({
      name: test.name,
      groups: test.groups,
      sample: test.sample,
      hash: inputHashOf(test),
    })),
    solutions: judged.map(({ result }) => result),
    suggestedTimeMs,
  };
};

/** A part that stops the problem from loading, like a module with a syntax error or a sample with no answer. */
const unloadable = (id: string, seed: string, { message }: AssizeError): VerifyResult => ({
  schema: 1,
  problem: id,
  seed,
  sound: false,
  isolation: null,
  checks: ORDER.map((name) =>
    conclude(name, { summary: 'the problem does not load', ...(name === 'tests' && { findings: [failed(message)] }) }),
  ),
  tests: [],
  solutions: [],
  suggestedTimeMs: null,
});

/** Checks that a problem is sound. What is wrong with it is in the result; only an unreadable package or problem.yaml rejects. */
export const verify = async (problemOrId: ProblemSpec | string, options: VerifyOptions = {}): Promise<VerifyResult> => {
  const { seed = DEFAULT_SEED, quick = false, onProgress } = options;
  const problem = await orFault(() => asProblem(problemOrId));
  if (problem instanceof AssizeError) {
    if ((await import('./unreadable.js')).isUnreadable(problemOrId as string, problem)) {
      throw problem;
    }
    return unloadable(basename(resolve(problemOrId as string)), seed, problem);
  }
  return withJudge(options, async (session) => {
    const { runtime } = session;
    const programs = await orFault(async () => {
      if (problem.checker.kind === 'module') {
        await bundleModule(problem.checker.path);
      }
      return openPrograms(runtime, problem);
    });
    if (programs instanceof AssizeError) {
      return unloadable(problem.id, seed, programs);
    }
    return withFiles({}, (folder) => inquire({ session, runtime, problem, programs, seed, quick, onProgress }, folder));
  });
};
