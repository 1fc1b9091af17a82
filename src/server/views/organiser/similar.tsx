import type { VNode } from 'preact';
import { formatSimilarity, SIMILARITY_CAUTION } from '../../../report/similarity.js';
import { counted } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import { isDisqualified } from '../../services/contests/rules.js';
import type { ContestProblem } from '../../services/problems/access.js';
import { idOfPair, type PairSide } from '../../services/similar/comparison-file.js';
import type { ComparisonState, PairList } from '../../services/similar/service.js';
import { Empty, Heading, Notice, Table, Tag, Time } from '../components.js';
import type { PageProps } from '../context.js';
import { Field, PostButton } from '../forms.js';
import { LiveRegion } from '../live-region.js';
import { PageLinks } from '../page-links.js';
import { organiserContestPath } from '../paths.js';
import { OrganiserLayout } from './layout.js';

export const similarPath = (contest: Contest): string => `${organiserContestPath(contest)}/similar`;

export const Author = ({ contest, side }: { contest: Contest; side: PairSide }): VNode => (
  <>
    <a href={`/submissions/${side.submission}`}>{side.contestant}</a>{' '}
    {isDisqualified(contest, side.userId) && <Tag tone="bad">Disqualified</Tag>}
  </>
);

interface SimilarProps extends PageProps {
  contest: Contest;
  problems: readonly ContestProblem[];
  /** The id of the one that is chosen, or empty for all. */
  problem: string;
  state: ComparisonState | undefined;
  list: PairList | undefined;
}

const State = ({ state }: { state: ComparisonState }): VNode => {
  if (state.status === 'failed') {
    return <Notice kind="error">The comparison failed. {state.message}</Notice>;
  }
  const { progress } = state;
  return (
    <label class="card comparing">
      {progress ? `Comparing: ${progress.done} of ${counted(progress.total, 'submission')} read.` : 'Waiting to start.'}{' '}
      You may leave this page.
      <progress value={progress?.done ?? 0} max={progress?.total} />
    </label>
  );
};

const Pairs = ({ contest, problems, problem, list: { page } }: SimilarProps & { list: PairList }): VNode => (
  <>
    <form class="row similar-filter" action={similarPath(contest)}>
      <Field label="Problem">
        <select name="problem">
          <option value="">All problems</option>
          {problems.map(({ id, label, title }) => (
            <option value={id} selected={id === problem}>
              {label}. {title}
            </option>
          ))}
        </select>
      </Field>
      <button type="submit">Show</button>
    </form>
    {page.total === 0 ? (
      <Empty>No similar pair was found for this problem.</Empty>
    ) : (
      <Table
        label="Similar pairs"
        head={
          <>
            <th>Similarity</th>
            <th class="wide">Problem</th>
            <th colSpan={2}>Submissions by</th>
            <th>Sources</th>
          </>
        }
      >
        {page.rows.map((pair) => (
          <tr id={`pair-${idOfPair(pair)}`}>
            <td class="similarity">
              <progress class="wide" value={pair.score} aria-hidden="true" /> {formatSimilarity(pair.score)}
            </td>
            <td class="wide">{problems.find(({ id }) => id === pair.problem)?.title ?? pair.problem}</td>
            {[pair.a, pair.b].map((side) => (
              <td class="name">
                <Author contest={contest} side={side} />
              </td>
            ))}
            <td>
              <a href={`${similarPath(contest)}/${idOfPair(pair)}`}>Side by side</a>
            </td>
          </tr>
        ))}
      </Table>
    )}
    <PageLinks page={page} path={similarPath(contest)} query={{ problem }} />
  </>
);

const Findings = (props: SimilarProps & { list: PairList }): VNode => {
  const { startedAt, compared, found, notes } = props.list;
  return (
    <>
      <p>
        Compared {counted(compared, 'submission')} sent before <Time at={startedAt} />, and found{' '}
        {found === 0 ? 'no similar pair' : counted(found, 'similar pair')}.
      </p>
      {notes.length > 0 && (
        <details id="notes" class="card" open={found === 0}>
          <summary>What the list may lack: {counted(notes.length, 'note')}</summary>
          {notes.map((note) => (
            <p class="typed">{note}</p>
          ))}
        </details>
      )}
      {found > 0 && <Pairs {...props} />}
    </>
  );
};

export const SimilarPage = (props: SimilarProps): VNode => {
  const { context, contest, state, list } = props;
  return (
    <OrganiserLayout context={context} title={`Similar sources in ${contest.title}`} bundles={['site-similar.css']}>
      <LiveRegion id="comparison" topics={['similarity', 'contest']}>
        <Heading title="Similar sources" detail={<a href={organiserContestPath(contest)}>{contest.title}</a>}>
          {state?.status === 'running' ? (
            <PostButton context={context} to={`${similarPath(contest)}/stop`}>
              Stop
            </PostButton>
          ) : (
            <PostButton context={context} to={similarPath(contest)} kind="primary">
              {list ? 'Compare again' : 'Compare the sources'}
            </PostButton>
          )}
        </Heading>
        <Notice kind="info">{SIMILARITY_CAUTION}</Notice>
        <p class="muted">
          Names, layout, comments, starter code and what most contestants share are ignored. Team-mates are not
          compared.
        </p>
        {state && <State state={state} />}
        {list && <Findings {...props} list={list} />}
        {!list && !state && <Empty>The sources have not been compared yet.</Empty>}
      </LiveRegion>
    </OrganiserLayout>
  );
};
