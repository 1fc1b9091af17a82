import type { SubmissionRow } from '../../db/submissions.js';
import type { Core } from '../core.js';
import { REJUDGE_OWNER } from '../queue/dispatcher.js';
import { allFailed, countFailed, newestFailed } from '../queue/failed.js';
import { RejudgePreviews, useChangedTests } from './rejudge-previews.js';

/** Judges submissions again, for organisers. Each new result replaces the old one at once, except in `previews`. */
export class RejudgeService {
  readonly previews: RejudgePreviews;
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
    this.previews = new RejudgePreviews(core);
  }

  async rejudge(submission: SubmissionRow): Promise<void> {
    await useChangedTests(this.#core.catalog, submission.problem);
    await this.#core.dispatcher.requeue([submission], REJUDGE_OWNER);
  }

  async rejudgeProblem(problem: string): Promise<void> {
    const { db, dispatcher } = this.#core;
    await useChangedTests(this.#core.catalog, problem);
    await dispatcher.requeue(await db.submissions.all({ problem }), REJUDGE_OWNER);
  }

  /** How many submissions the judge failed on, and the ids of the newest `limit` of them, the oldest first. */
  async summariseFailed(limit: number): Promise<{ count: number; ids: number[] }> {
    const newest = await newestFailed(this.#core, limit);
    return { count: await countFailed(this.#core), ids: newest.map(({ id }) => id).reverse() };
  }

  async rejudgeFailed(): Promise<void> {
    await this.#core.dispatcher.requeue(await allFailed(this.#core), REJUDGE_OWNER);
  }
}
