import type { ComponentChildren, VNode } from 'preact';
import { describeTiming } from '../../grade/marks/describe.js';
import type { GradedSubmission } from '../../model/grade-results.js';
import type { GroupResult, TestResult } from '../../model/result.js';
import { isOutputs } from '../../model/submission.js';
import { printable, printableLine } from '../../support/text.js';
import { type FeedbackOptions, type PublicResult, type PublicTest, publicView, titleOfTest } from '../public.js';
import { formatScore } from '../scores.js';
import { FailureView, HintList, ResultTable, SourceView, TestTable, VerdictBadge } from './components.js';

export const Points = ({ score, maxScore }: { score: number | null; maxScore: number }): VNode => (
  <>
    <strong>{formatScore(score)}</strong> <span class="muted">of {maxScore}</span>
  </>
);

const rowOf = (test: PublicTest): TestResult => {
  const { verdict, cpuMs, wallMs, memoryKiB } = test;
  return { name: titleOfTest(test), verdict, cpuMs, wallMs, memoryKiB, message: test.sample ? test.message : '' };
};

export const GroupTable = ({
  groups,
  maxRows,
}: {
  groups: readonly GroupResult[];
  maxRows: number | undefined;
}): VNode => (
  <ResultTable
    rows={groups}
    maxRows={maxRows}
    head={
      <tr>
        <th>Group</th>
        <th>Verdict</th>
        <th class="number">Points</th>
      </tr>
    }
  >
    {({ name, verdict, score, maxScore }) => (
      <tr>
        <th scope="row">{printableLine(name)}</th>
        <td>
          <VerdictBadge verdict={verdict} />
        </td>
        <td class="number">
          <Points score={verdict === 'JE' ? null : score} maxScore={maxScore} />
        </td>
      </tr>
    )}
  </ResultTable>
);

interface PublicResultProps {
  result: PublicResult;
  /** By default, all are shown. */
  maxRows?: number;
  maxFailures?: number;
  /** Goes above the tables. */
  children?: ComponentChildren;
}

/** Explains a verdict. Given only the public view, it cannot show anything secret. */
export const PublicResultView = ({ result, maxRows, maxFailures, children }: PublicResultProps): VNode => {
  const { verdict, score, message, warnings, hints, compileOutput, groups, tests, limits } = result;
  const skipped = tests.filter((test) => test.verdict === 'SKIPPED').length;
  const hasRun = skipped < tests.length;
  const failures = tests.flatMap((test) => (test.sample && test.failure ? [{ test, failure: test.failure }] : []));
  return (
    <>
      {message !== '' && <p>{printable(message)}</p>}
      {warnings.map((warning) => (
        <p class="notice">{warning}</p>
      ))}
      <HintList hints={hints} />
      {compileOutput.trim() !== '' && (
        <details open={verdict === 'CE' || isOutputs(result)}>
          <summary>{isOutputs(result) ? 'About your files' : 'Compiler messages'}</summary>
          <pre>{printable(compileOutput)}</pre>
        </details>
      )}
      {failures.slice(0, maxFailures).map(({ test, failure }) => (
        <>
          <h4>{titleOfTest(test)}</h4>
          <FailureView failure={{ ...failure, inputPath: '', answerPath: '' }} />
        </>
      ))}
      {children}
      {hasRun && score !== null && groups.length > 1 && <GroupTable groups={groups} maxRows={maxRows} />}
      {hasRun && (
        <details>
          <summary>
            Tests: {tests.filter((test) => test.verdict === 'AC').length} of {tests.length} passed
            {skipped > 0 && `, ${skipped} skipped`}
          </summary>
          <TestTable tests={tests.map(rowOf)} limits={limits} maxRows={maxRows} />
        </details>
      )}
    </>
  );
};

export const AttemptView = ({ attempt, options }: { attempt: GradedSubmission; options: FeedbackOptions }): VNode => {
  const result = publicView(attempt, options);
  return (
    <article class="card">
      <header>
        <h3>
          {printableLine(attempt.file)} {!attempt.counts && <span class="muted">(does not count)</span>}
        </h3>
        <span>
          <VerdictBadge verdict={result.verdict} /> <Points score={result.score} maxScore={result.maxScore} />
        </span>
      </header>
      {attempt.timing && <p class={attempt.timing.isLate ? 'notice' : 'muted'}>{describeTiming(attempt)}</p>}
      <PublicResultView result={result} />
      {attempt.sources.length > 0 && (
        <details open={attempt.counts && result.verdict !== 'AC'}>
          <summary>Your source</summary>
          <SourceView files={attempt.sources} language={result.language} />
        </details>
      )}
    </article>
  );
};
