import type { VNode } from 'preact';
import type { SubmissionRow } from '../db/submissions.js';
import { LiveRegion, problemPath, StatusBadge, Table, Time } from './components.js';
import { isForOrganiser, languageName, type PageProps } from './context.js';
import { Layout } from './layout.js';

interface SubmissionsProps extends PageProps {
  submissions: readonly SubmissionRow[];
  hasOlder: boolean;
  /** The problem that the list is filtered by. */
  problem: string | undefined;
}

const olderPagePath = (submissions: readonly SubmissionRow[], problem: string | undefined): string => {
  const query = new URLSearchParams(problem ? { problem } : {});
  query.set('before', String(submissions.at(-1)?.id));
  return `/submissions?${query}`;
};

export const SubmissionsPage = ({ context, submissions, hasOlder, problem }: SubmissionsProps): VNode => {
  const isOrganiser = isForOrganiser(context);
  const idleRefreshMs = isOrganiser ? 5000 : 0;
  // On a phone, the names take the room of the points.
  const pointsClass = isOrganiser ? 'number wide' : 'number';
  const head = (
    <>
      <th>No.</th>
      {isOrganiser && <th>Who</th>}
      <th>Problem</th>
      <th>Verdict</th>
      <th class={pointsClass}>Points</th>
      <th class="wide">Language</th>
      <th class="wide">Sent</th>
    </>
  );
  return (
    <Layout context={context} title="Submissions">
      <LiveRegion everyMs={submissions.some(({ status }) => status !== 'done') ? 1500 : idleRefreshMs}>
        <h1>{isOrganiser ? 'All submissions' : 'Your submissions'}</h1>
        {submissions.length === 0 ? (
          <p class="card">None yet.</p>
        ) : (
          <Table head={head} kind="list">
            {submissions.map((submission) => (
              <tr>
                <th scope="row">
                  <a href={`/submissions/${submission.id}`}>#{submission.id}</a>
                </th>
                {isOrganiser && <td class="name">{submission.user}</td>}
                <td>
                  <a href={problemPath(submission.problem)}>{submission.problem}</a>
                </td>
                <td>
                  <StatusBadge submission={submission} />
                </td>
                <td class={pointsClass}>{submission.status === 'done' && (submission.score ?? 'unknown')}</td>
                <td class="wide">{languageName(context, submission.language)}</td>
                <td class="wide">
                  <Time at={submission.createdAt} />
                </td>
              </tr>
            ))}
          </Table>
        )}
        {hasOlder && <a href={olderPagePath(submissions, problem)}>Older</a>}
      </LiveRegion>
    </Layout>
  );
};
