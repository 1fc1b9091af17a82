import type { VNode } from 'preact';
import { counted } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import { Figures, Heading } from '../components.js';
import type { PageProps } from '../context.js';
import { PostButton } from '../forms.js';
import { OrganiserLayout } from './layout.js';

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
  contests: readonly Contest[];
  problemCount: number;
  accountCount: number;
  waitingCount: number;
}

export const OrganiserPage = ({
  contests,
  problemCount,
  accountCount,
  waitingCount,
  ...props
}: OrganiserProps): VNode => (
  <OrganiserLayout context={props.context} title="Organiser">
    <Heading title="Overview" />
    <FailureNotices {...props} />
    <Figures
      of={{ Contests: contests.length, Problems: problemCount, Accounts: accountCount, Waiting: waitingCount }}
    />
  </OrganiserLayout>
);
