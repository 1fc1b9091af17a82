import type { GradeResults } from '../../../model/grade-results.js';
import type { Contest } from '../../db/contests.js';
import type { Core } from '../core.js';
import { resultsOf } from './results.js';

/** What organisers download. */
export class DownloadService {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Everyone's results, secret tests included. */
  async gradeResults(contest: Contest): Promise<GradeResults> {
    const { db, catalog, problems } = this.#core;
    const served = await Promise.all(problems.allIn(contest).map(({ id }) => catalog.open(id)));
    // Users are read last, so that every submission's author is among them.
    const submissions = await db.submissions.allWithContents({ contest: contest.id });
    return resultsOf(await db.users.all(), served, submissions, contest);
  }
}
