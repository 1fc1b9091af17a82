import type { VNode } from 'preact';
import type { SourceFile } from '../../languages/source-file.js';
import type { Excerpt, FailureDetails, Hint, JudgeResult, TestResult, TestVerdict } from '../../model/result.js';
import { isFailure } from '../../model/verdicts.js';
import { printable, printableLine } from '../../support/text.js';
import { counted, formatDuration, formatSize, KIB } from '../../support/units.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { highlightLines } from './highlight.js';

const SIGNS: Partial<Record<TestVerdict, string>> = { AC: '✓', JE: '?', SKIPPED: '·' };

export const VerdictBadge = ({ verdict }: { verdict: TestVerdict }): VNode => (
  <span class={`badge ${verdict}`}>
    <span aria-hidden="true">{SIGNS[verdict] ?? '✗'} </span>
    {VERDICT_NAMES[verdict]}
  </span>
);

const withCodeSpans = (text: string): (VNode | string)[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <code>{part}</code>));

export const HintList = ({ hints = [] }: { hints: readonly Hint[] | undefined }): VNode => (
  <>
    {hints.map(({ message }) => (
      <p class="hint">
        <strong>Hint:</strong> {withCodeSpans(printable(message))}
      </p>
    ))}
  </>
);

export const SourceView = ({ files, language }: { files: readonly SourceFile[]; language: string }): VNode => (
  <>
    {files.map(({ path, text }) => (
      <figure>
        {files.length > 1 && <figcaption>{printableLine(path)}</figcaption>}
        <pre class="lines source" dangerouslySetInnerHTML={{ __html: highlightLines(text, language) }} />
      </figure>
    ))}
  </>
);

const MarkedLine = ({ line, start, end }: { line: string; start: number; end: number }): VNode => (
  <>
    {printable(line.slice(0, start))}
    <mark>{printable(line.slice(start, end))}</mark>
    {printable(line.slice(end))}
  </>
);

export const ExcerptView = ({ title, view, tone }: { title: string; view: Excerpt; tone?: TestVerdict }): VNode => {
  const { lines, firstLine, moreLines, mark } = view;
  const isEmpty = moreLines === 0 && firstLine === 1 && lines.length <= 1 && !lines[0];
  return (
    <figure class={tone}>
      <figcaption>{title}</figcaption>
      <pre class="lines">
        {isEmpty ? (
          <span class="muted">(empty)</span>
        ) : (
          lines.map((line, index) => (
            <span data-n={firstLine + index}>
              {mark?.line === index ? <MarkedLine line={line} start={mark.start} end={mark.end} /> : printable(line)}
            </span>
          ))
        )}
        {moreLines > 0 && (
          <span class="muted" data-n="⋮">
            {counted(moreLines, 'more line')}
          </span>
        )}
      </pre>
    </figure>
  );
};

/** Shows the test and all that the program printed on it, but not where the test's files are. */
export const FailureView = ({ failure }: { failure: FailureDetails }): VNode => (
  <>
    <div class="failure">
      <ExcerptView title="Input" view={failure.input} />
      <ExcerptView title="Expected" view={failure.expected} tone="AC" />
      <ExcerptView title="Actual" view={failure.actual} tone="WA" />
    </div>
    {failure.stderr.trim() !== '' && (
      <figure>
        <figcaption>Standard error</figcaption>
        <pre>{printable(failure.stderr)}</pre>
      </figure>
    )}
  </>
);

interface ResultTableProps<Row> {
  head: VNode;
  rows: readonly Row[];
  /** Past this many, failures have the first claim to a row. */
  maxRows: number | undefined;
  children(row: Row): VNode;
}

export const ResultTable = <Row extends { verdict: TestVerdict }>(props: ResultTableProps<Row>): VNode => {
  const { head, rows, maxRows, children: render } = props;
  const shown = new Set([...rows.filter(isFailure), ...rows.filter((row) => !isFailure(row))].slice(0, maxRows));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that is wider than the screen must scroll by keyboard.
    <div class="scroll" tabIndex={0}>
      <table>
        <thead>{head}</thead>
        <tbody>{rows.filter((row) => shown.has(row)).map(render)}</tbody>
      </table>
      {shown.size < rows.length && <p class="muted">{counted(rows.length - shown.size, 'more row')} not shown.</p>}
    </div>
  );
};

interface TestTableProps {
  tests: readonly TestResult[];
  limits: JudgeResult['limits'];
  maxRows?: number | undefined;
}

/** Shows each test's name and message as given: blank those that the reader may not see. */
export const TestTable = ({ tests, limits, maxRows }: TestTableProps): VNode => (
  <ResultTable
    rows={tests}
    maxRows={maxRows}
    head={
      <tr>
        <th>Test</th>
        <th>Verdict</th>
        <th class="number">Time, of {formatDuration(limits.timeMs)}</th>
        <th class="number">Memory, of {formatSize(limits.memoryKiB * KIB)}</th>
        <th>Note</th>
      </tr>
    }
  >
    {({ name, verdict, cpuMs, memoryKiB, message }) => (
      <tr>
        <th scope="row">{printableLine(name)}</th>
        <td>
          <VerdictBadge verdict={verdict} />
        </td>
        <td class="number">{verdict === 'SKIPPED' ? '' : formatDuration(cpuMs)}</td>
        <td class="number">{verdict === 'SKIPPED' ? '' : formatSize(memoryKiB * KIB)}</td>
        <td>{printableLine(message)}</td>
      </tr>
    )}
  </ResultTable>
);
