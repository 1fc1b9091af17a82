import type { VNode } from 'preact';
import type { GradeResults } from '../../model/grade-results.js';
import { printableLine } from '../../support/text.js';
import { maxTotalOf } from '../scores.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import type { SubmissionSummary } from './page-data.js';
import type { AttemptsOf } from './summaries.js';

const ScoreCell = ({ attempts }: { attempts: SubmissionSummary[] }): VNode => {
  const summary = attempts.find(({ counts }) => counts);
  if (summary === undefined) {
    return (
      <td class="none">
        <span aria-hidden="true">–</span>
        <span class="unseen">Nothing judged</span>
      </td>
    );
  }
  const { id, verdict, score, attempt } = summary;
  return (
    <td data-key={score ?? undefined}>
      <a class={`score ${verdict}`} href={`#submission-${id}`} title={VERDICT_NAMES[verdict]}>
        <small>
          {verdict === 'AC' ? '✓ AC' : verdict}
          {attempt !== undefined && (
            <span>
              {' '}
              · attempt {attempt} of {attempts.length}
            </span>
          )}
        </small>{' '}
        <b>{score ?? 'unknown'}</b>
      </a>
    </td>
  );
};

/** Equal totals share a rank. An unknown total has none, and comes last. */
export const Scoreboard = ({ results, attemptsOf }: { results: GradeResults; attemptsOf: AttemptsOf }): VNode => {
  const { contestants, problems } = results;
  const rows = contestants
    .map(({ name, total }, contestant) => ({ name, total, contestant }))
    .sort((a, b) => Number(a.total === null) - Number(b.total === null) || (b.total ?? 0) - (a.total ?? 0));
  const ranks = new Map(
    rows.map(({ total }, index) => [total, total === null ? undefined : index + 1] as const).reverse(),
  );
  return (
    <table>
      <thead>
        <tr>
          <th class="number rank" data-order="ascending">
            Rank
          </th>
          <th data-order="ascending">Contestant</th>
          {problems.map(({ title, maxScore }) => (
            <th class="problem" data-order="descending">
              {printableLine(title)} <small>/ {maxScore}</small>
            </th>
          ))}
          <th class="number" data-order="descending" aria-sort="descending">
            Total <small>/ {maxTotalOf(results)}</small>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, total, contestant }) => (
          <tr data-contestant={contestant}>
            <td class="number muted" data-key={ranks.get(total)}>
              {ranks.get(total) ?? '?'}
            </td>
            <th scope="row" data-key={contestant}>
              {printableLine(name)}
            </th>
            {problems.map((_, problem) => (
              <ScoreCell attempts={attemptsOf(contestant, problem)} />
            ))}
            <td class="number total" data-key={total ?? undefined}>
              {total ?? 'unknown'}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
};
