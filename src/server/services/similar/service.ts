import { rmSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { handoutsOf } from '../../../grade/starter-code.js';
import { messageOf } from '../../../support/errors.js';
import { hashOf } from '../../../support/hash.js';
import { required } from '../../../support/required.js';
import { GIB } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { Page, PageRequest } from '../../db/paging.js';
import { pageOfList } from '../../db/paging.js';
import type { SubmissionWithSource } from '../../db/submissions.js';
import type { ComparedProblem, CompareProgress, CompareRequest } from '../../tasks/compare-sources.js';
import { runTask } from '../../tasks/process/run-task.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';
import type { TaskFolders } from '../task-folders.js';
import { type ComparisonSummary, readComparison, type StoredPair } from './comparison-file.js';

const LIMITS = { title: 'Comparing the sources', timeMs: 3_600_000, heapBytes: GIB };

/** A comparison that has no result. Its `progress` is undefined until the first source is read. */
export type ComparisonState = { status: 'running'; progress?: CompareProgress } | { status: 'failed'; message: string };

export interface PairList extends ComparisonSummary {
  /** How many pairs there are for all problems. */
  found: number;
  page: Page<StoredPair>;
}

/** Compares contests' sources, one contest at a time. Each one's latest result is kept in the data folder. */
export class SimilarityService {
  readonly #core: Core;
  readonly #folders: TaskFolders;
  readonly #oneAtATime = pLimit(1);
  /** By contest id. */
  readonly #runs = new Map<string, { state: ComparisonState; stop: AbortController }>();

  constructor(core: Core, folders: TaskFolders) {
    this.#core = core;
    this.#folders = folders;
    core.contests.on('change', (id) => {
      if (core.contests.find(id) === undefined) {
        this.stop({ id });
        rmSync(this.#pathOf(id), { force: true });
      }
    });
  }

  stateOf({ id }: Contest): ComparisonState | undefined {
    return this.#runs.get(id)?.state;
  }

  /** The last result stays until this one is ready. */
  start(contest: Contest): void {
    const { id } = contest;
    if (this.stateOf(contest)?.status === 'running') {
      throw new ServiceError('conflict', 'The sources of this contest are being compared already.');
    }
    const stop = new AbortController();
    const setState = (state: ComparisonState | undefined): void => {
      if (!stop.signal.aborted) {
        this.#setRun(id, state && { state, stop });
      }
    };
    setState({ status: 'running' });
    this.#oneAtATime(() =>
      this.#compare(contest, stop.signal, (progress) => setState({ status: 'running', progress })),
    ).then(
      () => setState(undefined),
      (error: unknown) => setState({ status: 'failed', message: messageOf(error) }),
    );
  }

  stop({ id }: Pick<Contest, 'id'>): void {
    this.#runs.get(id)?.stop.abort();
    this.#setRun(id, undefined);
  }

  /** Undefined if the contest's sources have never been compared. An empty `problem` means all. */
  list({ id }: Contest, problem: string, wanted: PageRequest): PairList | undefined {
    return readComparison(this.#pathOf(id), ({ pairs, ...summary }, readPair) => {
      const page = pageOfList(problem === '' ? pairs : pairs.filter((pair) => pair.problem === problem), wanted);
      return { ...summary, found: pairs.length, page: { ...page, rows: page.rows.map(readPair) } };
    });
  }

  pair({ id }: Contest, pairId: string): StoredPair {
    const pair = readComparison(this.#pathOf(id), ({ pairs }, readPair) => {
      const key = pairs.find((known) => known.id === pairId);
      return key && readPair(key);
    });
    if (pair === undefined) {
      throw new ServiceError('not-found', 'The latest comparison has no such pair.');
    }
    return pair;
  }

  async sourcesOf({ a, b }: StoredPair): Promise<Record<'a' | 'b', SubmissionWithSource>> {
    const read = async (id: number): Promise<SubmissionWithSource> =>
      required(await this.#core.db.submissions.findWithSource(id), `submission ${id}`);
    return { a: await read(a.submission), b: await read(b.submission) };
  }

  #setRun(id: string, run: { state: ComparisonState; stop: AbortController } | undefined): void {
    if (run === undefined) {
      this.#runs.delete(id);
    } else {
      this.#runs.set(id, run);
    }
    this.#core.live.publish('similarity', 'organisers', id);
  }

  #pathOf(contestId: string): string {
    return join(this.#core.options.data, 'similar', `${hashOf(contestId)}.jsonl`);
  }

  async #describe(id: string): Promise<ComparedProblem> {
    const { catalog, judging } = this.#core;
    const { origin } = required(catalog.current(id), `the problem ${id}`).stored;
    if (origin.kind === 'object') {
      return { id, source: handoutsOf(await catalog.open(id), judging.languages) };
    }
    return { id, source: origin.kind === 'named' ? origin : { id, ...catalog.files.pathsOf(origin) } };
  }

  #compare(contest: Contest, stop: AbortSignal, onProgress: (progress: CompareProgress) => void): Promise<void> {
    return this.#folders.use(stop, async (folder, signal) => {
      const { data, config } = this.#core.options;
      const problems = await Promise.all(this.#core.problems.allIn(contest).map(({ id }) => this.#describe(id)));
      const request = { data, config, contest: contest.id, problems, path: join(folder, 'comparison') };
      await runTask<CompareRequest, void, CompareProgress>('compare-sources', request, {
        ...LIMITS,
        signal,
        onProgress,
      });
      const path = this.#pathOf(contest.id);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await rename(request.path, path);
    });
  }
}
