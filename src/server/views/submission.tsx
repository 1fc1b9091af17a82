import type { VNode } from 'preact';
import { isOutputs } from '../../model/submission.js';
import { SourceView } from '../../report/html/components.js';
import type { SubmissionWithContents } from '../db/submissions.js';
import { Heading, Notice, Time } from './components.js';
import { isForOrganiser, languageName, type PageProps } from './context.js';
import { PostButton } from './forms.js';
import { editorPath } from './history.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { problemPath } from './paths.js';
import { ResultView, type ShownSubmission } from './result.js';
import { VerdictStatus } from './verdict-status.js';

interface SubmissionProps extends PageProps, ShownSubmission {
  /** It was sent outside its contest's time. */
  isPractice: boolean;
  /** Undefined if the problem is no longer served. */
  currentVersion: number | undefined;
}

const MAX_SOURCE_LINES = 2000;
const MAX_SOURCE_LENGTH = 100_000;

export const startOfSource = (source: string): string =>
  source.slice(0, MAX_SOURCE_LENGTH).split('\n', MAX_SOURCE_LINES).join('\n');

const Source = ({ context, submission }: PageProps & { submission: SubmissionWithContents }): VNode => {
  const { id, filename, language, source } = submission;
  const shown = startOfSource(source);
  return (
    <section class="card" aria-labelledby="source-title">
      <div class="row spread source-bar">
        <h2 id="source-title">
          {filename} <span class="muted">· {languageName(context, language)}</span>
        </h2>
        <div class="row no-print">
          {!isOutputs(submission) && (
            <a class="button" href={editorPath({ context }, submission)}>
              Open in the editor
            </a>
          )}
          <a class="button" href={`/submissions/${id}/source`}>
            Download
          </a>
        </div>
      </div>
      <SourceView files={[{ path: filename, text: shown }]} language={language} />
      {shown.length < source.length && <Notice kind="info">This is only the start. The download has it all.</Notice>}
    </section>
  );
};

const Version = ({ submission: { problemVersion, result }, currentVersion }: SubmissionProps): VNode | null =>
  result === null || problemVersion === null ? null : (
    <p class="muted">
      Judged on version {problemVersion} of the problem
      {currentVersion !== undefined &&
        currentVersion !== problemVersion &&
        `, which is now at version ${currentVersion}`}
      .
    </p>
  );

export const SubmissionPage = (props: SubmissionProps): VNode => {
  const { context, submission, isPractice } = props;
  const { id, user, problem, createdAt } = submission;
  const detail = (
    <>
      <a href={problemPath(problem, context.contest)}>{problem}</a> · {user} · <Time at={createdAt} />
    </>
  );
  return (
    <Layout context={context} title={`Submission ${id}`} bundles={['site-submission.css']}>
      <Heading title={`Submission ${id}`} detail={detail}>
        {isForOrganiser(context) && (
          <PostButton context={context} to={`/organiser/submissions/${id}/rejudge`}>
            Rejudge
          </PostButton>
        )}
      </Heading>
      {isPractice && <Notice kind="info">Practice: it was sent outside the contest's time, and does not count.</Notice>}
      <VerdictStatus submissions={[submission]} />
      <section class="card" aria-labelledby="result-title">
        <h2 id="result-title" class="unseen">
          Result
        </h2>
        <LiveRegion id="result" topics={['submissions']}>
          <ResultView {...props} />
          <Version {...props} />
        </LiveRegion>
      </section>
      <Source context={context} submission={submission} />
    </Layout>
  );
};
