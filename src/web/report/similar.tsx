import { render, type VNode } from 'preact';
import type { PairSummary, SubmissionSummary } from '../../report/html/page-data.js';
import { itemAt } from '../../support/required.js';
import { SubmissionLink } from './components.js';
import { overview, pairs, readDetail, readSourceHtml } from './data.js';
import { find } from './dom.js';
import { markMatches, SIDES, type Side } from './mark-matches.js';

const Source = ({ side, submission }: { side: Side; submission: SubmissionSummary }): VNode => (
  <section aria-label={submission.name}>
    <h3>
      <SubmissionLink submission={submission} /> <small class="muted">{submission.file}</small>
    </h3>
    <div data-side={side} dangerouslySetInnerHTML={{ __html: readSourceHtml(readDetail(submission)) }} />
  </section>
);

/** Two sources side by side. */
export const createPairArticle = (pair: PairSummary): HTMLElement => {
  const article = document.createElement('article');
  const submissionOf = (side: Side): SubmissionSummary => itemAt(overview.submissions, pair[side]);
  article.className = 'similar';
  render(
    <>
      <h2>{`${submissionOf('a').name} and ${submissionOf('b').name}: ${pair.score} similar`}</h2>
      <p class="muted">{find('#similarity-caution', HTMLElement).textContent}</p>
      <p class="matches">Matching parts:</p>
      <div class="pair">
        {SIDES.map((side) => (
          <Source side={side} submission={submissionOf(side)} />
        ))}
      </div>
    </>,
    article,
  );
  markMatches(article, pair.matches);
  return article;
};

/** A pair stays in the table while either of its submissions passes the filters. */
export const filterPairs = (shown: SubmissionSummary[]): void => {
  const ids = new Set(shown.map(({ id }) => id));
  for (const row of document.querySelectorAll<HTMLElement>('[data-pair]')) {
    const { a, b } = itemAt(pairs, Number(row.dataset.pair));
    row.hidden = !ids.has(a) && !ids.has(b);
  }
};
