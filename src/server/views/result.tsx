import type { VNode } from 'preact';
import type { JudgeResult } from '../../model/result.js';
import { FailureView, HintList, TestTable } from '../../report/html/components.js';
import { GroupTable, Points, PublicResultView } from '../../report/html/feedback-attempt.js';
import { publicView } from '../../report/public.js';
import { printable, printableLine } from '../../support/text.js';
import type { SubmissionWithContents } from '../db/submissions.js';
import { isUnderWay, type SearchState } from '../services/failing-inputs.js';
import { StatusBadge } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { FailingInputView } from './failing-input.js';

/** A problem may have 10,000 tests. */
const MAX_ROWS = 200;
const MAX_FAILURES = 10;

export interface ShownSubmission {
  submission: SubmissionWithContents;
  search: SearchState | undefined;
}

/** Shows the secret tests too. For organisers only. */
const FullResultView = ({ result }: { result: JudgeResult }): VNode => {
  const { message, warnings, hints, compileOutput, groups, tests, limits } = result;
  const failures = tests.flatMap(({ name, failure }) => (failure === undefined ? [] : [{ name, failure }]));
  return (
    <>
      {message !== '' && <p>{printable(message)}</p>}
      {warnings.slice(0, MAX_ROWS).map((warning) => (
        <p class="notice">{printable(warning)}</p>
      ))}
      <HintList hints={hints} />
      {compileOutput !== '' && <pre>{printable(compileOutput)}</pre>}
      {failures.slice(0, MAX_FAILURES).map(({ name, failure }) => (
        <>
          <h4>{printableLine(name)}</h4>
          <FailureView failure={failure} />
        </>
      ))}
      {groups.length > 1 && <GroupTable groups={groups} maxRows={MAX_ROWS} />}
      <details>
        <summary>Every test</summary>
        <TestTable tests={tests} limits={limits} maxRows={MAX_ROWS} />
      </details>
    </>
  );
};

const withoutHintsOf = (result: JudgeResult | null, search: SearchState): SearchState =>
  search.type === 'found'
    ? { ...search, hints: search.hints.filter(({ id }) => !result?.hints?.some((hint) => hint.id === id)) }
    : search;

/** A submission's verdict, with all that its reader may be told of it. It has an `h3`. */
export const ResultView = ({ context, submission, search }: PageProps & ShownSubmission): VNode => {
  const { id, result } = submission;
  const failingInput = search && <FailingInputView context={context} id={id} state={withoutHintsOf(result, search)} />;
  return (
    <>
      <h3 class="row result">
        <StatusBadge submission={submission} />
        {result && result.score !== null && (
          <span>
            <Points score={result.score} maxScore={result.maxScore} />
          </span>
        )}
      </h3>
      {result &&
        (isForOrganiser(context) ? (
          <>
            <FullResultView result={result} />
            {failingInput}
          </>
        ) : (
          <PublicResultView result={publicView(result)} maxRows={MAX_ROWS} maxFailures={MAX_FAILURES}>
            {failingInput}
          </PublicResultView>
        ))}
      {(result === null || (search && isUnderWay(search))) && (
        <noscript>
          <p class="muted">Reload the page to see the result.</p>
        </noscript>
      )}
    </>
  );
};
