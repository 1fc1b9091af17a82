import type { VNode } from 'preact';
import type { ProblemSpec } from '../../model/problem.js';
import { counted } from '../../support/units.js';
import { PostButton, Schedule } from './components.js';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';

const REPORTS = {
  html: 'HTML report',
  csv: 'CSV',
  json: 'results.json',
  feedback: 'Feedback pages',
  markdown: 'Markdown',
  junit: 'JUnit XML',
  gradescope: 'Gradescope',
};

const MAX_LINKED_FAILURES = 20;

interface FailureProps extends PageProps {
  /** What keeps the site from judging now. */
  healthProblems: readonly string[];
  changedFiles: readonly string[];
  /** The submissions that the judge failed on, the oldest first. */
  failed: readonly { id: number }[];
}

const FailureNotices = ({ context, healthProblems, changedFiles, failed }: FailureProps): VNode => (
  <>
    {healthProblems.map((problem) => (
      <p class="notice">The judge is failing. {problem}</p>
    ))}
    {changedFiles.length > 0 && (
      <p class="notice">
        {changedFiles[0]} has changed
        {changedFiles.length > 1 && `, with ${counted(changedFiles.length - 1, 'other file')}`}. Submissions are still
        judged on the tests as they were read. Rejudge the problem to use the new ones.
      </p>
    )}
    {failed.length > 0 && (
      <section class="card row spread">
        <span>
          The judge failed on {counted(failed.length, 'submission')}. Each one's page gives the cause:
          {failed.length > MAX_LINKED_FAILURES && ' …'}
          {failed.slice(-MAX_LINKED_FAILURES).map(({ id }) => (
            <>
              {' '}
              <a href={`/submissions/${id}`}>#{id}</a>
            </>
          ))}
        </span>
        <PostButton context={context} to="/organiser/rejudge-failed">
          Rejudge what failed
        </PostButton>
      </section>
    )}
  </>
);

interface OrganiserProps extends FailureProps {
  problems: readonly ProblemSpec[];
  accountCount: number;
  waitingCount: number;
  isFrozen: boolean;
}

export const OrganiserPage = ({
  context,
  problems,
  accountCount,
  waitingCount,
  isFrozen,
  ...failures
}: OrganiserProps): VNode => (
  <Layout context={context} title="Organiser">
    <h1>Organiser</h1>
    <Schedule context={context} />
    <p class="muted">
      {counted(accountCount, 'account')}, {counted(waitingCount, 'submission')} waiting. Add accounts with{' '}
      <code>assize user add</code>.
    </p>
    <FailureNotices context={context} {...failures} />
    {isFrozen && context.phase === 'over' && (
      <section class="card row spread">
        <span>The scoreboard is still frozen for contestants.</span>
        <PostButton context={context} to="/organiser/reveal">
          Reveal the results
        </PostButton>
      </section>
    )}
    <section class="card">
      <h3>Reports</h3>
      <div class="row">
        {Object.entries(REPORTS).map(([format, name]) => (
          <a class="button" href={`/organiser/reports/${format}`}>
            {name}
          </a>
        ))}
      </div>
    </section>
    <section class="card">
      <h3>Rejudge</h3>
      <p class="muted">Problems are read when the server starts. If you changed one, restart the server first.</p>
      <div class="row">
        {problems.map(({ id, title }) => (
          <PostButton context={context} to={`/organiser/problems/${encodeURIComponent(id)}/rejudge`}>
            Rejudge {title}
          </PostButton>
        ))}
      </div>
    </section>
  </Layout>
);
