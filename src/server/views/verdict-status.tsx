import type { VNode } from 'preact';
import { formatScore } from '../../report/scores.js';
import { VERDICT_NAMES } from '../../report/verdict-labels.js';
import type { SubmissionRow } from '../db/submissions.js';
import { LiveRegion } from './live-region.js';

const describe = ({ id, verdict, score }: SubmissionRow): string =>
  verdict === null
    ? ''
    : `Submission ${id}: ${VERDICT_NAMES[verdict]}${score === null ? '' : `, ${formatScore(score)} points`}.`;

/** Has a screen reader say each verdict among `submissions` as it arrives. */
export const VerdictStatus = ({ submissions }: { submissions: readonly SubmissionRow[] }): VNode => {
  const [latest] = submissions
    .filter(({ status }) => status === 'done')
    .sort((a, b) => (b.judgedAt ?? 0) - (a.judgedAt ?? 0));
  return (
    <div role="status" class="unseen">
      <LiveRegion id="verdict-status" topics={['submissions']}>
        {latest && describe(latest)}
      </LiveRegion>
    </div>
  );
};
