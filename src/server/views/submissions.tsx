import type { VNode } from 'preact';
import { VerdictBadge } from '../../report/html/components.js';
import type { Submission } from '../db/submissions.js';
import { isOrganiser } from '../services/site.js';
import { Live, languageName, problemPath, Table, Time, type Visit } from './layout.js';

export const PAGE_SIZE = 50;

export const StatusBadge = ({ submission: { status, verdict } }: { submission: Submission }): VNode =>
  status === 'done' ? (
    <VerdictBadge verdict={verdict!} />
  ) : (
    <span class="badge SKIPPED">{status === 'queued' ? 'Queued…' : 'Judging…'}</span>
  );

/** `rows` has one more than a page if there are older ones. */
export const SubmissionsView = ({
  visit,
  rows,
  problem,
}: {
  visit: Visit;
  rows: readonly Submission[];
  problem: string | undefined;
}): VNode => {
  const shown = rows.slice(0, PAGE_SIZE);
  const seesAll = isOrganiser(visit.user!);
  const older = new URLSearchParams({ ...(problem && { problem }), before: String(shown.at(-1)?.id) });
  // On a phone, the names take the room of the points.
  const pointsClass = seesAll ? 'number wide' : 'number';
  const head = (
    <>
      <th>No.</th>
      {seesAll && <th>Who</th>}
      <th>Problem</th>
      <th>Verdict</th>
      <th class={pointsClass}>Points</th>
      <th class="wide">Language</th>
      <th class="wide">Sent</th>
    </>
  );
  return (
    <Live everyMs={shown.some(({ status }) => status !== 'done') ? 1500 : seesAll ? 5000 : 0}>
      <h1>{seesAll ? 'All submissions' : 'Your submissions'}</h1>
      {shown.length === 0 ? (
        <p class="card">None yet.</p>
      ) : (
        <Table head={head} kind="list">
          {shown.map((submission) => (
            <tr>
              <th scope="row">
                <a href={`/submissions/${submission.id}`}>#{submission.id}</a>
              </th>
              {seesAll && <td class="name">{submission.user}</td>}
              <td>
                <a href={problemPath(submission.problem)}>{submission.problem}</a>
              </td>
              <td>
                <StatusBadge submission={submission} />
              </td>
              <td class={pointsClass}>{submission.status === 'done' && (submission.score ?? 'unknown')}</td>
              <td class="wide">{languageName(visit, submission.language)}</td>
              <td class="wide">
                <Time at={submission.createdAt} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      {rows.length > PAGE_SIZE && <a href={`/submissions?${older}`}>Older</a>}
    </Live>
  );
};
