import type { VNode } from 'preact';
import { listNames } from '../../../support/text.js';
import { formatLength } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import { frozenSince, labelAt, phaseOf } from '../../services/contests/rules.js';
import type { ProblemSummary } from '../../services/problems/catalog.js';
import { Empty, Figures, Heading, Label, Notice, Table, Tag, Time } from '../components.js';
import { ContestFacts, PhaseTag, REGISTRATION_NAMES } from '../contest-facts.js';
import type { PageProps } from '../context.js';
import { PostButton } from '../forms.js';
import { LiveRegion } from '../live-region.js';
import {
  clarificationsPath,
  contestPath,
  organiserContestPath,
  organiserProblemPath,
  participantsPath,
  submissionsPath,
} from '../paths.js';
import { OrganiserLayout } from './layout.js';

export interface ListedProblem {
  id: string;
  /** Undefined unless it is ready. */
  summary: ProblemSummary | undefined;
  /** The other contests that have started, and so have shown it. */
  shownIn: readonly Contest[];
}

interface ContestProps extends PageProps {
  contest: Contest;
  problems: readonly ListedProblem[];
  counts: { participants: number; submissions: number; unanswered: number };
}

const Freeze = ({ context, contest }: ContestProps): VNode | null => {
  const since = frozenSince(contest);
  if (since === undefined) {
    return null;
  }
  const isOver = phaseOf(contest) === 'over';
  return (
    <div class="card row spread">
      <span>
        The scoreboard has been frozen for contestants since <Time at={since} />.
        {!isOver && ' You can reveal it once everyone has finished.'}
      </span>
      {isOver && (
        <PostButton
          context={context}
          to={`${organiserContestPath(contest)}/reveal`}
          kind="primary"
          confirm="Show everyone the final results?"
        >
          Reveal the results
        </PostButton>
      )}
    </div>
  );
};

const Warnings = ({ contest, problems, counts }: ContestProps): VNode | null => {
  const phase = phaseOf(contest);
  if (phase === 'over') {
    return null;
  }
  const shown = phase === 'practice' ? [] : problems.filter(({ shownIn }) => shownIn.length > 0).map(({ id }) => id);
  return (
    <>
      {contest.registration === 'listed' && counts.participants === 0 && (
        <Notice>
          Nobody takes part yet. <a href={participantsPath(contest)}>Add participants</a>.
        </Notice>
      )}
      {shown.length > 0 && (
        <Notice>
          Contestants may know {listNames(shown, 10)} from another contest.
          {phase === 'before' &&
            ' Until this one starts, its problems are hidden from practice, but not from a contest that is running.'}
        </Notice>
      )}
    </>
  );
};

const PROBLEM_HEAD = (
  <>
    <th>Problem</th>
    <th>Also in</th>
  </>
);

const Problems = ({ problems }: ContestProps): VNode =>
  problems.length === 0 ? (
    <Empty>It has no problems yet. Add them under Edit.</Empty>
  ) : (
    <Table label="Problems" head={PROBLEM_HEAD}>
      {problems.map(({ id, summary, shownIn }, index) => (
        <tr>
          <th scope="row">
            <Label>{labelAt(index)}</Label> <a href={organiserProblemPath(id)}>{summary?.title ?? id}</a>{' '}
            {summary === undefined && <Tag tone="bad">Not ready</Tag>}
          </th>
          <td>
            {listNames(
              shownIn.map(({ title }) => title),
              3,
            ) || '–'}
          </td>
        </tr>
      ))}
    </Table>
  );

export const OrganiserContestPage = (props: ContestProps): VNode => {
  const { context, contest, counts } = props;
  const path = organiserContestPath(contest);
  const links = {
    Edit: `${path}/edit`,
    Participants: participantsPath(contest),
    Results: `${path}/results`,
    Scoreboard: `${contestPath(contest)}/scoreboard`,
    "Contestants' page": contestPath(contest),
  };
  const facts = {
    'Who takes part': REGISTRATION_NAMES[contest.registration],
    'Most extra time': contest.maxExtraMs > 0 && formatLength(contest.maxExtraMs),
    Revealed: contest.revealed &&
      contest.revealed.freeze === contest.schedule?.freeze &&
      frozenSince(contest) === undefined && <Time at={contest.revealed.at} />,
  };
  return (
    <OrganiserLayout context={context} title={contest.title}>
      <LiveRegion id="contest" topics={['contest', 'clarifications', 'problems', 'submissions']}>
        <Heading
          title={contest.title}
          detail={
            <>
              <PhaseTag phase={phaseOf(contest)} /> {contest.id}
            </>
          }
        >
          {Object.entries(links).map(([text, to]) => (
            <a class="button" href={to}>
              {text}
            </a>
          ))}
        </Heading>
        <Warnings {...props} />
        <Freeze {...props} />
        <Figures
          of={{
            Participants: <a href={links.Participants}>{counts.participants}</a>,
            Submissions: <a href={submissionsPath(contest)}>{counts.submissions}</a>,
            'Unanswered questions': <a href={clarificationsPath(contest)}>{counts.unanswered}</a>,
          }}
        />
        <div class="contest-home">
          <div>
            <Problems {...props} />
          </div>
          <ContestFacts contest={contest} more={facts} />
        </div>
        {counts.submissions === 0 && (
          <PostButton
            context={context}
            to={`${path}/delete`}
            kind="danger"
            confirm={`Delete ${contest.title}, with its teams and clarifications?`}
          >
            Delete the contest
          </PostButton>
        )}
      </LiveRegion>
    </OrganiserLayout>
  );
};
