import type { VNode } from 'preact';
import type { Scoreboard, ScoreboardCell } from '../../model/grade-results.js';
import { formatSolveTime, formatTries, showsSolves } from '../../report/solves.js';
import type { ContestProblem } from '../services/problems/access.js';
import { Table, Time } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { problemPath } from './paths.js';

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

export const CellView = ({ cell, isBySolves }: { cell: ScoreboardCell; isBySolves: boolean }): VNode => {
  const { tries, pending, score } = cell;
  if (tries + pending === 0) {
    return <td class="muted">–</td>;
  }
  const { symbol, className } = styleOf(cell);
  return (
    <td>
      <span class={className}>
        {symbol} {isBySolves ? formatSolveTime(cell) : score}
        <small>{formatTries(cell)}</small>
      </span>
    </td>
  );
};

interface ScoreboardProps extends PageProps {
  problems: readonly ContestProblem[];
  scoreboard: Scoreboard;
  /** Set while contestants see a frozen scoreboard, even if this one is an organiser's. */
  frozenSince: number | undefined;
}

export const ScoreboardPage = ({ context, problems, scoreboard, frozenSince }: ScoreboardProps): VNode => {
  const isBySolves = showsSolves(scoreboard);
  const seesAll = isForOrganiser(context);
  const head = (
    <>
      <th>Rank</th>
      <th>Contestant</th>
      {(isBySolves ? ['Solved', 'Penalty'] : ['Points']).map((name) => (
        <th>{name}</th>
      ))}
      {problems.map(({ id, title }) => (
        <th>
          <a href={problemPath(id, context.contest)}>{title}</a>
        </th>
      ))}
    </>
  );
  return (
    <Layout context={context} title="Scoreboard">
      <LiveRegion id="scoreboard" topics={['scoreboard']}>
        <h1>Scoreboard</h1>
        {frozenSince && (
          <p class="notice">
            Frozen {seesAll ? 'for contestants ' : ''}since <Time at={frozenSince} />.{' '}
            {seesAll ? 'You see every result.' : 'Later attempts show as pending.'}
          </p>
        )}
        <Table label="Scoreboard" head={head} kind="board">
          {scoreboard.rows.map(({ rank, name, score, solved, penalty, cells }) => (
            <tr class={name === context.user?.name ? 'me' : undefined}>
              <th>{rank}</th>
              <th scope="row" class="name">
                {name}
              </th>
              <td>
                <strong>{isBySolves ? solved : score}</strong>
              </td>
              {isBySolves && <td>{penalty}</td>}
              {cells.map((cell) => (
                <CellView cell={cell} isBySolves={isBySolves} />
              ))}
            </tr>
          ))}
        </Table>
      </LiveRegion>
    </Layout>
  );
};
