import type { VNode } from 'preact';
import type { Verdict } from '../../../model/result.js';
import { VerdictBadge } from '../../../report/html/components.js';
import { formatScore } from '../../../report/scores.js';
import { printableLine, shorten } from '../../../support/text.js';
import { counted } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { Page } from '../../db/paging.js';
import type { Rejudge, RejudgedSubmission } from '../../db/rejudges.js';
import type { RejudgePreview } from '../../services/problems/rejudge-previews.js';
import { Empty, Figures, Heading, Notice, Table } from '../components.js';
import type { PageProps } from '../context.js';
import { PostButton } from '../forms.js';
import { LiveRegion } from '../live-region.js';
import { PageLinks } from '../page-links.js';
import { organiserProblemPath } from '../paths.js';
import { OrganiserLayout } from './layout.js';

const MAX_MESSAGE_LENGTH = 300;

export const rejudgePath = ({ id, problem }: Rejudge): string => `${organiserProblemPath(problem)}/rejudges/${id}`;

interface RejudgeProps extends PageProps {
  preview: RejudgePreview;
  contest: Contest | undefined;
  page: Page<RejudgedSubmission>;
}

const Outcome = ({ verdict, score }: { verdict: Verdict | null; score: number | null }): VNode => (
  <>
    {verdict && <VerdictBadge verdict={verdict} />} {score !== null && formatScore(score)}
  </>
);

const Differences = ({ page }: RejudgeProps): VNode => (
  <Table
    label="Submissions that would change"
    head={
      <>
        <th>No.</th>
        <th class="wide">Account</th>
        <th class="wide">Contest</th>
        <th>Now</th>
        <th>Rejudged</th>
      </>
    }
  >
    {page.rows.map(({ id, user, contest, oldVerdict, oldScore, verdict, score, message }) => (
      <tr id={`submission-${id}`}>
        <th scope="row">
          <a href={`/submissions/${id}`}>#{id}</a>
        </th>
        <td class="wide">{user}</td>
        <td class="wide">{contest}</td>
        <td>
          <Outcome verdict={oldVerdict} score={oldScore} />
        </td>
        <td>
          <Outcome verdict={verdict} score={score} />
          {verdict !== 'AC' && <div class="muted typed">{shorten(printableLine(message), MAX_MESSAGE_LENGTH)}</div>}
        </td>
      </tr>
    ))}
  </Table>
);

const Notices = ({ preview: { isOutdated, version, error, failed } }: RejudgeProps): VNode => (
  <>
    {isOutdated && (
      <Notice>Version {version} is no longer in use, so this cannot be applied. Discard it, and start another.</Notice>
    )}
    {error !== undefined && <Notice kind="error">Judging has stopped. {error}</Notice>}
    {failed > 0 && (
      <Notice>
        The judge failed on {counted(failed, 'submission')}. Applying leaves{' '}
        {failed === 1 ? 'its result' : 'their results'} unchanged.
      </Notice>
    )}
  </>
);

const Actions = ({ context, preview }: RejudgeProps): VNode => {
  const { isOutdated, judged, total, changed, failed, error } = preview;
  const path = rejudgePath(preview);
  const isDone = judged === total;
  return (
    <>
      {!isOutdated && isDone && (
        <PostButton
          context={context}
          to={`${path}/apply`}
          kind="primary"
          confirm={`Apply the rejudge? It changes the verdict or score of ${counted(changed, 'submission')}.`}
        >
          Apply
        </PostButton>
      )}
      {!isOutdated && (error !== undefined || (isDone && failed > 0)) && (
        <PostButton context={context} to={`${path}/retry`}>
          Try again what failed
        </PostButton>
      )}
      <PostButton context={context} to={`${path}/discard`}>
        Discard
      </PostButton>
    </>
  );
};

export const RejudgePage = (props: RejudgeProps): VNode => {
  const { context, preview, contest, page } = props;
  const { problem, version, judged, total, changed, failed } = preview;
  const detail = (
    <>
      The submissions to <a href={organiserProblemPath(problem)}>{problem}</a> in {contest?.title ?? 'every contest'},
      on version {version}. No result changes until you apply it.
    </>
  );
  return (
    <OrganiserLayout context={context} title={`Rejudge of ${problem}`} bundles={['site-problems.css']}>
      <LiveRegion id="rejudge" topics={['problems']}>
        <Heading title={`Rejudge of ${problem}`} detail={detail}>
          <Actions {...props} />
        </Heading>
        <Notices {...props} />
        <Figures of={{ Judged: `${judged} of ${total}`, 'Would change': changed, Failed: failed }} />
        {judged < total && <progress aria-label="Judged" value={judged} max={total} />}
        {page.total === 0 ? (
          <Empty>No verdict or score {judged < total ? 'differs so far' : 'would change'}.</Empty>
        ) : (
          <Differences {...props} />
        )}
        <PageLinks page={page} path={rejudgePath(preview)} query={{}} />
      </LiveRegion>
    </OrganiserLayout>
  );
};
