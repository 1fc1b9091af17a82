import type { VNode } from 'preact';
import type { ScoreboardRow } from '../../model/grade-results.js';
import { rankingRuleOf } from '../../scoreboard/rankings/index.js';
import { itemAt } from '../../support/required.js';
import type { Contest } from '../db/contests.js';
import type { ContestProblem } from '../services/problems/access.js';
import { Empty, formatLimits, Heading, Label, Table } from './components.js';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { problemPath } from './paths.js';
import { CellView } from './scoreboard.js';

interface ContestProps extends PageProps {
  contest: Contest;
  problems: readonly ContestProblem[];
  ownRow: ScoreboardRow | undefined;
}

export const ContestPage = ({ context, contest, problems, ownRow }: ContestProps): VNode => {
  const isBySolves = rankingRuleOf(contest.ranking).shows === 'solves';
  const head = (
    <>
      <th>Problem</th>
      <th>Limits</th>
      {ownRow && <th>Your result</th>}
    </>
  );
  return (
    <Layout context={context} title={contest.title}>
      <LiveRegion id="problems" topics={['contest', 'submissions']}>
        <Heading title="Problems" />
        {problems.length === 0 ? (
          <Empty>The problems will appear here at the start.</Empty>
        ) : (
          <Table label="Problems" head={head} kind="board">
            {problems.map((problem, index) => (
              <tr>
                <th scope="row">
                  <Label>{problem.label}</Label> <a href={problemPath(problem.id, contest)}>{problem.title}</a>
                </th>
                <th class="muted">{formatLimits(problem)}</th>
                {ownRow && <CellView cell={itemAt(ownRow.cells, index)} isBySolves={isBySolves} />}
              </tr>
            ))}
          </Table>
        )}
      </LiveRegion>
    </Layout>
  );
};
