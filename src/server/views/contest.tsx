import type { VNode } from 'preact';
import type { Scoreboard } from '../../model/grade-results.js';
import type { ProblemSpec } from '../../model/problem.js';
import { showsSolves } from '../../report/solves.js';
import { itemAt } from '../../support/required.js';
import { formatLimits, LiveRegion, problemPath, Schedule, Table } from './components.js';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';
import { CellView } from './scoreboard.js';

interface ProblemsProps extends PageProps {
  problems: readonly ProblemSpec[];
  scoreboard: Scoreboard;
}

export const ProblemsPage = ({ context, problems, scoreboard }: ProblemsProps): VNode => {
  const ownRow = scoreboard.rows.find(({ name }) => name === context.user?.name);
  const head = (
    <>
      <th>Problem</th>
      <th>Limits</th>
      {ownRow && <th>Your result</th>}
    </>
  );
  return (
    <Layout context={context} title="Problems">
      <LiveRegion everyMs={problems.length === 0 ? 3000 : 0}>
        <h1>Problems</h1>
        <Schedule context={context} />
        {problems.length === 0 ? (
          <p class="card">The problems will appear here at the start.</p>
        ) : (
          <Table head={head} kind="board">
            {problems.map((problem, index) => (
              <tr>
                <th scope="row">
                  <a href={problemPath(problem.id)}>{problem.title}</a>
                </th>
                <th class="muted">{formatLimits(problem)}</th>
                {ownRow && <CellView cell={itemAt(ownRow.cells, index)} isBySolves={showsSolves(scoreboard)} />}
              </tr>
            ))}
          </Table>
        )}
      </LiveRegion>
    </Layout>
  );
};
