import { basename } from 'node:path';
import { withJudge } from '../../executor/session.js';
import { asProblem } from '../../formats/load.js';
import type { RuntimeOptions } from '../../languages/runtime.js';
import type { ProblemSpec } from '../../model/problem.js';
import { DEFAULT_SEED, type TestCase } from '../../model/test-plan.js';
import { buildTestSet } from '../../testset/test-set.js';
import { dataFiles } from './data.js';
import { chooseExamples } from './examples.js';
import { currentMetadata, legacyMetadata } from './metadata.js';
import { cannotExport, type PackageVersion } from './package-file.js';
import { statementFiles } from './statement.js';
import { submissionFiles } from './submissions.js';
import { inputValidators, outputValidator } from './validators.js';
import { requireEmptyFolder, writePackage } from './write.js';

export interface ExportOptions extends RuntimeOptions {
  /** The version of the Kattis format. By default, 2025-09. */
  packageVersion?: PackageVersion | undefined;
  /** The same seed gives the same tests on every machine. By default, "1". */
  seed?: string | undefined;
  onProgress?: ((event: { type: 'generating' | 'solutions'; done: number; total: number }) => void) | undefined;
}

export interface ExportResult {
  schema: 1;
  problem: string;
  format: 'kattis';
  packageVersion: PackageVersion;
  seed: string;
  directory: string;
  /** How many of each were written. */
  tests: number;
  solutions: number;
  warnings: string[];
}

const rejectUnsupportedFeatures = (
  { id, checker, interactor, scoreType, maxPasses = 1 }: ProblemSpec,
  tests: readonly TestCase[],
): void => {
  if (
    checker.kind === 'kattis-default' ||
    [checker, interactor].some((code) => code?.kind === 'program' && code.protocol === 'kattis')
  ) {
    cannotExport(`${id}, which is a Kattis package already`, 'Use it as it is.');
  }
  const features = {
    'the interactor': interactor !== undefined,
    'the nested groups': scoreType !== 'subtasks',
    'the several passes': maxPasses > 1,
    'the points on single tests': tests.some(({ points }) => points !== undefined),
    'the arguments on single tests': tests.some(({ args = [] }) => args.length > 0),
    'the files on single tests': tests.some(({ files = {} }) => Object.keys(files).length > 0),
  };
  const feature = Object.entries(features).find(([, isUsed]) => isUsed)?.[0];
  if (feature !== undefined) {
    cannotExport(`${feature} of ${id}`, 'The package would judge differently without that, so none was written.');
  }
};

/** Writes a problem as a Kattis package that needs no Assize to judge. `folder` must be empty or new. */
export const exportProblem = async (
  problemOrId: ProblemSpec | string,
  folder: string,
  options: ExportOptions = {},
): Promise<ExportResult> => {
  const { packageVersion: version = '2025-09', seed = DEFAULT_SEED, onProgress } = options;
  if (version !== '2025-09' && version !== 'legacy') {
    cannotExport(`as version "${version}"`, 'Use 2025-09 or legacy.');
  }
  const directory = requireEmptyFolder(folder);
  const problem = await asProblem(problemOrId);
  const warnings = [...problem.warnings];
  const warn = (warning: string): void => void warnings.push(warning);
  rejectUnsupportedFeatures(problem, []);
  if (!/^[a-z0-9]+$/.test(basename(directory))) {
    warn(`A package's name may hold only a-z and 0-9. Rename ${basename(directory)} before you upload it.`);
  }
  if (Object.keys(problem.io).length > 0) {
    warn(
      `The format has no ${Object.values(problem.io).join(' or ')}. The statement now says to use the standard streams.`,
    );
  }
  const statement = statementFiles(problem, version, warn);
  return withJudge(options, async (session) => {
    const { runtime } = session;
    const tests = await buildTestSet(runtime, problem, options);
    rejectUnsupportedFeatures(problem, tests);
    const validator = await outputValidator(runtime, problem, tests, version);
    const data = dataFiles(problem, tests, version, validator.flags);
    const inputs = await inputValidators(runtime, problem, warn);
    const onJudging = (done: number, total: number): void => onProgress?.({ type: 'solutions', done, total });
    const examples = await chooseExamples(session, problem, tests, { version, warn, onJudging });
    const metadata = version === 'legacy' ? legacyMetadata(problem, examples, validator) : currentMetadata(problem);
    const submissions = submissionFiles(problem, examples, version);
    options.signal?.throwIfAborted();
    writePackage(directory, [...metadata, ...statement, ...data, ...inputs, ...validator.packageFiles, ...submissions]);
    return {
      schema: 1,
      problem: problem.id,
      format: 'kattis',
      packageVersion: version,
      seed,
      directory,
      tests: tests.length,
      solutions: examples.length,
      warnings,
    };
  });
};
