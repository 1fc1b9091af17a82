import type { SubmissionRow } from '../../db/submissions.js';
import type { Core } from '../core.js';
import { REJUDGE_OWNER } from '../queue/dispatcher.js';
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

  /** The submissions that the judge failed on, the oldest first. */
  async failed(): Promise<SubmissionRow[]> {
    const { db, dispatcher } = this.#core;
    const saved = await db.submissions.all({ statuses: ['done'], verdict: 'JE' });
    const unsaved = await Promise.all([...dispatcher.unsaved].map((id) => db.submissions.findRow(id)));
    return [...saved, ...unsaved.filter((row) => row !== undefined)].sort((a, b) => a.id - b.id);
  }

  async rejudgeFailed(): Promise<void> {
    await this.#core.dispatcher.requeue(await this.failed(), REJUDGE_OWNER);
  }
}
