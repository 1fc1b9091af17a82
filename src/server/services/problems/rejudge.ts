import type { SubmissionFilter, SubmissionRow } from '../../db/submissions.js';
import type { Core } from '../core.js';
import { REJUDGE_OWNER } from '../queue/dispatcher.js';
import { RejudgePreviews, useChangedTests } from './rejudge-previews.js';

const FAILED: SubmissionFilter = { statuses: ['done'], verdict: 'JE' };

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
    const { db, dispatcher } = this.#core;
    const ids = [...(await db.submissions.list(FAILED, limit)).map(({ id }) => id), ...dispatcher.unsaved];
    const count = (await db.submissions.count(FAILED)) + dispatcher.unsaved.size;
    return { count, ids: ids.sort((a, b) => a - b).slice(-limit) };
  }

  /** The submissions that the judge failed on, the oldest first. */
  async failed(): Promise<SubmissionRow[]> {
    const { db, dispatcher } = this.#core;
    const saved = await db.submissions.all(FAILED);
    const unsaved = await Promise.all([...dispatcher.unsaved].map((id) => db.submissions.findRow(id)));
    return [...saved, ...unsaved.filter((row) => row !== undefined)].sort((a, b) => a.id - b.id);
  }

  async rejudgeFailed(): Promise<void> {
    await this.#core.dispatcher.requeue(await this.failed(), REJUDGE_OWNER);
  }
}
