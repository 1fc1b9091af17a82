import type { VNode } from 'preact';
import type { CheckResult, SolutionResult, VerifyResult } from '../../author/verify/result.js';
import type { TestVerdict } from '../../model/result.js';
import { itemAt } from '../../support/required.js';
import { printable, printableLine } from '../../support/text.js';
import { formatDuration } from '../../support/units.js';
import { conclusionOf, failedTestsOf, STATUS_SIGNS } from '../terminal/verify.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { VerdictBadge } from './components.js';
import { renderPage } from './page.js';

const CELL_TEXTS: Partial<Record<TestVerdict, string>> = { AC: '•', SKIPPED: '' };

/** Each status uses the CSS class of a verdict, for its colours. */
const STATUS_CLASSES = { ok: 'AC', warning: 'TLE', failed: 'WA', skipped: 'SKIPPED' } as const;

const CheckRow = ({ check: { name, status, summary, findings } }: { check: CheckResult }): VNode => (
  <tr class="check">
    <th scope="row">{name}</th>
    <td>
      <span class={`badge ${STATUS_CLASSES[status]}`}>{`${STATUS_SIGNS[status]} ${status}`}</span>
    </td>
    <td>
      {printableLine(summary)}
      {findings.map(({ level, message }) => (
        <pre class={`finding ${STATUS_CLASSES[level]}`}>{printable(message.trimEnd())}</pre>
      ))}
    </td>
  </tr>
);

const SolutionRow = ({ result, solution }: { result: VerifyResult; solution: SolutionResult }): VNode => {
  const { names, runCount } = failedTestsOf(result, solution);
  return (
    <tr>
      <th scope="row">{printableLine(solution.name)}</th>
      <td>
        <VerdictBadge verdict={solution.verdict} />
      </td>
      <td class="number">{runCount === 0 ? '' : formatDuration(solution.slowestMs)}</td>
      <td class="number">{`${names.length} of ${runCount}`}</td>
      <td>{printableLine(names[0] ?? '')}</td>
    </tr>
  );
};

const Table = ({ headings, rows }: { headings: readonly string[]; rows: readonly VNode[] }): VNode => (
  <div class="card scroll">
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th class={['Time', 'Tests failed'].includes(heading) ? 'number' : undefined}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  </div>
);

const Grid = ({ result, caught }: { result: VerifyResult; caught: readonly SolutionResult[] }): VNode => (
  <div class="card scroll tall">
    <table class="grid">
      <thead>
        <tr>
          <th>Test</th>
          {caught.map(({ name }) => (
            <th class="turned" title={printableLine(name)}>
              <span>{printableLine(name.slice(name.indexOf('/') + 1))}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {result.tests.map(({ name }, index) => (
          <tr>
            <th scope="row">{printableLine(name)}</th>
            {caught.map(({ verdicts }) => {
              const verdict = itemAt(verdicts, index);
              return (
                <td class={verdict} title={VERDICT_NAMES[verdict]}>
                  {CELL_TEXTS[verdict] ?? verdict}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

export const renderVerifyPage = (result: VerifyResult): string => {
  const caught = result.solutions.filter((solution) => failedTestsOf(result, solution).names.length > 0);
  const children = (
    <main>
      <h1>{printableLine(result.problem)}</h1>
      <p>{conclusionOf(result)}</p>
      <Table
        headings={['Check', 'Result', 'Details']}
        rows={result.checks.map((check) => <CheckRow check={check} />)}
      />
      {result.solutions.length > 0 && (
        <>
          <h2>Solutions</h2>
          <Table
            headings={['Solution', 'Verdict', 'Time', 'Tests failed', 'First on']}
            rows={result.solutions.map((solution) => <SolutionRow result={result} solution={solution} />)}
          />
        </>
      )}
      {caught.length > 0 && (
        <>
          <h2>Which tests catch which solutions</h2>
          <p class="muted">A dot is a pass. An empty cell was not run.</p>
          <Grid result={result} caught={caught} />
        </>
      )}
    </main>
  );
  return renderPage({ title: `Verification of ${result.problem}`, styleSheet: 'verify.css', children });
};
