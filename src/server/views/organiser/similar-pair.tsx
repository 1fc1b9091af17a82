import type { VNode } from 'preact';
import type { LineRange } from '../../../model/similarity.js';
import { SourceView } from '../../../report/html/components.js';
import { formatSimilarity, SIMILARITY_CAUTION } from '../../../report/similarity.js';
import type { Contest } from '../../db/contests.js';
import type { SubmissionWithSource } from '../../db/submissions.js';
import type { StoredPair } from '../../services/similar/comparison-file.js';
import { Heading, Notice, StatusBadge, Time } from '../components.js';
import type { PageProps } from '../context.js';
import { participantsPath } from '../paths.js';
import { startOfSource } from '../submission.js';
import { OrganiserLayout } from './layout.js';
import { Author, similarPath } from './similar.js';

interface PairProps extends PageProps {
  contest: Contest;
  pair: StoredPair;
  submissions: Record<'a' | 'b', SubmissionWithSource>;
}

const Side = ({ contest, pair, submissions, side }: PairProps & { side: 'a' | 'b' }): VNode => {
  const submission = submissions[side];
  const { id, userId, user, createdAt, filename, language, source } = submission;
  const shown = startOfSource(source);
  return (
    <section class="card" aria-label={`Submission ${id}`}>
      <h2>
        <Author contest={contest} side={pair[side]} />
      </h2>
      <p>
        <StatusBadge submission={submission} /> <a href={`/submissions/${id}`}>Submission {id}</a> ·{' '}
        <Time at={createdAt} />
      </p>
      <p>
        <a href={`${participantsPath(contest)}/${userId}`}>Edit or disqualify {user}</a>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long source must scroll by keyboard. */}
      <div data-side={side} tabIndex={0}>
        <SourceView files={[{ path: filename, text: shown }]} language={language} />
      </div>
      {shown.length < source.length && <Notice kind="info">This is only the start of the source.</Notice>}
    </section>
  );
};

const formatRange = ({ firstLine, lastLine }: LineRange): string => `${firstLine}–${lastLine}`;

export const SimilarPairPage = (props: PairProps): VNode => {
  const { context, contest, pair } = props;
  const title = `${pair.a.contestant} and ${pair.b.contestant}`;
  return (
    <OrganiserLayout context={context} title={title} bundles={['site-similar.css', 'site-similar.js']}>
      <Heading title={title} detail={`${formatSimilarity(pair.score)} similar · ${pair.problem} · ${contest.title}`}>
        <a class="button" href={similarPath(contest)}>
          All pairs
        </a>
      </Heading>
      <Notice kind="info">{SIMILARITY_CAUTION}</Notice>
      <div class="similar" data-matches={JSON.stringify(pair.matches)}>
        <p class="matches">
          Matching parts:
          <noscript>
            {pair.matches.map(({ a, b }) => `lines ${formatRange(a)} and ${formatRange(b)}`).join('; ')}
          </noscript>
        </p>
        <div class="pair">
          <Side {...props} side="a" />
          <Side {...props} side="b" />
        </div>
      </div>
    </OrganiserLayout>
  );
};
