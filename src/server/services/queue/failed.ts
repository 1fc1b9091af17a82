// The submissions that the judge failed on: those with JE, and those whose JE could not even be saved.
import type { SubmissionFilter, SubmissionRow } from '../../db/submissions.js';
import type { Core } from '../core.js';

const WITH_JE: SubmissionFilter = { statuses: ['done'], verdict: 'JE' };

const readRows = async ({ db }: Core, ids: readonly number[]): Promise<SubmissionRow[]> =>
  (await Promise.all(ids.map((id) => db.submissions.findRow(id)))).filter((row) => row !== undefined);

export const countFailed = async ({ db, dispatcher }: Core): Promise<number> =>
  (await db.submissions.count(WITH_JE)) + dispatcher.unsaved.size;

/** The newest first. */
export const newestFailed = async (core: Core, limit: number): Promise<SubmissionRow[]> => {
  const unsavedIds = [...core.dispatcher.unsaved].sort((a, b) => b - a).slice(0, limit);
  const rows = [...(await core.db.submissions.list(WITH_JE, limit)), ...(await readRows(core, unsavedIds))];
  return rows.sort((a, b) => b.id - a.id).slice(0, limit);
};

/** The oldest first. */
export const allFailed = async (core: Core): Promise<SubmissionRow[]> => {
  const rows = [...(await core.db.submissions.all(WITH_JE)), ...(await readRows(core, [...core.dispatcher.unsaved]))];
  return rows.sort((a, b) => a.id - b.id);
};
