import type { SmallestInput } from '../../search/smallest-input.js';
import { type Connection, write } from './connection.js';

/** What each submission's search for a failing input came to, on the problem's version of that time. */
export class FailingInputStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async find(submissionId: number, problemVersion: number): Promise<SmallestInput | undefined> {
    const row = await this.#connection
      .selectFrom('failing_inputs')
      .select('outcome')
      .where('submission_id', '=', submissionId)
      .where('problem_version', '=', problemVersion)
      .executeTakeFirst();
    return row && JSON.parse(row.outcome);
  }

  /** The id of the newest submission by an organiser that this version of the problem has accepted. */
  async findOrganisersSolution(problem: string, problemVersion: number): Promise<number | undefined> {
    const organisers = this.#connection.selectFrom('users').select('id').where('role', '=', 'organiser');
    const row = await this.#connection
      .selectFrom('submissions')
      .select('id')
      .where('user_id', 'in', organisers)
      .where('problem', '=', problem)
      .where('problem_version', '=', problemVersion)
      .where('verdict', '=', 'AC')
      .orderBy('id', 'desc')
      .limit(1)
      .executeTakeFirst();
    return row?.id;
  }

  async save(submissionId: number, problemVersion: number, outcome: SmallestInput): Promise<void> {
    const row = { submission_id: submissionId, problem_version: problemVersion, outcome: JSON.stringify(outcome) };
    await write(this.#connection, (transaction) => transaction.replaceInto('failing_inputs').values(row).execute());
  }
}
