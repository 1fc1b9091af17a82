import type { VNode } from 'preact';
import type { SourceFile } from '../../languages/source-file.js';
import type { Excerpt, FailureDetails, Hint, JudgeResult, TestResult, TestVerdict } from '../../model/result.js';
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

/** Shows each test's name and message as given: blank those that the reader may not see. */
export const TestTable = ({
  tests,
  limits,
}: {
  tests: readonly TestResult[];
  limits: JudgeResult['limits'];
}): VNode => (
  <div class="scroll">
    <table>
      <thead>
        <tr>
          <th>Test</th>
          <th>Verdict</th>
          <th class="number">Time, of {formatDuration(limits.timeMs)}</th>
          <th class="number">Memory, of {formatSize(limits.memoryKiB * KIB)}</th>
          <th>Note</th>
        </tr>
      </thead>
      <tbody>
        {tests.map(({ name, verdict, cpuMs, memoryKiB, message }) => (
          <tr>
            <th scope="row">{printableLine(name)}</th>
            <td>
              <VerdictBadge verdict={verdict} />
            </td>
            <td class="number">{verdict === 'SKIPPED' ? '' : formatDuration(cpuMs)}</td>
            <td class="number">{verdict === 'SKIPPED' ? '' : formatSize(memoryKiB * KIB)}</td>
            <td>{printableLine(message)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);
