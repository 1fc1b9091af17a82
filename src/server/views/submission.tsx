import type { VNode } from 'preact';
import type { JudgeResult } from '../../model/result.js';
import { FailureView, SourceView, TestTable } from '../../report/html/components.js';
import { Points, PublicResultView } from '../../report/html/feedback-attempt.js';
import { publicView } from '../../report/public.js';
import { printable, printableLine } from '../../support/text.js';
import type { Submission } from '../db/submissions.js';
import { isOrganiser } from '../services/site.js';
import { Action, Live, languageName, problemPath, Time, type Visit } from './layout.js';
import { StatusBadge } from './submissions.js';

/** Secret tests and all. For organisers only. */
const WholeResultView = ({
  result: { message, warnings, compileOutput, tests, limits },
}: {
  result: JudgeResult;
}): VNode => (
  <>
    {message !== '' && <p>{printable(message)}</p>}
    {warnings.map((warning) => (
      <p class="notice">{printable(warning)}</p>
    ))}
    {compileOutput !== '' && <pre>{printable(compileOutput)}</pre>}
    {tests.map(
      ({ name, failure }) =>
        failure && (
          <>
            <h4>{printableLine(name)}</h4>
            <FailureView failure={failure} />
          </>
        ),
    )}
    <details>
      <summary>Every test</summary>
      <TestTable tests={tests} limits={limits} />
    </details>
  </>
);

export const SubmissionView = ({ visit, submission }: { visit: Visit; submission: Submission }): VNode => {
  const { id, user, problem, filename, language, createdAt, status } = submission;
  const { submissions } = visit.site.parts;
  const result = status === 'done' ? submissions.resultOf(id) : null;
  const seesAll = isOrganiser(visit.user!);
  return (
    <>
      <div class="row spread">
        <h1>Submission {id}</h1>
        {seesAll && (
          <Action visit={visit} to={`/organiser/submissions/${id}/rejudge`}>
            Rejudge
          </Action>
        )}
      </div>
      <p class="muted">
        <a href={problemPath(problem)}>{problem}</a> · {user} · <Time at={createdAt} />
      </p>
      <div class="card" aria-live="polite">
        <Live everyMs={result === null ? 700 : 0}>
          <p class="row result">
            <StatusBadge submission={submission} />
            <span>{result && <Points score={result.score} maxScore={result.maxScore} />}</span>
          </p>
          {result && (seesAll ? <WholeResultView result={result} /> : <PublicResultView result={publicView(result)} />)}
        </Live>
      </div>
      <div class="card">
        <h3>
          {filename} <span class="muted">· {languageName(visit, language)}</span>
        </h3>
        <SourceView files={[{ path: filename, text: submissions.sourceOf(id) }]} language={language} />
      </div>
    </>
  );
};
