import type { VNode } from 'preact';
import type { GradedContestant, GradedProblem } from '../../model/grade-results.js';
import type { TestVerdict } from '../../model/result.js';
import { printableLine } from '../../support/text.js';
import { formatDuration, formatSize, KIB } from '../../support/units.js';
import { ALL_VERDICTS, VERDICT_LETTERS, VERDICT_NAMES } from '../verdict-labels.js';
import type { SubmissionSummary } from './page-data.js';

interface Props {
  problem: GradedProblem;
  index: number;
  /** The submissions to this problem. */
  submissions: SubmissionSummary[];
}

/** The verdicts of the attempts that count, and the mean score. The mean leaves out unknown scores. */
export const ProblemCard = ({
  problem,
  index,
  submissions,
  contestants,
}: Props & { contestants: GradedContestant[] }): VNode => {
  const counting = submissions.filter(({ counts }) => counts);
  const scores = counting.flatMap(({ contestant }) => contestants[contestant]?.scores[problem.id] ?? []);
  const mean = Number((scores.reduce((sum, score) => sum + score, 0) / scores.length).toFixed(1));
  const countOf = (verdict: TestVerdict): number => counting.filter((summary) => summary.verdict === verdict).length;
  const parts = ALL_VERDICTS.map((verdict) => ({ verdict, count: countOf(verdict) })).filter(({ count }) => count > 0);
  const percent = (some: typeof parts): string =>
    `${(100 * some.reduce((sum, { count }) => sum + count, 0)) / counting.length}%`;
  return (
    <li class="card">
      <a href={`#problem-${index}`}>{printableLine(problem.title)}</a>
      <p>
        <b>{countOf('AC')}</b> of {counting.length} accepted
        {scores.length > 0 && <span class="muted"> · mean score {mean}</span>}
      </p>
      <svg class="shares" aria-hidden="true">
        {parts.map((part, position) => (
          <rect class={part.verdict} x={percent(parts.slice(0, position))} width={percent([part])} height="100%" />
        ))}
      </svg>
      <p class="legend">
        {parts.map(({ verdict, count }) => (
          <span class={verdict} title={VERDICT_NAMES[verdict]}>
            {count} {verdict}
          </span>
        ))}
      </p>
    </li>
  );
};

/** The empty section that the report's script fills. */
export const ProblemSection = ({ problem: { title, limits }, index, submissions }: Props): VNode => (
  <section id={`problem-${index}`} hidden>
    <h2>{printableLine(title)}</h2>
    <p class="muted">
      {formatDuration(limits.timeMs)} and {formatSize(limits.memoryKiB * KIB)} for each test, before any language's time
      factor.
    </p>
    <div class="card">
      <h3>Verdict on each test</h3>
      <div class="grid" />
      <p class="legend">
        {ALL_VERDICTS.filter((verdict) =>
          submissions.some(({ letters }) => letters.includes(VERDICT_LETTERS[verdict])),
        ).map((verdict) => (
          <span>
            <span class="cells">
              <i class={verdict}>{verdict !== 'AC' && VERDICT_LETTERS[verdict]}</i>
            </span>{' '}
            {VERDICT_NAMES[verdict]}
          </span>
        ))}
      </p>
    </div>
    <div class="pair uneven">
      <div class="card">
        <h3>Time and memory against the limits</h3>
        <div class="usage" />
      </div>
      <div class="card">
        <h3>Which tests caught whom</h3>
        <div class="catches" />
      </div>
    </div>
  </section>
);
