import type { SubmissionSummary } from '../../report/html/page-data.js';
import { find } from './dom.js';
import { renderProblemSections } from './problem-sections.js';
import { createSubmissionArticle } from './submission.js';

const MAX_PRINTED = 300;

/** On paper nothing is paged or folded, and each submission that passes the filters follows in full. */
export const enablePrinting = (getShown: () => SubmissionSummary[]): void => {
  const appendix = find('#printed', HTMLElement);
  addEventListener('beforeprint', () => {
    const shown = getShown();
    const fits = shown.length <= MAX_PRINTED;
    renderProblemSections(shown, fits);
    if (fits) {
      appendix.replaceChildren(...shown.map(createSubmissionArticle));
    } else {
      appendix.textContent = `Filter the report to ${MAX_PRINTED} submissions or fewer to print each in full.`;
    }
  });
  addEventListener('afterprint', () => {
    renderProblemSections(getShown());
    appendix.replaceChildren();
  });
};
