import type { VNode } from 'preact';
import { verdictSchema } from '../../model/result.js';
import { formatScore } from '../../report/scores.js';
import { VERDICT_NAMES } from '../../report/verdict-labels.js';
import type { SubmissionRow } from '../db/submissions.js';
import { Empty, Heading, Pager, StatusBadge, Table, Time } from './components.js';
import { isForOrganiser, languageName, type PageProps } from './context.js';
import { Field } from './forms.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { problemPath, submissionsPath } from './paths.js';

/** Beside the verdicts in their filter. */
export const PENDING = 'pending';

type Filters = Partial<Record<'problem' | 'verdict' | 'account', string | undefined>>;

interface SubmissionsProps extends PageProps {
  submissions: readonly SubmissionRow[];
  hasOlder: boolean;
  hasNewer: boolean;
  filters: Filters;
  /** Those that the reader may see. */
  problemIds: readonly string[];
}

interface SelectProps {
  name: string;
  value: string | undefined;
  /** The text of each value. */
  options: readonly (readonly [string, string])[];
}

const Select = ({ name, value: chosen, options }: SelectProps): VNode => (
  <select name={name}>
    <option value="">All</option>
    {options.map(([value, text]) => (
      <option value={value} selected={value === chosen}>
        {text}
      </option>
    ))}
  </select>
);

const VERDICT_OPTIONS: SelectProps['options'] = [
  ...verdictSchema.options.map((verdict) => [verdict, VERDICT_NAMES[verdict]] as const),
  [PENDING, 'Not judged yet'],
];

const FilterForm = ({ context, filters: { problem, verdict, account }, problemIds }: SubmissionsProps): VNode => {
  const ids = [...new Set([...problemIds, ...(problem ? [problem] : [])])];
  return (
    <form class="row filters no-print" action={submissionsPath(context.contest)} aria-label="Filters">
      <Field label="Problem">
        <Select name="problem" value={problem} options={ids.map((id) => [id, id])} />
      </Field>
      <Field label="Verdict">
        <Select name="verdict" value={verdict} options={VERDICT_OPTIONS} />
      </Field>
      {isForOrganiser(context) && (
        <Field label="Account">
          <input name="account" value={account} autocomplete="off" />
        </Field>
      )}
      <button type="submit">Filter</button>
    </form>
  );
};

const List = ({ context, submissions }: SubmissionsProps): VNode => {
  // A team's members see each other's.
  const showsNames = isForOrganiser(context) || submissions.some(({ userId }) => userId !== context.user?.id);
  // On a phone, the names take the room of the points.
  const pointsClass = showsNames ? 'number wide' : 'number';
  const head = (
    <>
      <th>No.</th>
      {showsNames && <th>Who</th>}
      <th>Problem</th>
      <th>Verdict</th>
      <th class={pointsClass}>Points</th>
      <th class="wide">Language</th>
      <th class="wide">Sent</th>
    </>
  );
  return (
    <Table label="Submissions" head={head}>
      {submissions.map((submission) => (
        <tr id={`row-${submission.id}`}>
          <th scope="row">
            <a href={`/submissions/${submission.id}`}>#{submission.id}</a>
          </th>
          {showsNames && <td class="name">{submission.user}</td>}
          <td class="name">
            <a href={problemPath(submission.problem, context.contest)}>{submission.problem}</a>
          </td>
          <td>
            <StatusBadge submission={submission} />
          </td>
          <td class={pointsClass}>{submission.status === 'done' && formatScore(submission.score)}</td>
          <td class="wide">{languageName(context, submission.language)}</td>
          <td class="wide">
            <Time at={submission.createdAt} />
          </td>
        </tr>
      ))}
    </Table>
  );
};

export const SubmissionsPage = (props: SubmissionsProps): VNode => {
  const { context, submissions, hasOlder, hasNewer, filters } = props;
  const links = {
    Newest: hasNewer ? submissionsPath(context.contest, filters) : undefined,
    Older: hasOlder ? submissionsPath(context.contest, { ...filters, before: submissions.at(-1)?.id }) : undefined,
  };
  const isFiltered = hasNewer || Object.values(filters).some(Boolean);
  return (
    <Layout context={context} title="Submissions" bundles={['site-submission.css']}>
      <Heading title={isForOrganiser(context) ? 'All submissions' : 'Your submissions'} />
      <FilterForm {...props} />
      <LiveRegion id="submissions" topics={['submissions']}>
        {submissions.length === 0 ? <Empty>{isFiltered ? 'None matches.' : 'None yet.'}</Empty> : <List {...props} />}
        <Pager links={links} />
      </LiveRegion>
    </Layout>
  );
};
