import type { VNode } from 'preact';
import { counted } from '../../../support/units.js';
import type { Page } from '../../db/paging.js';
import type { UserRow } from '../../db/users.js';
import type { Batch } from '../../services/accounts/batches.js';
import { Empty, Heading, Notice, Table, Tag, Time } from '../components.js';
import type { PageProps } from '../context.js';
import { Field, PostForm } from '../forms.js';
import { PageLinks } from '../page-links.js';
import { queryOf } from '../paths.js';
import { SearchForm } from '../search-form.js';
import { ACCOUNTS_PATH, AccountsLayout, batchPath } from './accounts-layout.js';

const KINDS = { '': 'All', contestant: 'Contestants', organiser: 'Organisers', disabled: 'Disabled' };

const BATCH_TEXTS = {
  review: 'waits for you to confirm it',
  working: 'the passwords are being made',
  done: 'the passwords can be printed',
  failed: 'it failed',
};

export type AccountQuery = { q: string; kind: keyof typeof KINDS };

interface AccountsProps extends PageProps {
  page: Page<UserRow>;
  query: AccountQuery;
  batches: readonly Batch[];
  /** Of a form that was refused. */
  error?: string;
  ticked?: readonly number[];
}

const Filters = ({ query }: Pick<AccountsProps, 'query'>): VNode => (
  <SearchForm path={ACCOUNTS_PATH} label="Name contains" text={query.q}>
    <Field label="Show">
      <select name="kind">
        {Object.entries(KINDS).map(([kind, text]) => (
          <option value={kind} selected={kind === query.kind}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  </SearchForm>
);

const Row = ({ user, isTicked }: { user: UserRow; isTicked: boolean }): VNode => (
  <tr>
    <th scope="row">
      <label class="choice">
        <input type="checkbox" name="id" value={user.id} checked={isTicked} />
        <span>{user.name}</span>
      </label>
    </th>
    <td>
      {user.role} {user.disabled === 1 && <Tag tone="bad">Disabled</Tag>}
    </td>
  </tr>
);

const Selection = ({ context, page, query, ticked = [] }: AccountsProps): VNode => (
  <PostForm context={context} to={ACCOUNTS_PATH + queryOf({ ...query, page: page.number })} class="accounts">
    <Table
      label="Accounts"
      head={
        <>
          <th>Name</th>
          <th>Role</th>
        </>
      }
    >
      {page.rows.map((user) => (
        <Row user={user} isTicked={ticked.includes(user.id)} />
      ))}
    </Table>
    <div class="row actions">
      <Field label="With the ticked accounts">
        <select name="change">
          <option value="reset">Reset the password…</option>
          <option value="organiser">Make organiser</option>
          <option value="contestant">Make contestant</option>
          <option value="disable">Disable</option>
          <option value="enable">Enable</option>
        </select>
      </Field>
      <button type="submit">Apply</button>
      {page.total > 1 && (
        <button type="submit" formaction={`${ACCOUNTS_PATH}/reset${queryOf(query)}`}>
          Reset all {page.total}…
        </button>
      )}
    </div>
  </PostForm>
);

export const AccountsPage = (props: AccountsProps): VNode => {
  const { context, page, query, batches, error } = props;
  return (
    <AccountsLayout context={context} title="Accounts">
      <Heading title="Accounts" detail={counted(page.total, 'account')}>
        <a class="button primary" href={`${ACCOUNTS_PATH}/new`}>
          Add accounts
        </a>
      </Heading>
      {error && <Notice kind="error">{error}</Notice>}
      {batches.map((batch) => (
        <Notice kind="info">
          <a href={batchPath(batch)}>{batch.title}</a>: {BATCH_TEXTS[batch.state.status]}. Kept until{' '}
          <Time at={batch.expiresAt} />.
        </Notice>
      ))}
      <Filters query={query} />
      {page.total === 0 ? <Empty>No account matches.</Empty> : <Selection {...props} />}
      <PageLinks page={page} path={ACCOUNTS_PATH} query={query} />
    </AccountsLayout>
  );
};
