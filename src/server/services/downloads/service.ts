import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import { languageOfFile } from '../../../languages/detect.js';
import type { Language } from '../../../languages/language.js';
import type { GradedProblem } from '../../../model/grade-results.js';
import { itemAt, required } from '../../../support/required.js';
import { GIB, KIB } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { DownloadRequest } from '../../tasks/download.js';
import { runTask } from '../../tasks/process/run-task.js';
import type { Core } from '../core.js';
import { counts } from '../scoreboard/contest-scoreboard.js';
import { SimilarityService } from '../similar/service.js';
import { TaskFolders } from '../task-folders.js';
import type { DownloadKind } from './kinds.js';

const LIMITS = { title: 'Making the download', timeMs: 1_800_000, heapBytes: GIB };

/** If it can, one that `grade` reads as this language: `.pypy` and not `.py` for PyPy. */
const extensionOf = (language: Language, languages: readonly Language[]): string =>
  language.extensions.find((extension) => languageOfFile(languages, `a${extension}`) === language) ??
  itemAt(language.extensions, 0);

export interface DownloadOptions {
  signal: AbortSignal;
  /** Called once the file is made. */
  open(bytes: number): Promise<Writable>;
}

/** A contest's results, for organisers. They hold secret tests and everyone's sources. */
export class DownloadService {
  readonly similarity: SimilarityService;
  readonly #core: Core;
  readonly #folders: TaskFolders;
  /** Two, so that a short download need not wait for a long one. */
  readonly #inTurn = pLimit(2);

  constructor(core: Core) {
    this.#core = core;
    this.#folders = new TaskFolders(core);
    this.similarity = new SimilarityService(core, this.#folders);
  }

  /** Of the submissions that count, how many wait to be judged, or to be judged again. */
  async countPending(contest: Contest): Promise<number> {
    const { db, problems } = this.#core;
    const ids = new Set(problems.allIn(contest).map(({ id }) => id));
    let pending = 0;
    for await (const rows of db.submissions.read({ contest: contest.id, statuses: ['queued', 'running'] })) {
      pending += rows.filter((row) => ids.has(row.problem) && counts(contest, row)).length;
    }
    return pending;
  }

  /** The file has lost its name before it is sent, so a slow browser holds up no other download and leaves nothing behind. */
  async write(contest: Contest, kind: DownloadKind, options: DownloadOptions): Promise<void> {
    const file = await this.#inTurn(() =>
      this.#folders.use(options.signal, async (folder, signal) => {
        const request = this.#requestOf(contest, kind, join(folder, 'download'));
        await runTask<DownloadRequest, void>('download', request, { ...LIMITS, signal });
        return open(request.path);
      }),
    );
    try {
      const out = await options.open((await file.stat()).size);
      await pipeline(file.createReadStream(), out, { signal: options.signal });
    } finally {
      await file.close();
    }
  }

  #requestOf(contest: Contest, kind: DownloadKind, path: string): DownloadRequest {
    const { options, catalog, problems, judging } = this.#core;
    const graded = problems.allIn(contest).map(
      ({ id, title, limits }): GradedProblem => ({
        id,
        title,
        maxScore: required(catalog.current(id), `the problem ${id}`).stored.summary.maxScore,
        limits: { timeMs: limits.timeMs, memoryKiB: limits.memoryBytes / KIB },
      }),
    );
    const extensions = new Map(
      judging.languages.map((language) => [language.id, extensionOf(language, judging.languages)]),
    );
    return { data: options.data, contest: contest.id, problems: graded, extensions, kind, path };
  }
}
