import type { VNode } from 'preact';
import type { JudgeResult } from '../../model/result.js';
import { FailureView, HintList, SourceView, TestTable } from '../../report/html/components.js';
import { Points, PublicResultView } from '../../report/html/feedback-attempt.js';
import { publicView } from '../../report/public.js';
import { printable, printableLine } from '../../support/text.js';
import type { SubmissionWithContents } from '../db/submissions.js';
import { StatusBadge, Time } from './components.js';
import { isForOrganiser, languageName, type PageProps } from './context.js';
import { PostButton } from './forms.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { problemPath } from './paths.js';

/** Shows the secret tests too. For organisers only. */
const FullResultView = ({
  result: { message, warnings, hints, compileOutput, tests, limits },
}: {
  result: JudgeResult;
}): VNode => (
  <>
    {message !== '' && <p>{printable(message)}</p>}
    {warnings.map((warning) => (
      <p class="notice">{printable(warning)}</p>
    ))}
    <HintList hints={hints} />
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

export const SubmissionPage = ({ context, submission }: PageProps & { submission: SubmissionWithContents }): VNode => {
  const { id, user, problem, filename, language, createdAt, source, result } = submission;
  const isOrganiser = isForOrganiser(context);
  return (
    <Layout context={context} title={`Submission ${id}`}>
      <div class="row spread">
        <h1>Submission {id}</h1>
        {isOrganiser && (
          <PostButton context={context} to={`/organiser/submissions/${id}/rejudge`}>
            Rejudge
          </PostButton>
        )}
      </div>
      <p class="muted">
        <a href={problemPath(problem, context.contest)}>{problem}</a> · {user} · <Time at={createdAt} />
      </p>
      <div class="card" aria-live="polite">
        <LiveRegion id="result" topics={result === null ? ['submissions'] : []}>
          <p class="row result">
            <StatusBadge submission={submission} />
            <span>{result && <Points score={result.score} maxScore={result.maxScore} />}</span>
          </p>
          {result &&
            (isOrganiser ? <FullResultView result={result} /> : <PublicResultView result={publicView(result)} />)}
        </LiveRegion>
      </div>
      <div class="card">
        <h3>
          {filename} <span class="muted">· {languageName(context, language)}</span>
        </h3>
        <SourceView files={[{ path: filename, text: source }]} language={language} />
      </div>
    </Layout>
  );
};
