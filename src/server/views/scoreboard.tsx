import type { VNode } from 'preact';
import { counted } from '../../support/units.js';
import type { Ranking } from '../services/contest.js';
import type { Cell, Scoreboard } from '../services/standings.js';
import { Live, problemPath, Schedule, Table, Time, type Visit } from './layout.js';

const toneOf = ({ solvedAt, pending, score }: Cell): string => {
  if (solvedAt !== null || pending > 0) {
    return solvedAt === null ? 'SKIPPED' : 'AC';
  }
  return score > 0 ? 'TLE' : 'WA';
};

export const CellView = ({ cell, ranking }: { cell: Cell; ranking: Ranking }): VNode => {
  const { tries, pending, score, solvedAt } = cell;
  const sign = solvedAt === null ? (pending > 0 ? '?' : '✗') : '✓';
  const figure = ranking === 'ioi' ? score : solvedAt === null ? '' : `${solvedAt} min`;
  return tries + pending === 0 ? (
    <td class="muted">–</td>
  ) : (
    <td>
      <span class={toneOf(cell)}>
        {sign} {figure}
        <small>
          {[tries > 0 && counted(tries, 'try', 'tries'), pending > 0 && `${pending} pending`]
            .filter(Boolean)
            .join(', ')}
        </small>
      </span>
    </td>
  );
};

export const ScoreboardView = ({ visit: { site, user }, board }: { visit: Visit; board: Scoreboard }): VNode => {
  const { ranking, rows } = board;
  const head = (
    <>
      <th>Rank</th>
      <th>Contestant</th>
      {(ranking === 'ioi' ? ['Points'] : ['Solved', 'Penalty']).map((name) => (
        <th>{name}</th>
      ))}
      {site.problemsFor(user!).map(({ id, title }) => (
        <th>
          <a href={problemPath(id)}>{title}</a>
        </th>
      ))}
    </>
  );
  return (
    <Live everyMs={5000}>
      <h1>Scoreboard</h1>
      <Schedule site={site} />
      {site.isFrozen && (
        <p class="notice">
          Frozen {board.isFrozen ? '' : 'for contestants '}since <Time at={site.parts.contest!.freeze!} />.{' '}
          {board.isFrozen ? 'Later attempts show as pending.' : 'You see every result.'}
        </p>
      )}
      <Table head={head} kind="board">
        {rows.map(({ rank, name, score, solved, penalty, cells }) => (
          <tr class={name === user!.name ? 'me' : undefined}>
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
    </Live>
  );
};
