import type { VNode } from 'preact';
import { counted } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import { frozenSince, phaseOf } from '../../services/contests/rules.js';
import { type DownloadKind, fileNameOf } from '../../services/downloads/kinds.js';
import { Heading, Notice, Table } from '../components.js';
import type { PageProps } from '../context.js';
import { LiveRegion } from '../live-region.js';
import { contestPath, organiserContestPath } from '../paths.js';
import { OrganiserLayout } from './layout.js';
import { similarPath } from './similar.js';

const DESCRIPTIONS: Record<DownloadKind, string> = {
  html: 'The scoreboard, every test and every source, in one page that works offline.',
  csv: 'A row of scores for each contestant, for a spreadsheet.',
  markdown: 'The scores, the warnings and the first failures, as text.',
  junit: 'A test suite for each attempt that counts.',
  feedback: 'A page for each contestant, with no secret test. Each may be given their own.',
  gradescope: "Each contestant's score and feedback, for Gradescope. It shows no secret test.",
  json: 'All the results, from which the command "assize report" makes any of the above.',
  sources: 'The sources, in a folder for each contestant and problem, as the command "assize grade" reads them.',
};

interface ResultsProps extends PageProps {
  contest: Contest;
  pending: number;
}

export const ResultsPage = ({ context, contest, pending }: ResultsProps): VNode => (
  <OrganiserLayout context={context} title={`Results of ${contest.title}`}>
    <Heading title="Results" detail={<a href={organiserContestPath(contest)}>{contest.title}</a>}>
      <a class="button" href={`${contestPath(contest)}/scoreboard`}>
        Scoreboard
      </a>
      <a class="button" href={similarPath(contest)}>
        Similar sources
      </a>
    </Heading>
    <LiveRegion id="pending" topics={['submissions', 'contest']}>
      {pending > 0 ? (
        <Notice>
          {counted(pending, 'submission is', 'submissions are')} pending, so the results may change. Each report says
          whose.
        </Notice>
      ) : (
        <Notice kind="done">No submission is pending.</Notice>
      )}
      {phaseOf(contest) === 'running' && <Notice kind="info">The contest is still running.</Notice>}
      {frozenSince(contest) !== undefined && <Notice>The downloads show the results that the freeze hides.</Notice>}
    </LiveRegion>
    <Table
      label="Downloads"
      head={
        <>
          <th>Download</th>
          <th>What it holds</th>
        </>
      }
    >
      {(Object.keys(DESCRIPTIONS) as DownloadKind[]).map((kind) => (
        <tr>
          <th scope="row">
            <a href={`${organiserContestPath(contest)}/reports/${kind}`}>{fileNameOf(kind)}</a>
          </th>
          <td>{DESCRIPTIONS[kind]}</td>
        </tr>
      ))}
    </Table>
    <p class="muted">
      They hold what counts on your scoreboard: no practice submissions, and nobody who is disqualified. For a large
      contest, a download may take a minute or more to start.
    </p>
  </OrganiserLayout>
);
