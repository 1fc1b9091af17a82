import { EventEmitter } from 'node:events';
import type { SubmissionRow } from '../../db/submissions.js';
import type { ScoredSubmission } from './contest-scoreboard.js';

type Indexed = ScoredSubmission & Pick<SubmissionRow, 'id'>;

/** One contest's submissions, as far as a scoreboard needs them. Emits `change` with the id of a user whose results differ. */
export class SubmissionIndex extends EventEmitter<{ change: [number] }> {
  readonly #contest: string;
  readonly #byUser = new Map<number, Indexed[]>();
  /** While loading: the submissions for which `update` has had a row that is newer than the one being read. */
  #updated: Set<number> | undefined;

  constructor(contest: string) {
    super();
    this.#contest = contest;
  }

  async load(batches: AsyncIterable<readonly SubmissionRow[]>): Promise<void> {
    const updated = new Set<number>();
    this.#updated = updated;
    for await (const rows of batches) {
      for (const row of rows.filter(({ id }) => !updated.has(id))) {
        this.#store(row);
      }
    }
    this.#updated = undefined;
  }

  /** Takes a changed submission of any contest, since it may have been moved out of this one. */
  update(row: SubmissionRow): void {
    this.#updated?.add(row.id);
    this.#store(row);
  }

  /** The oldest first. */
  of(userIds: readonly number[]): ScoredSubmission[] {
    return userIds.flatMap((id) => this.#byUser.get(id) ?? []).sort((a, b) => a.id - b.id);
  }

  #store({ id, userId, contest, problem, createdAt, verdict, score, groupScores }: SubmissionRow): void {
    const own = this.#byUser.get(userId) ?? [];
    const known = own.find((submission) => submission.id === id);
    const isHere = contest === this.#contest;
    const isSame = known?.verdict === verdict && known.score === score && known.groupScores === groupScores;
    if (isHere ? isSame : known === undefined) {
      return;
    }
    if (known !== undefined) {
      own.splice(own.indexOf(known), 1);
    }
    if (isHere) {
      own.push({ id, userId, problem, createdAt, verdict, score, groupScores });
    }
    this.#byUser.set(userId, own);
    this.emit('change', userId);
  }
}
