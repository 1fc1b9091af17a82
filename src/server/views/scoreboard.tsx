import type { VNode } from 'preact';
import type { ProblemSpec } from '../../model/problem.js';
import { counted } from '../../support/units.js';
import type { Ranking } from '../services/contest.js';
import type { Scoreboard, ScoreboardCell } from '../services/standings.js';
import { LiveRegion, problemPath, Schedule, Table, Time } from './components.js';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';

/** A cell borrows the colours of a verdict through that verdict's class. */
const styleOf = ({ solvedAt, pending, score }: ScoreboardCell): { symbol: string; className: string } => {
  if (solvedAt !== null) {
    return { symbol: '✓', className: 'AC' };
  }
  if (pending > 0) {
    return { symbol: '?', className: 'SKIPPED' };
  }
  return { symbol: '✗', className: score > 0 ? 'TLE' : 'WA' };
};

export const CellView = ({ cell, ranking }: { cell: ScoreboardCell; ranking: Ranking }): VNode => {
  const { tries, pending, score, solvedAt } = cell;
  if (tries + pending === 0) {
    return <td class="muted">–</td>;
  }
  const { symbol, className } = styleOf(cell);
  const solveTime = solvedAt === null ? '' : `${solvedAt} min`;
  const counts = [tries > 0 && counted(tries, 'try', 'tries'), pending > 0 && `${pending} pending`];
  return (
    <td>
      <span class={className}>
        {symbol} {ranking === 'ioi' ? score : solveTime}
        <small>{counts.filter(Boolean).join(', ')}</small>
      </span>
    </td>
  );
};

interface ScoreboardProps extends PageProps {
  problems: readonly ProblemSpec[];
  scoreboard: Scoreboard;
  /** Set while contestants see a frozen scoreboard, even if this one is an organiser's. */
  frozenSince: Date | undefined;
}

export const ScoreboardPage = ({ context, problems, scoreboard, frozenSince }: ScoreboardProps): VNode => {
  const { ranking, rows, isFrozen } = scoreboard;
  const head = (
    <>
      <th>Rank</th>
      <th>Contestant</th>
      {(ranking === 'ioi' ? ['Points'] : ['Solved', 'Penalty']).map((name) => (
        <th>{name}</th>
      ))}
      {problems.map(({ id, title }) => (
        <th>
          <a href={problemPath(id)}>{title}</a>
        </th>
      ))}
    </>
  );
  return (
    <Layout context={context} title="Scoreboard">
      <LiveRegion everyMs={5000}>
        <h1>Scoreboard</h1>
        <Schedule context={context} />
        {frozenSince && (
          <p class="notice">
            Frozen {isFrozen ? '' : 'for contestants '}since <Time at={frozenSince} />.{' '}
            {isFrozen ? 'Later attempts show as pending.' : 'You see every result.'}
          </p>
        )}
        <Table head={head} kind="board">
          {rows.map(({ rank, name, score, solved, penalty, cells }) => (
            <tr class={name === context.user?.name ? 'me' : undefined}>
              <th>{rank}</th>
              <th scope="row" class="name">
                {name}
              </th>
              <td>
                <strong>{ranking === 'ioi' ? score : solved}</strong>
              </td>
              {ranking === 'icpc' && <td>{penalty}</td>}
              {cells.map((cell) => (
                <CellView cell={cell} ranking={ranking} />
              ))}
            </tr>
          ))}
        </Table>
      </LiveRegion>
    </Layout>
  );
};
