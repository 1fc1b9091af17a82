import type { VNode } from 'preact';
import { ExcerptView, HintList, VerdictBadge } from '../../report/html/components.js';
import { VERDICT_NAMES } from '../../report/verdict-labels.js';
import { printable } from '../../support/text.js';
import { counted, formatDuration, formatSize, KIB } from '../../support/units.js';
import type { CaseReport, RunReport } from '../services/run-report.js';
import { Tag } from './components.js';
import { TextBlock } from './text-block.js';

export interface RunProps {
  report: RunReport;
  on: 'samples' | 'input';
}

/** One sentence, which is also what a screen reader says. */
export const summariseRun = ({ report: { verdict, cases }, on }: RunProps): string => {
  if (on === 'samples' && cases.length > 0) {
    const passed = cases.filter((each) => each.verdict === 'AC').length;
    return `Passed ${passed} of ${counted(cases.length, 'sample')}`;
  }
  return verdict === 'AC' ? 'Ran on your input' : VERDICT_NAMES[verdict];
};

const Usage = ({ cpuMs, memoryKiB }: CaseReport): VNode => (
  <span class="muted">
    {formatDuration(cpuMs)}, {formatSize(memoryKiB * KIB)}
  </span>
);

const Streams = ({ message, failure, stdout, stdoutBytes, isCut, stderr }: CaseReport): VNode => (
  <>
    {message !== '' && <p>{printable(message)}</p>}
    {failure === undefined ? (
      <TextBlock title={isCut ? `The start of ${formatSize(stdoutBytes)} of output` : 'Output'} text={stdout} />
    ) : (
      <div class="failure">
        <ExcerptView title="Input" view={failure.input} />
        <ExcerptView title="Expected" view={failure.expected} tone="AC" />
        <ExcerptView title="Actual" view={failure.actual} tone="WA" />
      </div>
    )}
    {stderr.trim() !== '' && <TextBlock title="Standard error" text={stderr} />}
  </>
);

const Samples = ({ cases }: Pick<RunReport, 'cases'>): VNode => {
  const firstFailure = cases.find(({ verdict }) => verdict !== 'AC');
  return (
    <>
      {cases.map((each, index) => (
        <details class="run-case" open={each === firstFailure}>
          <summary>
            Sample {index + 1} <VerdictBadge verdict={each.verdict} /> <Usage {...each} />
          </summary>
          <Streams {...each} />
        </details>
      ))}
    </>
  );
};

const OwnInput = (only: CaseReport): VNode => (
  <>
    <p>
      {only.verdict === 'AC' ? <Tag tone="plain">Output not checked</Tag> : <VerdictBadge verdict={only.verdict} />}{' '}
      <Usage {...only} />
    </p>
    <Streams {...only} />
  </>
);

export const RunReportView = (props: RunProps): VNode => {
  const { verdict, message, compileOutput, hints, cases } = props.report;
  return (
    <section class="card" aria-labelledby="run-title">
      <h2 id="run-title">{summariseRun(props)}</h2>
      {cases.length === 0 && <p>{printable(message)}</p>}
      <HintList hints={hints} />
      {props.on === 'samples' ? <Samples cases={cases} /> : cases.map((only) => <OwnInput {...only} />)}
      {compileOutput.trim() !== '' && (
        <details open={verdict === 'CE'}>
          <summary>Compiler messages</summary>
          <pre>{printable(compileOutput)}</pre>
        </details>
      )}
    </section>
  );
};
