import type { VNode } from 'preact';
import { counted, formatSize } from '../../../support/units.js';
import type { ProblemOrigin, ProblemVersion } from '../../db/problems.js';
import type { Rejudge } from '../../db/rejudges.js';
import type { PackageProgress } from '../../services/problems/package-check.js';
import { type ProblemState, type ProblemUses, zipOfVersion } from '../../services/problems/versions.js';
import { formatLimits, Heading, Notice, Table, Tag, Time } from '../components.js';
import type { PageProps } from '../context.js';
import { Field, PostButton, PostForm } from '../forms.js';
import { LiveRegion } from '../live-region.js';
import { organiserContestPath, organiserProblemPath, problemPath, submissionsPath } from '../paths.js';
import { Findings, PackageMessage, PackageMessages } from './findings.js';
import { OrganiserLayout } from './layout.js';
import { describeProgress, StatusTag } from './problem-status.js';
import { PROBLEMS_PATH, SettingFields, ZipField } from './problems.js';
import { rejudgePath } from './rejudge.js';

const MAX_VERSIONS = 100;

/** In place of a contest's id, which cannot be this. */
export const EVERY_CONTEST = '*';

export interface ProblemPageProps extends PageProps, ProblemUses {
  problem: ProblemState;
  /** Whether its current version can be judged on. */
  isServed: boolean;
  /** The versions that can be chosen in its place. */
  alternatives: readonly ProblemVersion[];
  preparing: PackageProgress | undefined;
  verifying: PackageProgress | undefined;
  /** Undefined until the statement is checked. */
  statementWarnings: readonly string[] | undefined;
  resultsByVersion: ReadonlyMap<number | null, number>;
  rejudge: Rejudge | undefined;
  whyNotDelete: string | undefined;
}

const actionPath = ({ id }: ProblemState, action: string): string => `${organiserProblemPath(id)}/${action}`;

const CancelButton = ({ context, problem }: ProblemPageProps): VNode => (
  <PostButton context={context} to={actionPath(problem, 'cancel')}>
    Cancel
  </PostButton>
);

const NewestVersion = (props: ProblemPageProps): VNode | null => {
  const { status, message, newest, current } = props.problem;
  const meanwhile = props.isServed && ` Submissions are judged on version ${current?.version}.`;
  if (status === 'preparing') {
    return (
      <div class="card row spread">
        <span>
          <StatusTag status={status} /> Version {newest.version}. {describeProgress(props.preparing)}
          {meanwhile}
        </span>
        <CancelButton {...props} />
      </div>
    );
  }
  return message === null ? null : (
    <div class="card">
      <p>
        <StatusTag status={status} />{' '}
        {newest.status === 'failed' ? (
          <>
            Version {newest.version} cannot be used.{meanwhile}
          </>
        ) : (
          <>Version {current?.version} cannot be read.</>
        )}
      </p>
      <PackageMessage text={message} />
    </div>
  );
};

const Checks = (props: ProblemPageProps): VNode | null => {
  const { context, problem, verifying, statementWarnings } = props;
  const { current, verification } = problem;
  if (current === undefined) {
    return null;
  }
  // The findings of an upload include the package's own warnings.
  const warnings = [...(verification?.ok ? [] : current.summary.warnings), ...(statementWarnings ?? [])];
  return (
    <section>
      <h2>Checks of version {current.version}</h2>
      {current.origin.kind !== 'upload' && (
        <p>
          Only uploads are verified here. Run <code>assize verify</code> on this problem's folder.
        </p>
      )}
      {current.origin.kind === 'upload' && verification === undefined && (
        <div class="card row spread">
          <span>
            <Tag tone="plain">Verifying…</Tag> {describeProgress(verifying)} The problem can be used meanwhile.
          </span>
          <CancelButton {...props} />
        </div>
      )}
      {verification !== undefined && (
        <>
          <div class="row spread">
            <span>{verification.ok ? 'Findings do not keep a problem from being used.' : 'Verifying stopped.'}</span>
            <PostButton context={context} to={actionPath(problem, 'verify')}>
              Verify again
            </PostButton>
          </div>
          {verification.ok ? <Findings findings={verification.value} /> : <PackageMessage text={verification.reason} />}
        </>
      )}
      {statementWarnings === undefined && <p class="muted">The statement is being checked.</p>}
      {warnings.length > 0 && (
        <>
          <h3>Warnings</h3>
          <PackageMessages texts={warnings} />
        </>
      )}
    </section>
  );
};

const Source = ({ origin }: { origin: ProblemOrigin }): VNode => {
  if (origin.kind === 'upload') {
    return <>An upload of {formatSize(origin.bytes)}</>;
  }
  return origin.kind === 'named' ? <code class="typed">{origin.path}</code> : <>Given to serve()</>;
};

const VersionRow = ({ stored, ...props }: ProblemPageProps & { stored: ProblemVersion }): VNode => {
  const { context, problem, resultsByVersion } = props;
  const { version, status, createdAt, origin } = stored;
  return (
    <tr id={`version-${version}`}>
      <th scope="row">{version}</th>
      <td>
        {version === problem.current?.version && props.isServed ? <Tag tone="good">In use</Tag> : null}
        {status !== 'ready' && <StatusTag status={status} />}
        {props.alternatives.includes(stored) && (
          <PostButton
            context={context}
            to={actionPath(problem, 'use')}
            fields={{ version }}
            confirm={`Judge new submissions on version ${version}?`}
          >
            Use
          </PostButton>
        )}
      </td>
      <td class="wide">
        <Time at={createdAt} />
      </td>
      <td class="wide">
        <Source origin={origin} />
      </td>
      <td class="number">{resultsByVersion.get(version) ?? 0}</td>
      <td>{zipOfVersion(problem, version) && <a href={actionPath(problem, `versions/${version}/zip`)}>Download</a>}</td>
    </tr>
  );
};

const Versions = (props: ProblemPageProps): VNode => {
  const { versions } = props.problem;
  return (
    <section>
      <h2>Versions</h2>
      <Table
        label="List of versions"
        head={
          <>
            <th>Version</th>
            <th>Status</th>
            <th class="wide">Added</th>
            <th class="wide">From</th>
            <th class="number">Results</th>
            <th>Zip</th>
          </>
        }
      >
        {versions.slice(0, MAX_VERSIONS).map((stored) => (
          <VersionRow {...props} stored={stored} />
        ))}
      </Table>
      {versions.length > MAX_VERSIONS && <p class="muted">Only the newest {MAX_VERSIONS} are listed.</p>}
    </section>
  );
};

const OlderResults = ({ problem: { current, versions }, resultsByVersion }: ProblemPageProps): VNode | null => {
  const others = [...resultsByVersion].filter(([version]) => version !== current?.version);
  const count = others.reduce((sum, [, results]) => sum + results, 0);
  if (count === 0 || current === undefined) {
    return null;
  }
  const judgesAlike = (number: number | null): boolean =>
    versions.some(({ version, hash }) => version === number && hash === current.hash);
  const text = `${counted(count, 'result is', 'results are')} not from version ${current.version}.`;
  return others.every(([version]) => judgesAlike(version)) ? (
    <Notice kind="info">{text} The tests, limits and checker were the same, so no rejudge is needed.</Notice>
  ) : (
    <Notice>{text} A rejudge shows what would change.</Notice>
  );
};

const RejudgeForm = ({ context, problem, contests, submissions }: ProblemPageProps): VNode => (
  <PostForm context={context} to={actionPath(problem, 'rejudges')} class="row">
    <Field label="Submissions to rejudge">
      <select name="contest" required>
        <option value="">Choose…</option>
        {contests
          .filter((use) => use.submissions > 0)
          .map((use) => (
            <option value={use.contest.id}>
              {use.contest.title} ({use.submissions})
            </option>
          ))}
        <option value={EVERY_CONTEST}>All, in every contest ({submissions})</option>
      </select>
    </Field>
    <button type="submit">Preview a rejudge</button>
  </PostForm>
);

const Uses = (props: ProblemPageProps): VNode => {
  const { problem, contests, submissions, rejudge, isServed } = props;
  return (
    <section>
      <h2>Contests and results</h2>
      {contests.length === 0 ? (
        <p>
          It is in no contest, so only organisers can see it. Add it to one of the{' '}
          <a href="/organiser/contests">contests</a>.
        </p>
      ) : (
        <ul>
          {contests.map((use) => (
            <li>
              <a href={organiserContestPath(use.contest)}>{use.contest.title}</a>:{' '}
              <a href={submissionsPath(use.contest, { problem: problem.id })}>
                {counted(use.submissions, 'submission')}
              </a>
            </li>
          ))}
        </ul>
      )}
      <OlderResults {...props} />
      {rejudge === undefined ? (
        isServed && submissions > 0 && <RejudgeForm {...props} />
      ) : (
        <Notice kind="info">
          <a href={rejudgePath(rejudge)}>A rejudge on version {rejudge.version}</a> has yet to be applied or discarded.
        </Notice>
      )}
    </section>
  );
};

export const ProblemPage = (props: ProblemPageProps): VNode => {
  const { context, problem, isServed, whyNotDelete } = props;
  const { id, current, newest } = problem;
  const title = current?.summary.title ?? id;
  const detail = current && `${id} · ${formatLimits(current.summary)} · ${counted(current.summary.testCount, 'test')}`;
  return (
    <OrganiserLayout context={context} title={title} bundles={['site-problems.css']}>
      <LiveRegion id="problem" topics={['problems']}>
        <Heading title={title} detail={detail}>
          {isServed && (
            <a class="button" href={problemPath(id)}>
              Try it
            </a>
          )}
        </Heading>
        <NewestVersion {...props} />
        <Checks {...props} />
        <Uses {...props} />
        <Versions {...props} />
      </LiveRegion>
      <h2>Upload a new version</h2>
      <PostForm context={context} to={PROBLEMS_PATH} hasFiles class="card">
        <input type="hidden" name="id" value={id} />
        <ZipField />
        <SettingFields settings={newest.origin.kind === 'upload' ? newest.origin.settings : undefined} />
        <button type="submit" class="primary">
          Upload
        </button>
      </PostForm>
      <h2>Delete</h2>
      {whyNotDelete === undefined ? (
        <PostButton
          context={context}
          to={actionPath(problem, 'delete')}
          kind="danger"
          confirm={`Delete ${id} and all its versions? This cannot be undone.`}
        >
          Delete the problem
        </PostButton>
      ) : (
        <p class="muted">{whyNotDelete}</p>
      )}
    </OrganiserLayout>
  );
};
