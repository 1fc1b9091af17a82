import type { VNode } from 'preact';
import { rankingRuleOf } from '../../scoreboard/rankings/index.js';
import type { Contest } from '../db/contests.js';
import { frozenSince, minuteOf } from '../services/contests/rules.js';
import type { BoardView } from '../services/scoreboard/service.js';
import type { RankedRow } from '../services/scoreboard/standings.js';
import { Empty, Heading, Label, Notice, Table, Time } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { PageLinks } from './page-links.js';
import { problemPath, queryOf } from './paths.js';
import { CellView, isRankedBySolves } from './scoreboard-cell.js';
import { SearchForm } from './search-form.js';

export const ROWS_PER_PAGE = 50;
/** The reader's row is repeated at the top, unless it is among this many first ones. */
const ROWS_IN_SIGHT = 8;
const MAX_WIDE_CELLS = 9;

interface ScoreboardProps extends PageProps {
  contest: Contest;
  board: BoardView;
  query: { q: string; view: 'public' | undefined };
}

interface RowProps {
  row: RankedRow;
  board: BoardView;
  contest: Contest;
  /** For the copy of the reader's row: the address of the row itself. */
  pinnedTo?: string;
}

const Row = ({ row, board, contest, pinnedTo }: RowProps): VNode => {
  const isBySolves = isRankedBySolves(contest);
  const { entrant, rank, name, solved, penalty, score, cells } = row;
  const ownClass = entrant === board.own?.row.entrant ? 'me' : undefined;
  return (
    <tr id={pinnedTo ? 'pinned-row' : `row-${entrant.id}`} class={pinnedTo ? 'me pinned' : ownClass}>
      <th>{rank}</th>
      <th scope="row" class="name">
        {pinnedTo ? <a href={pinnedTo}>{name}</a> : name}
        {entrant.organisation && <small>{entrant.organisation}</small>}
      </th>
      <td class="total">{isBySolves ? solved : score}</td>
      {isBySolves && <td class="penalty">{penalty}</td>}
      {cells.map((cell, index) => (
        <CellView
          cell={cell}
          isNarrow={cells.length > MAX_WIDE_CELLS}
          contest={contest}
          isFirst={board.problems[index]?.firstSolve?.entrant === entrant}
        />
      ))}
    </tr>
  );
};

const Standings = ({ context, contest, board }: ScoreboardProps): VNode => {
  const isBySolves = isRankedBySolves(contest);
  const head = (
    <>
      <th>Rank</th>
      <th class="name">Contestant</th>
      <th class="total">{isBySolves ? 'Solved' : 'Points'}</th>
      {isBySolves && <th class="penalty">Penalty</th>}
      {board.problems.map(({ id, label, title }) => (
        <th>
          <a href={problemPath(id, contest)} title={title}>
            <Label>{label}</Label>
          </a>
        </th>
      ))}
    </>
  );
  const { own, page } = board;
  const isInSight = page.rows.slice(0, ROWS_IN_SIGHT).some(({ entrant }) => entrant === own?.row.entrant);
  const addressOf = ({ row, index }: NonNullable<typeof own>): string =>
    `${context.path}${queryOf({ page: Math.floor(index / ROWS_PER_PAGE) + 1 })}#row-${row.entrant.id}`;
  return (
    <div id="standings">
      <Table label="Scoreboard" head={head} kind="board">
        {own && !isInSight && <Row row={own.row} board={board} contest={contest} pinnedTo={addressOf(own)} />}
        {page.rows.map((row) => (
          <Row row={row} board={board} contest={contest} />
        ))}
      </Table>
    </div>
  );
};

const ProblemSummaries = ({ contest, board }: ScoreboardProps): VNode => (
  <section id="problem-summaries" aria-labelledby="summaries-title">
    <h2 id="summaries-title">Problems</h2>
    <p class="muted">On the scoreboard, each problem's first solve is a filled cell.</p>
    <ul>
      {board.problems.map(({ id, label, title, attempted, solved, firstSolve }) => (
        <li class="card">
          <p>
            <Label>{label}</Label> <a href={problemPath(id, contest)}>{title}</a>
          </p>
          <p class="muted">
            {attempted === 0 ? 'Nobody has tried it' : `Solved by ${solved} of ${attempted} who tried`}
          </p>
          {firstSolve && (
            <p class="muted">
              First: {firstSolve.entrant.name}
              {contest.schedule && `, in minute ${minuteOf(contest, firstSolve.at)}`}
            </p>
          )}
        </li>
      ))}
    </ul>
  </section>
);

const FreezeNotice = ({ contest, board }: ScoreboardProps): VNode | null => {
  const since = frozenSince(contest);
  if (since === undefined) {
    return null;
  }
  return board.frozenSince === undefined ? (
    <Notice>
      Frozen for contestants since <Time at={since} />. You see every result.
    </Notice>
  ) : (
    <Notice>
      Frozen since <Time at={since} />. Later attempts show as pending.
      {board.own && ' Your row shows all of your results, and your rank as it was at the freeze.'}
    </Notice>
  );
};

export const ScoreboardPage = (props: ScoreboardProps): VNode => {
  const { context, contest, board, query } = props;
  const { page } = board;
  const otherView = query.view === undefined ? 'public' : undefined;
  return (
    <Layout context={context} title="Scoreboard">
      <Heading title="Scoreboard" detail={rankingRuleOf(contest.ranking, contest.bestSubtask).description} />
      <div class="row spread board-tools no-print">
        <SearchForm path={context.path} label="Name or organisation" text={query.q}>
          {query.view && <input type="hidden" name="view" value={query.view} />}
        </SearchForm>
        {isForOrganiser(context) && (
          <a class="button" href={context.path + queryOf({ q: query.q, view: otherView })}>
            {otherView ? 'Show what contestants see' : 'Show every result'}
          </a>
        )}
      </div>
      <LiveRegion id="scoreboard" topics={['scoreboard']}>
        <div id="freeze-notice">
          <FreezeNotice {...props} />
        </div>
        {page.total === 0 ? (
          <Empty>{query.q === '' ? 'Nobody takes part yet.' : 'No name or organisation has that in it.'}</Empty>
        ) : (
          <Standings {...props} />
        )}
        <PageLinks page={page} path={context.path} query={query} />
        {board.problems.length > 0 && <ProblemSummaries {...props} />}
      </LiveRegion>
    </Layout>
  );
};
