import { type ComponentChild, render } from 'preact';
import type { SubmissionSummary } from '../../report/html/page-data.js';
import { Catches } from './catches.js';
import { overview } from './data.js';
import { find } from './dom.js';
import { UsagePlot } from './usage-plot.js';
import { VerdictGrid } from './verdict-grid.js';

/** Renders from nothing, so that every pager is back on its first page. */
const replaceContent = (container: Element, content: ComponentChild): void => {
  render(null, container);
  render(content, container);
};

const describeTestSet = (index: number, { length }: string[]): string =>
  `Test set ${index + 1}: ${length} ${length === 1 ? 'test' : 'tests'}`;

const renderSection = (
  section: HTMLElement,
  testSets: string[][],
  submissions: SubmissionSummary[],
  showsAll: boolean,
): void => {
  // A submission that ran no test has no test set, and is listed with the first.
  const parts = (testSets.length === 0 ? [[]] : testSets)
    .map((testNames, index) => ({
      testNames,
      heading: testSets.length > 1 && <h4>{describeTestSet(index, testNames)}</h4>,
      listed: submissions.filter(({ testSet = 0 }) => testSet === index),
      ran: submissions.filter(({ testSet }) => testSet === index),
    }))
    .filter(({ listed }) => listed.length > 0);
  replaceContent(
    find('.grid', HTMLElement, section),
    parts.map(({ heading, testNames, listed }) => (
      <>
        {heading}
        <VerdictGrid submissions={listed} testCount={testNames.length} showsAll={showsAll} />
      </>
    )),
  );
  replaceContent(find('.usage', HTMLElement, section), <UsagePlot submissions={submissions} />);
  replaceContent(
    find('.catches', HTMLElement, section),
    parts.map(({ heading, testNames, ran }) => (
      <>
        {heading}
        <Catches testNames={testNames} submissions={ran} showsAll={showsAll} />
      </>
    )),
  );
};

/** Fills each problem's section from these submissions. With `showsAll`, nothing is paged or folded. */
export const renderProblemSections = (shown: SubmissionSummary[], showsAll = false): void => {
  for (const [index, testSets] of overview.testSets.entries()) {
    const section = find(`#problem-${index}`, HTMLElement);
    const submissions = shown.filter(({ problem }) => problem === index);
    section.hidden = submissions.length === 0;
    if (submissions.length > 0) {
      renderSection(section, testSets, submissions, showsAll);
    }
  }
};
