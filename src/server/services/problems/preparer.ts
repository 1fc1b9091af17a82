import type { Judge } from '../../../executor/session.js';
import { loadProblem } from '../../../formats/load.js';
import { loadUpload, type Upload, withZipPaths } from '../../../formats/upload.js';
import { maxScoreOf } from '../../../model/groups.js';
import type { ProblemSpec } from '../../../model/problem.js';
import { AssizeError, messageOf } from '../../../support/errors.js';
import type { PreparedProblem } from '../../../testset/prepare.js';
import type { PackageFiles } from '../../db/packages.js';
import type { ProblemVersion, Readiness, UploadOrigin } from '../../db/problems.js';
import type { JudgingOptions } from '../judging.js';
import { type PackageProgress, type PackageSource, type PackageSummary, preparePackage } from './package-check.js';

export interface Preparation extends Readiness {
  problem: PreparedProblem;
  /** For a problem that is read where it lies, and whose tests can therefore change. */
  spec?: ProblemSpec | undefined;
}

export interface Watch {
  signal: AbortSignal;
  onProgress(progress: PackageProgress): void;
}

const preparationOf = (problem: PreparedProblem, warnings = problem.warnings): Preparation => {
  const { title, task, limits, tests, hash } = problem;
  return {
    problem,
    hash,
    summary: { title, task, limits, warnings, testCount: tests.length, maxScore: maxScoreOf(problem) },
  };
};

/** Makes stored versions ready to judge on. A child process fills the cache first, so that little is left for this one. */
export class Preparer {
  readonly #session: Judge;
  readonly #files: PackageFiles;
  readonly #options: JudgingOptions;

  constructor(session: Judge, files: PackageFiles, options: JudgingOptions) {
    this.#session = session;
    this.#files = files;
    this.#options = options;
  }

  /** All in this process. */
  async prepareSpec(spec: ProblemSpec, seed: string | undefined): Promise<Preparation> {
    const problem = await this.#session.prepare(spec, {
      seed,
      onProgress: (event) => this.#options.onProgress?.({ ...event, problem: spec.id }),
    });
    return { ...preparationOf(problem), spec };
  }

  async prepare(version: ProblemVersion, watch: Watch): Promise<Preparation> {
    const { id, origin, hash } = version;
    if (origin.kind === 'object') {
      throw new AssizeError('usage', `${id} was given to serve() as an object. Give it again.`);
    }
    if (origin.kind === 'named') {
      await this.#fillCache(origin, origin.seed, watch);
      return this.prepareSpec({ ...(await loadProblem(origin.path, origin.options)), id }, origin.seed);
    }
    const prepare = (): Promise<Preparation> => this.#prepareUpload(version, origin, watch);
    if (hash === null) {
      return prepare();
    }
    const first = await prepare().catch(() => undefined);
    if (first?.hash === hash) {
      return first;
    }
    // The unpacked files may be damaged, as by a power cut. Only the zip is believed.
    watch.signal.throwIfAborted();
    await this.#files.removeUnpacked(origin);
    return prepare();
  }

  async #fillCache(source: PackageSource, seed: string | undefined, watch: Watch): Promise<PackageSummary> {
    watch.signal.throwIfAborted();
    const outcome = await preparePackage(source, { ...this.#options, seed, ...watch });
    if (!outcome.ok) {
      throw new AssizeError('problem', outcome.reason);
    }
    return outcome.value;
  }

  async #prepareUpload(
    { id, origin: { seed }, summary }: ProblemVersion,
    files: UploadOrigin,
    watch: Watch,
  ): Promise<Preparation> {
    const upload: Upload = { id, ...this.#files.pathsOf(files) };
    const found = await this.#fillCache(upload, seed, watch);
    // A time limit that was worked out from the solutions belongs to the version, and is not measured again.
    const { limits, warnings } = summary ?? found;
    try {
      const spec = { ...(await loadUpload(upload)), limits, timeRule: undefined };
      return preparationOf(await this.#session.prepare(spec, { seed }), warnings);
    } catch (error) {
      throw new AssizeError('problem', withZipPaths(messageOf(error), upload), { cause: error });
    }
  }
}
