import type { VNode } from 'preact';
import type { GradedProblem } from '../../model/grade-results.js';
import type { TestVerdict } from '../../model/result.js';
import { printableLine } from '../../support/text.js';
import { formatDuration, formatSize, KIB } from '../../support/units.js';
import { VERDICT_NAMES } from '../terminal/style.js';
import type { Entry } from './browser/data.js';
import { LETTERS } from './entries.js';

interface Props {
  problem: GradedProblem;
  index: number;
  /** This problem's own. */
  entries: Entry[];
}

const VERDICTS = Object.keys(LETTERS) as TestVerdict[];

/** How the attempts that count went. The mean leaves out unknown scores. */
export const ProblemCard = ({ problem, index, entries }: Props): VNode => {
  const counting = entries.filter(({ counts }) => counts);
  const scores = counting.flatMap(({ score }) => score ?? []);
  const mean = Number((scores.reduce((sum, score) => sum + score, 0) / scores.length).toFixed(1));
  const countOf = (verdict: TestVerdict): number => counting.filter((entry) => entry.verdict === verdict).length;
  const parts = VERDICTS.map((verdict) => ({ verdict, count: countOf(verdict) })).filter(({ count }) => count > 0);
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
        {parts.map((part, at) => (
          <rect class={part.verdict} x={percent(parts.slice(0, at))} width={percent([part])} height="100%" />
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

/** The frame that the page's script draws into. */
export const ProblemSection = ({ problem: { title, limits }, index, entries }: Props): VNode => (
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
        {VERDICTS.filter((verdict) => entries.some(({ letters }) => letters.includes(LETTERS[verdict]))).map(
          (verdict) => (
            <span>
              <span class="cells">
                <i class={verdict}>{verdict !== 'AC' && LETTERS[verdict]}</i>
              </span>{' '}
              {VERDICT_NAMES[verdict]}
            </span>
          ),
        )}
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
