import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { type GradeResults, maxTotalOf, type ScoreboardCell } from '../../model/grade-results.js';
import type { Verdict } from '../../model/result.js';
import { printableLine } from '../../support/text.js';
import { hasFinalMarks, summarizeMark } from '../marks.js';
import { rankedRowsOf, type ScoreRow } from '../scores.js';
import { formatSolveTime, formatTries, showsSolves } from '../solves.js';
import { isCombined, summarizeStanding } from '../standing.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { Streamed } from './page.js';
import type { SubmissionSummary } from './page-data.js';
import type { AttemptsOf } from './summaries.js';

const formatVerdict = (verdict: Verdict): string => (verdict === 'AC' ? '✓ AC' : verdict);

const ScoreCell = ({ row, at, attempts }: { row: ScoreRow; at: number; attempts: SubmissionSummary[] }): VNode => {
  const summary = attempts.find(({ counts }) => counts);
  if (summary === undefined) {
    return (
      <td class="none">
        <span aria-hidden="true">–</span>
        <span class="unseen">Nothing judged</span>
      </td>
    );
  }
  const { id, verdict, attempt } = summary;
  const score = row.scores[at];
  return (
    <td data-key={score ?? undefined}>
      <a class={`score ${verdict}`} href={`#submission-${id}`} title={VERDICT_NAMES[verdict]}>
        <small>
          {formatVerdict(verdict)}
          {attempt !== undefined && (
            <span>
              {' '}
              ·{' '}
              {isCombined(row, at)
                ? `best subtasks of ${attempts.length} attempts`
                : `attempt ${attempt} of ${attempts.length}`}
            </span>
          )}
        </small>{' '}
        <b>{score ?? 'unknown'}</b>
      </a>
    </td>
  );
};

/** A contestant whose attempts all wait to be judged has none to link to. */
const SolveCell = ({ cell, attempts }: { cell: ScoreboardCell; attempts: SubmissionSummary[] }): VNode => {
  const summary = attempts.find(({ counts }) => counts);
  if (summary === undefined) {
    return <td class="none">{formatTries(cell) || '–'}</td>;
  }
  const { id, verdict } = summary;
  return (
    <td data-key={cell.solvedAt ?? undefined}>
      <a class={`score ${verdict}`} href={`#submission-${id}`} title={VERDICT_NAMES[verdict]}>
        <small>
          {formatVerdict(verdict)}
          {cell.tries + cell.pending > 0 && <span> · {formatTries(cell)}</span>}
        </small>{' '}
        <b>{formatSolveTime(cell)}</b>
      </a>
    </td>
  );
};

const PointsHeadings = ({ results }: { results: GradeResults }): VNode => (
  <>
    {results.problems.map(({ title, maxScore }) => (
      <th class="problem" data-order="descending">
        {printableLine(title)} <small>/ {maxScore}</small>
      </th>
    ))}
    {hasFinalMarks(results) && (
      <th class="number" data-order="descending">
        Raw
      </th>
    )}
    <th class="number" data-order="descending" aria-sort={results.scoreboard ? undefined : 'descending'}>
      {hasFinalMarks(results) ? 'Final' : 'Total'} <small>/ {maxTotalOf(results)}</small>
    </th>
  </>
);

const SolvesHeadings = ({ results }: { results: GradeResults }): VNode => (
  <>
    <th class="number" data-order="descending">
      Solved
    </th>
    <th class="number" data-order="ascending">
      Penalty
    </th>
    {results.problems.map(({ title }) => (
      <th class="problem" data-order="ascending">
        {printableLine(title)}
      </th>
    ))}
  </>
);

interface RowProps {
  row: ScoreRow;
  results: GradeResults;
  attemptsOf: AttemptsOf;
}

const Row = ({ row, results, attemptsOf }: RowProps): VNode => {
  const { index, name, rank, total, finalTotal, solves } = row;
  const note = summarizeMark(row) || summarizeStanding(row);
  return (
    <tr data-contestant={index}>
      <td class="number muted" data-key={rank}>
        {rank ?? '?'}
      </td>
      <th scope="row" data-key={index}>
        {printableLine(name)}
        {note !== '' && <small class="muted"> · {note}</small>}
      </th>
      {solves ? (
        <>
          <td class="number total" data-key={solves.solved}>
            {solves.solved}
          </td>
          <td class="number" data-key={solves.penalty}>
            {solves.penalty}
          </td>
          {solves.cells.map((cell, problem) => (
            <SolveCell cell={cell} attempts={attemptsOf(index, problem)} />
          ))}
        </>
      ) : (
        <>
          {results.problems.map((_, problem) => (
            <ScoreCell row={row} at={problem} attempts={attemptsOf(index, problem)} />
          ))}
          {hasFinalMarks(results) && (
            <td class="number" data-key={total ?? undefined}>
              {total ?? 'unknown'}
            </td>
          )}
          <td class="number total" data-key={finalTotal ?? undefined}>
            {finalTotal ?? 'unknown'}
          </td>
        </>
      )}
    </tr>
  );
};

export function* scoreboardRows(results: GradeResults, attemptsOf: AttemptsOf): Generator<string> {
  for (const row of rankedRowsOf(results)) {
    yield renderToString(<Row row={row} results={results} attemptsOf={attemptsOf} />);
  }
}

/** Its body is a stream: see `scoreboardRows`. */
export const Scoreboard = ({ results }: { results: GradeResults }): VNode => (
  <table>
    <thead>
      <tr>
        <th class="number rank" data-order="ascending" aria-sort={results.scoreboard ? 'ascending' : undefined}>
          Rank
        </th>
        <th data-order="ascending">Contestant</th>
        {showsSolves(results.scoreboard) ? <SolvesHeadings results={results} /> : <PointsHeadings results={results} />}
      </tr>
    </thead>
    <tbody>
      <Streamed />
    </tbody>
  </table>
);
