import { AssizeError } from '../../../support/errors.js';
import type { SubmissionRow } from '../../db/submissions.js';
import type { Core } from '../core.js';
import { REJUDGE_OWNER } from '../queue/dispatcher.js';
import { ServiceError } from '../service-error.js';

/** Judges submissions again, for organisers. */
export class RejudgeService {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  async rejudge(submission: SubmissionRow): Promise<void> {
    await this.#useChangedTests(submission.problem);
    await this.#core.dispatcher.requeue([submission], REJUDGE_OWNER);
  }

  async rejudgeProblem(problem: string): Promise<void> {
    const { db, dispatcher } = this.#core;
    await this.#useChangedTests(problem);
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

  /** An organiser who corrects a test and then rejudges means the corrected one. */
  async #useChangedTests(problem: string): Promise<void> {
    try {
      await this.#core.catalog.useChangedTests(problem);
    } catch (error) {
      throw error instanceof AssizeError
        ? new ServiceError('invalid', `Nothing was rejudged. ${error.message}`)
        : error;
    }
  }
}
