import type { VNode } from 'preact';
import type { UploadSettings } from '../../../formats/upload-settings.js';
import { formatSize } from '../../../support/units.js';
import type { Page } from '../../db/paging.js';
import { MAX_PACKAGE_BYTES, type ProblemState } from '../../services/problems/versions.js';
import { Empty, formatLimits, Heading, Notice, Table } from '../components.js';
import type { PageProps } from '../context.js';
import { Field, PostForm } from '../forms.js';
import { LiveRegion } from '../live-region.js';
import { PageLinks } from '../page-links.js';
import { organiserProblemPath } from '../paths.js';
import { OrganiserLayout } from './layout.js';
import { StatusTag, VerificationTag } from './problem-status.js';

export const PROBLEMS_PATH = '/organiser/problems';

export interface RefusedUpload {
  id: string;
  settings: UploadSettings;
  reason: string;
}

export const ZipField = (): VNode => (
  <Field label="Zip" help={`In any format that Assize reads, of at most ${formatSize(MAX_PACKAGE_BYTES)}.`}>
    <input type="file" name="zip" accept=".zip,.kpp" required />
  </Field>
);

export const SettingFields = ({ settings = {} }: { settings: UploadSettings | undefined }): VNode => (
  <div class="fields">
    <Field label="Time limit" help="Like 2s. By default, the package's.">
      <input name="timeLimit" value={settings.timeLimit} autocapitalize="none" />
    </Field>
    <Field label="Memory limit" help="Like 256MB. By default, the package's.">
      <input name="memoryLimit" value={settings.memoryLimit} autocapitalize="none" />
    </Field>
    <Field label="Checker" help="A standard one, like lines or floats. By default, the package's.">
      <input name="checker" value={settings.checker} autocapitalize="none" spellcheck={false} />
    </Field>
  </div>
);

const ProblemRow = ({ problem }: { problem: ProblemState }): VNode => {
  const { id, current, status } = problem;
  return (
    <tr id={`problem-${id}`}>
      <th scope="row">
        <a href={organiserProblemPath(id)}>{id}</a>
      </th>
      <td class="wide">{current?.summary.title}</td>
      <td class="wide">{current && formatLimits(current.summary)}</td>
      <td class="number wide">{current?.version}</td>
      <td>
        <StatusTag status={status} />
      </td>
      <td>
        <VerificationTag problem={problem} />
      </td>
    </tr>
  );
};

const ProblemTable = ({ problems }: { problems: readonly ProblemState[] }): VNode => (
  <Table
    label="Problems"
    head={
      <>
        <th>Id</th>
        <th class="wide">Title</th>
        <th class="wide">Limits</th>
        <th class="number wide">Version</th>
        <th>Status</th>
        <th>Checks</th>
      </>
    }
  >
    {problems.map((problem) => (
      <ProblemRow problem={problem} />
    ))}
  </Table>
);

interface ProblemsProps extends PageProps {
  page: Page<ProblemState>;
  search: string;
  refused?: RefusedUpload | undefined;
}

export const ProblemsPage = ({ context, page, search, refused }: ProblemsProps): VNode => (
  <OrganiserLayout context={context} title="Problems">
    <Heading title="Problems" detail="Contestants see a problem only through a contest that has started." />
    <PostForm context={context} to={PROBLEMS_PATH} hasFiles class="card">
      {refused && <Notice kind="error">{refused.reason}</Notice>}
      <div class="fields">
        <ZipField />
        <Field label="Id" help="By default, the file's name. An id that exists gets a new version.">
          <input name="id" value={refused?.id} autocapitalize="none" spellcheck={false} />
        </Field>
      </div>
      <SettingFields settings={refused?.settings} />
      <button type="submit" class="primary">
        Upload
      </button>
    </PostForm>
    {(page.lastNumber > 1 || search !== '') && (
      <form class="row" action={PROBLEMS_PATH}>
        <Field label="Id or title">
          <input type="search" name="q" value={search} />
        </Field>
        <button type="submit">Search</button>
      </form>
    )}
    <LiveRegion id="problems" topics={['problems']}>
      {page.total === 0 ? (
        <Empty>{search === '' ? 'There are no problems yet.' : 'No problem matches.'}</Empty>
      ) : (
        <ProblemTable problems={page.rows} />
      )}
      <PageLinks page={page} path={PROBLEMS_PATH} query={{ q: search }} />
    </LiveRegion>
  </OrganiserLayout>
);
