import { render, type VNode } from 'preact';
import type { TestVerdict } from '../../model/result.js';
import type { SubmissionDetail, SubmissionSummary } from '../../report/html/page-data.js';
import { VERDICT_NAMES } from '../../report/verdict-labels.js';
import { itemAt } from '../../support/required.js';
import { Table } from './components.js';
import { readDetail, readSourceHtml, testNamesOf, verdictOnTest } from './data.js';
import { find } from './dom.js';

interface Test {
  name: string;
  verdict: TestVerdict;
  cpuMs: number;
  memoryKiB: number;
  message: string;
}

const FORMATS = {
  cpuMs: (ms: number): string => `${Math.round(ms)} ms`,
  memoryKiB: (kib: number): string => `${Number((kib / 1024).toFixed(1))} MB`,
};

interface BarChartProps {
  title: string;
  tests: Test[];
  field: keyof typeof FORMATS;
  limit: number;
}

const BarChart = ({ title, tests, field, limit }: BarChartProps): VNode => {
  const format = FORMATS[field];
  const width = 440 / Math.max(tests.length, 20);
  const renderBar = (test: Test, index: number): VNode => {
    const height = Math.max(1.5, Math.min(test[field] / limit, 1.2) * 60);
    return (
      <rect class={test.verdict} x={index * width} y={74 - height} width={width * 0.8} height={height}>
        <title>{`${test.name}: ${VERDICT_NAMES[test.verdict]}, ${format(test[field])}`}</title>
      </rect>
    );
  };
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <svg class="plot" viewBox="0 0 440 76" role="img" aria-label={title}>
        {tests.map((test, index) => test.verdict !== 'SKIPPED' && renderBar(test, index))}
        <path class="limit" d="M0 14H440" />
        <text x={0} y={10}>{`limit ${format(limit)}`}</text>
      </svg>
    </figure>
  );
};

const Tests = ({ tests, limits }: { tests: Test[]; limits: SubmissionDetail['limits'] }): VNode => (
  <>
    <div class="pair">
      <BarChart title="Time on each test" tests={tests} field="cpuMs" limit={limits.timeMs} />
      <BarChart title="Memory on each test" tests={tests} field="memoryKiB" limit={limits.memoryKiB} />
    </div>
    <details class="no-print">
      <summary>Every test ({tests.length})</summary>
      <Table
        head={
          <>
            <th>Test</th>
            <th>Verdict</th>
            <th class="number">Time</th>
            <th class="number">Memory</th>
            <th>Note</th>
          </>
        }
      >
        {tests.map(({ name, verdict, cpuMs, memoryKiB, message }, index) => (
          <tr>
            <th scope="row">
              <span class="muted">{index + 1}. </span>
              {name}
            </th>
            <td>
              <span class={`badge ${verdict}`}>{VERDICT_NAMES[verdict]}</span>
            </td>
            <td class="number">{verdict !== 'SKIPPED' && FORMATS.cpuMs(cpuMs)}</td>
            <td class="number">{verdict !== 'SKIPPED' && FORMATS.memoryKiB(memoryKiB)}</td>
            <td>{message}</td>
          </tr>
        ))}
      </Table>
    </details>
  </>
);

/** One submission in full: the HTML that the report holds for it, with its source and tests filled in. */
export const createSubmissionArticle = (submission: SubmissionSummary): HTMLElement => {
  const detail = readDetail(submission);
  const article = document.createElement('article');
  article.innerHTML = detail.html;
  find('[data-slot=source]', HTMLElement, article).innerHTML = readSourceHtml(detail);
  const tests = testNamesOf(submission).map((name, index): Test => {
    const [cpuMs, memoryKiB, message = ''] = itemAt(detail.tests, index);
    return { name, verdict: verdictOnTest(submission, index), cpuMs, memoryKiB, message };
  });
  if (tests.length > 0) {
    render(<Tests tests={tests} limits={detail.limits} />, find('[data-slot=tests]', HTMLElement, article));
  }
  return article;
};
