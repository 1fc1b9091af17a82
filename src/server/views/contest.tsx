import type { VNode } from 'preact';
import type { ScoreboardCell } from '../../model/grade-results.js';
import { formatLength } from '../../support/units.js';
import type { Contest } from '../db/contests.js';
import type { User } from '../db/users.js';
import { phaseFor } from '../services/contests/clock.js';
import { extraMsOf, isDisqualified, mayEnter, phaseOf } from '../services/contests/rules.js';
import type { ContestProblem } from '../services/problems/access.js';
import { Empty, formatLimits, Heading, Label, Notice, Table } from './components.js';
import { ContestFacts } from './contest-facts.js';
import type { PageProps } from './context.js';
import { PostButton } from './forms.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { contestPath, problemPath } from './paths.js';
import { CellView } from './scoreboard-cell.js';

interface ContestProps extends PageProps {
  user: User;
  contest: Contest;
  problems: readonly ContestProblem[];
  /** The reader's results by problem, if they are ranked. */
  ownCells: ReadonlyMap<string, ScoreboardCell> | undefined;
  /** The names of the members of the reader's team. */
  members: readonly string[];
}

const StateNotice = ({ user, contest }: ContestProps): VNode | null => {
  if (isDisqualified(contest, user.id)) {
    return <Notice>You are disqualified from this contest. You cannot submit, and are not on the scoreboard.</Notice>;
  }
  if (phaseFor(contest, user) !== 'over') {
    return null;
  }
  if (!contest.practice) {
    return <Notice kind="info">The contest is over, and takes no more submissions.</Notice>;
  }
  return (
    <Notice kind="info">
      {phaseOf(contest) === 'over'
        ? 'The contest is over. You can go on submitting for practice: you get verdicts, and the scoreboard stays as it is.'
        : 'Your time is up. Practice opens once those with extra time have finished.'}
    </Notice>
  );
};

const Problems = ({ context, user, contest, problems, ownCells }: ContestProps): VNode => {
  if (!mayEnter(contest, user)) {
    return (
      <div class="card row spread">
        <span>Register to take part. You then see the problems from the start, and are on the scoreboard.</span>
        <PostButton context={context} to={`${contestPath(contest)}/register`} kind="primary">
          Register
        </PostButton>
      </div>
    );
  }
  if (problems.length === 0) {
    const isBefore = phaseOf(contest) === 'before';
    return <Empty>{isBefore ? 'The problems will appear here at the start.' : 'No problem is open now.'}</Empty>;
  }
  const head = (
    <>
      <th>Problem</th>
      <th class="wide">Limits</th>
      {ownCells && <th>Your result</th>}
    </>
  );
  return (
    <Table label="Problems" head={head} kind="board">
      {problems.map((problem) => {
        const cell = ownCells?.get(problem.id);
        return (
          <tr>
            <th scope="row">
              <Label>{problem.label}</Label> <a href={problemPath(problem.id, contest)}>{problem.title}</a>
            </th>
            <th scope="row" class="muted wide">
              {formatLimits(problem)}
            </th>
            {ownCells && (cell ? <CellView cell={cell} contest={contest} /> : <td class="muted">–</td>)}
          </tr>
        );
      })}
    </Table>
  );
};

export const ContestPage = (props: ContestProps): VNode => {
  const { context, user, contest, members } = props;
  const team = contest.participants.get(user.id)?.team;
  const extraMs = contest.schedule === undefined ? 0 : extraMsOf(contest, user.id);
  const ownFacts = {
    'Your team': team && `${team.name}: ${members.join(', ')}`,
    Organisation: team?.organisation,
    'Your extra time': extraMs > 0 && formatLength(extraMs),
  };
  return (
    <Layout context={context} title={contest.title}>
      <LiveRegion id="problems" topics={['contest', 'submissions']}>
        <Heading title={mayEnter(contest, user) ? 'Problems' : 'Registration'} />
        <StateNotice {...props} />
        <div class="contest-home">
          <div>
            <Problems {...props} />
          </div>
          <ContestFacts contest={contest} more={ownFacts} />
        </div>
      </LiveRegion>
    </Layout>
  );
};
