import { EventEmitter } from 'node:events';
import type { Judge } from '../../../executor/session.js';
import { readTestFile } from '../../../formats/stored-tests.js';
import { machineWarnings } from '../../../judge/warnings.js';
import type { ProblemSpec } from '../../../model/problem.js';
import type { SubmissionFile } from '../../../model/submission.js';
import { repairAll } from '../../../support/file-guard.js';
import { required } from '../../../support/required.js';
import { guardsOfTests, locateTest, replacedFilesOf } from '../../../testset/guard.js';
import type { PreparedProblem } from '../../../testset/prepare.js';
import type { Database } from '../../db/database.js';
import type { JudgingOptions } from '../judging.js';

interface CatalogSetup {
  db: Database;
  session: Judge;
  options: JudgingOptions;
  warn(message: string): void;
  onClose(cleanUp: () => unknown): void;
}

/** What lists show of a problem. It is known without reading the problem's files. */
export interface ProblemSummary extends Pick<ProblemSpec, 'id' | 'title' | 'task' | 'limits'> {
  /** The version that new submissions are judged on, from 1. */
  version: number;
}

export interface ServedProblem extends PreparedProblem {
  version: number;
}

/** A changed test is either replaced by a copy of what was read, or cannot be repaired. */
const hasChangedTests = ({ tests }: PreparedProblem): Promise<boolean> =>
  repairAll(guardsOfTests(tests)).then(
    () => tests.some((test) => replacedFilesOf(test).length > 0),
    () => true,
  );

/** A problem's inputs, each named after its test. */
export const readInputs = async ({ tests }: PreparedProblem): Promise<SubmissionFile[]> => {
  await repairAll(guardsOfTests(tests));
  return tests.map((test) => ({ name: `${test.name}.in`, content: readTestFile(locateTest(test).inputPath) }));
};

/** The site's problems, whoever may see them. Emits `change` with a problem's id. */
export class ProblemCatalog extends EventEmitter<{ change: [string] }> {
  readonly #session: Judge;
  readonly #options: JudgingOptions;
  readonly #problems = new Map<string, { spec: ProblemSpec; served: ServedProblem }>();

  /** `named` are the problems from the command line. Resolves once their tests are made. */
  static async open({ session, options }: CatalogSetup, named: readonly ProblemSpec[]): Promise<ProblemCatalog> {
    const catalog = new ProblemCatalog(session, options);
    for (const spec of named) {
      await catalog.#prepare(spec);
    }
    return catalog;
  }

  private constructor(session: Judge, options: JudgingOptions) {
    super();
    this.#session = session;
    this.#options = options;
  }

  /** About the problems and this machine, for the operator. */
  get warnings(): string[] {
    return this.#served().flatMap(({ limits, warnings }) => [
      ...machineWarnings(this.#session.runtime.sandbox.machine, limits.memoryBytes),
      ...warnings,
    ]);
  }

  /** Those that are ready. */
  all(): ProblemSummary[] {
    return this.#served();
  }

  /** Undefined unless it is ready. */
  find(id: string): ProblemSummary | undefined {
    return this.#problems.get(id)?.served;
  }

  /** Whether there is such a problem, even one that is not ready yet. */
  has(id: string): boolean {
    return this.#problems.has(id);
  }

  /** The current version, with its tests. The same object is returned for as long as that version is in use. */
  async open(id: string): Promise<ServedProblem> {
    return required(this.#problems.get(id), `the problem ${id}`).served;
  }

  /** The test files that were found changed since they were read. Their tests are judged as they were then. */
  changedFiles(): string[] {
    return this.#served().flatMap(({ tests }) => tests.flatMap(replacedFilesOf));
  }

  /** Judges on a problem's test files as they are now, if any has changed. Rejects if they cannot be used. */
  async useChangedTests(id: string): Promise<void> {
    const problem = this.#problems.get(id);
    if (problem !== undefined && (await hasChangedTests(problem.served))) {
      await this.#prepare(problem.spec);
    }
  }

  /** Makes lost tests again. Rejects, with the cause and the cure, if that fails. */
  checkHealth(): Promise<unknown> {
    return repairAll(this.#served().flatMap(({ tests }) => guardsOfTests(tests)));
  }

  #served(): ServedProblem[] {
    return [...this.#problems.values()].map(({ served }) => served);
  }

  async #prepare(spec: ProblemSpec): Promise<void> {
    const { seed, onProgress } = this.#options;
    const prepared = await this.#session.prepare(spec, {
      seed,
      onProgress: (event) => onProgress?.({ ...event, problem: spec.id }),
    });
    const version = (this.find(spec.id)?.version ?? 0) + 1;
    this.#problems.set(spec.id, { spec, served: { ...prepared, version } });
    this.emit('change', spec.id);
  }
}
