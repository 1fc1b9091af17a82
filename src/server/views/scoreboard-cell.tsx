import type { VNode } from 'preact';
import type { ScoreboardCell } from '../../model/grade-results.js';
import { formatSolveTime, formatTries } from '../../report/solves.js';
import { rankingRuleOf } from '../../scoreboard/rankings/index.js';
import type { Contest } from '../db/contests.js';

interface CellProps {
  cell: ScoreboardCell;
  contest: Contest;
  /** Whether nobody solved the problem earlier. */
  isFirst?: boolean;
  /** Leaves out the unit of a time, to make room for many problems. */
  isNarrow?: boolean;
}

export const isRankedBySolves = ({ ranking }: Contest): boolean => rankingRuleOf(ranking).shows === 'solves';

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

/** What a phone has room for. */
const briefOf = ({ tries, pending, score, solvedAt }: ScoreboardCell, symbol: string, isBySolves: boolean): string => {
  if (isBySolves) {
    return `${symbol}${tries + pending}`;
  }
  return `${Math.floor(score)}${solvedAt === null && pending > 0 ? '?' : ''}`;
};

export const CellView = ({ cell, contest, isFirst = false, isNarrow = false }: CellProps): VNode => {
  if (cell.tries + cell.pending === 0) {
    return <td class="muted">–</td>;
  }
  const { symbol, className } = styleOf(cell);
  const isBySolves = isRankedBySolves(contest);
  const minutes = isNarrow ? (cell.solvedAt ?? '') : formatSolveTime(cell);
  const time = contest.schedule === undefined ? '' : minutes;
  return (
    <td class={isFirst ? 'first' : undefined}>
      <span class={className} data-brief={briefOf(cell, symbol, isBySolves)}>
        {`${symbol} ${isBySolves ? time : cell.score}`}
        <small>{formatTries(cell)}</small>
        {isFirst && <small class="unseen">First to solve</small>}
      </span>
    </td>
  );
};
