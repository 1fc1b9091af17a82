import type { VNode } from 'preact';
import type { SubmissionSummary } from '../../report/html/page-data.js';
import { VERDICT_LETTERS, VERDICT_NAMES } from '../../report/verdict-labels.js';
import { Paged, SubmissionLink, Table } from './components.js';
import { testNamesOf, verdictOnTest } from './data.js';

const PAGE_SIZE = 50;

const Cells = ({ submission }: { submission: SubmissionSummary }): VNode => {
  const tests = testNamesOf(submission).map((name, index) => ({ name, verdict: verdictOnTest(submission, index) }));
  if (tests.length === 0) {
    return <span class="muted">{submission.verdict === 'CE' ? 'Did not compile' : 'No test was run'}</span>;
  }
  const label = [...new Set(tests.map(({ verdict }) => verdict))]
    .map((verdict) => `${VERDICT_NAMES[verdict]}: ${tests.filter((test) => test.verdict === verdict).length}`)
    .join(', ');
  return (
    <div class="cells" role="img" aria-label={label}>
      {tests.map(({ name, verdict }, index) => (
        <i class={verdict} title={`Test ${index + 1}, ${name}: ${VERDICT_NAMES[verdict]}`}>
          {verdict !== 'AC' && VERDICT_LETTERS[verdict]}
        </i>
      ))}
    </div>
  );
};

const Row = ({ submission }: { submission: SubmissionSummary }): VNode => {
  const { counts, bySubtask, attempt, verdict, score } = submission;
  return (
    <tr class={counts || bySubtask ? undefined : 'not-counted'}>
      <th scope="row">
        <SubmissionLink submission={submission} />
        {attempt !== undefined && !bySubtask && <small>{counts ? ' counts' : ' not counted'}</small>}
      </th>
      <td>
        <span class={`badge ${verdict}`}>{verdict}</span>
      </td>
      <td class="number">{score ?? 'unknown'}</td>
      <td>
        <Cells submission={submission} />
      </td>
    </tr>
  );
};

const TestNumbers = ({ count }: { count: number }): VNode => {
  const step = count <= 25 ? 1 : 10;
  return (
    <div class="cells" role="img" aria-label="Tests">
      {Array.from({ length: count }, (_, index) => (
        <b>{(index === 0 || (index + 1) % step === 0) && index + 1}</b>
      ))}
    </div>
  );
};

interface Props {
  submissions: SubmissionSummary[];
  testCount: number;
  showsAll: boolean;
}

/** A row for each submission and a cell for each test, of one test set. */
export const VerdictGrid = ({ submissions, testCount, showsAll }: Props): VNode => (
  <Paged items={submissions} pageSize={showsAll ? submissions.length : PAGE_SIZE}>
    {(page) => (
      <Table
        head={
          <>
            <th>Submission</th>
            <th>Verdict</th>
            <th class="number">Score</th>
            <th>
              <TestNumbers count={testCount} />
            </th>
          </>
        }
      >
        {page.map((submission) => (
          <Row submission={submission} />
        ))}
      </Table>
    )}
  </Paged>
);
