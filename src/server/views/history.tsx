import type { VNode } from 'preact';
import { isOutputs } from '../../model/submission.js';
import { formatScore } from '../../report/scores.js';
import type { SubmissionRow } from '../db/submissions.js';
import { Empty, StatusBadge, Table, Time } from './components.js';
import { languageName, type PageProps } from './context.js';
import { LiveRegion } from './live-region.js';
import { problemPath, submissionsPath } from './paths.js';
import { ResultView, type ShownSubmission } from './result.js';
import { VerdictStatus } from './verdict-status.js';

export interface History {
  /** The newest first. */
  rows: readonly SubmissionRow[];
  hasOlder: boolean;
  newest: ShownSubmission | undefined;
}

export const editorPath = ({ context }: PageProps, { id, problem }: SubmissionRow): string =>
  `${problemPath(problem, context.contest)}?from=${id}#submit`;

const HEAD = (
  <>
    <th>No.</th>
    <th>Verdict</th>
    <th class="number">Points</th>
    <th class="wide">Sent</th>
    <th>Source</th>
  </>
);

/** Only a team-mate is named. */
const Author = ({ context, row }: PageProps & { row: SubmissionRow }): VNode | null =>
  row.userId === context.user?.id ? null : <span class="muted author"> by {row.user}</span>;

const Row = ({ context, row }: PageProps & { row: SubmissionRow }): VNode => (
  <tr id={`row-${row.id}`}>
    <th scope="row">
      <a href={`/submissions/${row.id}`}>#{row.id}</a>
      <Author context={context} row={row} />
    </th>
    <td>
      <StatusBadge submission={row} />
    </td>
    <td class="number">{row.status === 'done' && formatScore(row.score)}</td>
    <td class="wide">
      <Time at={row.createdAt} />
    </td>
    <td>
      {isOutputs(row) ? (
        <a href={`/submissions/${row.id}/source`}>Download</a>
      ) : (
        <a href={editorPath({ context }, row)}>
          Edit<span class="unseen"> submission {row.id}</span>
          <span class="wide"> ({languageName(context, row.language)})</span>
        </a>
      )}
    </td>
  </tr>
);

/** The reader's submissions to one problem, with the newest in full. */
export const HistoryView = ({ context, rows, hasOlder, newest }: PageProps & History): VNode => (
  <section id="history" aria-labelledby="history-title">
    <h2 id="history-title">Your submissions</h2>
    <VerdictStatus submissions={rows} />
    <LiveRegion id="history-list" topics={['submissions']}>
      {newest === undefined ? (
        <Empty>None yet.</Empty>
      ) : (
        <>
          <div class="card newest" id={`result-${newest.submission.id}`}>
            <a href={`/submissions/${newest.submission.id}`}>
              Submission {newest.submission.id}
              <Author context={context} row={newest.submission} />
            </a>
            <ResultView context={context} {...newest} />
          </div>
          <Table label="Your latest submissions" head={HEAD}>
            {rows.map((row) => (
              <Row context={context} row={row} />
            ))}
          </Table>
          {hasOlder && <a href={submissionsPath(context.contest, { problem: newest.submission.problem })}>Show all</a>}
        </>
      )}
    </LiveRegion>
  </section>
);
