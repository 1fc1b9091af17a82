import type { VNode } from 'preact';
import { counted } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import { frozenSince, phaseOf } from '../../services/contests/rules.js';
import { Figures, Heading, Table } from '../components.js';
import { PhaseTag } from '../contest-facts.js';
import type { PageProps } from '../context.js';
import { PostButton } from '../forms.js';
import { LiveRegion } from '../live-region.js';
import { clarificationsPath, NEW_CONTEST_PATH, organiserContestPath } from '../paths.js';
import { OrganiserLayout } from './layout.js';

/** Beyond these, only the contests with something to do are listed. */
const MAX_CONTESTS = 10;

interface FailureProps extends PageProps {
  /** What keeps the site from judging now. */
  healthProblems: readonly string[];
  changedFiles: readonly string[];
  /** The submissions that the judge failed on: how many, and the latest of them. */
  failed: { count: number; ids: readonly number[] };
}

const FailureNotices = ({ context, healthProblems, changedFiles, failed }: FailureProps): VNode => (
  <>
    {healthProblems.map((problem) => (
      <p class="notice">The judge is failing. {problem}</p>
    ))}
    {changedFiles.length > 0 && (
      <p class="notice">
        {changedFiles[0]} has changed
        {changedFiles.length > 1 && `, with ${counted(changedFiles.length - 1, 'other file')}`}. Submissions are still
        judged on the tests as they were read. Rejudge the problem to use the new ones.
      </p>
    )}
    {failed.count > 0 && (
      <section class="card row spread">
        <span>
          The judge failed on {counted(failed.count, 'submission')}. Each one's page gives the cause:
          {failed.count > failed.ids.length && ' …'}
          {failed.ids.map((id) => (
            <>
              {' '}
              <a href={`/submissions/${id}`}>#{id}</a>
            </>
          ))}
        </span>
        <PostButton context={context} to="/organiser/rejudge-failed">
          Rejudge what failed
        </PostButton>
      </section>
    )}
  </>
);

interface OrganiserProps extends FailureProps {
  /** The running ones first. */
  contests: readonly Contest[];
  /** How many questions await an answer, by contest. */
  unanswered: ReadonlyMap<string, number>;
  problemCount: number;
  accountCount: number;
  waitingCount: number;
}

const FirstSteps = (): VNode => (
  <section class="card">
    <h2>To begin</h2>
    <ol>
      <li>
        <a href="/organiser/problems">Upload a problem</a>, as a zip.
      </li>
      <li>
        <a href="/organiser/accounts">Add the accounts</a> of a class or of the teams.
      </li>
      <li>
        <a href={NEW_CONTEST_PATH}>Make a contest</a> or an assignment. Contestants see a problem only in one.
      </li>
    </ol>
  </section>
);

const ContestRow = ({ context, contest, questions }: PageProps & { contest: Contest; questions: number }): VNode => (
  <tr>
    <th scope="row" class="name">
      <a href={organiserContestPath(contest)}>{contest.title}</a>
    </th>
    <td>
      <PhaseTag phase={phaseOf(contest)} />
    </td>
    <td>
      <div class="row">
        {questions > 0 && <a href={clarificationsPath(contest)}>Answer {counted(questions, 'question')}</a>}
        {phaseOf(contest) === 'over' && frozenSince(contest) !== undefined && (
          <PostButton
            context={context}
            to={`${organiserContestPath(contest)}/reveal`}
            confirm="Show the final scoreboard to every contestant?"
          >
            Reveal the results
          </PostButton>
        )}
      </div>
    </td>
    <td>
      <a href={`${organiserContestPath(contest)}/results`}>Results</a>
    </td>
  </tr>
);

export const OrganiserPage = (props: OrganiserProps): VNode => {
  const { context, contests, unanswered, problemCount, accountCount, waitingCount } = props;
  const shown = contests.filter(
    (contest, index) => index < MAX_CONTESTS || unanswered.has(contest.id) || frozenSince(contest) !== undefined,
  );
  const head = ['Contest', 'State', 'To do', 'Downloads'].map((name) => <th>{name}</th>);
  return (
    <OrganiserLayout context={context} title="Organiser">
      <Heading title="Overview" />
      <LiveRegion id="overview" topics={['submissions', 'clarifications', 'contest', 'problems']}>
        <FailureNotices {...props} />
        <Figures
          of={{
            Contests: contests.length,
            Problems: problemCount,
            Accounts: accountCount,
            'Submissions waiting': waitingCount,
          }}
        />
        {contests.length === 0 ? (
          <FirstSteps />
        ) : (
          <Table label="Contests" head={head}>
            {shown.map((contest) => (
              <ContestRow context={context} contest={contest} questions={unanswered.get(contest.id) ?? 0} />
            ))}
          </Table>
        )}
      </LiveRegion>
    </OrganiserLayout>
  );
};
