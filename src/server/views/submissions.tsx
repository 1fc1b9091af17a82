import type { VNode } from 'preact';
import type { SubmissionRow } from '../db/submissions.js';
import { StatusBadge, Table, Time } from './components.js';
import { isForOrganiser, languageName, type PageProps } from './context.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { problemPath, submissionsPath } from './paths.js';

interface SubmissionsProps extends PageProps {
  submissions: readonly SubmissionRow[];
  hasOlder: boolean;
  /** The problem that the list is filtered by. */
  problem: string | undefined;
}

export const SubmissionsPage = ({ context, submissions, hasOlder, problem }: SubmissionsProps): VNode => {
  const isOrganiser = isForOrganiser(context);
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
      <LiveRegion id="submissions" topics={['submissions']}>
        <h1>{isOrganiser ? 'All submissions' : 'Your submissions'}</h1>
        {submissions.length === 0 ? (
          <p class="card">None yet.</p>
        ) : (
          <Table label="Submissions" head={head}>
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
        {hasOlder && <a href={submissionsPath(context.contest, { problem, before: submissions.at(-1)?.id })}>Older</a>}
      </LiveRegion>
    </Layout>
  );
};
