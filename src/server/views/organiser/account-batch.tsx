import type { VNode } from 'preact';
import { counted } from '../../../support/units.js';
import type { Account } from '../../services/accounts/add-users.js';
import type { Batch } from '../../services/accounts/batches.js';
import { namesOf } from '../../services/accounts/manage.js';
import type { NewUser } from '../../services/accounts/new-users.js';
import { Heading, Notice, Time } from '../components.js';
import type { PageProps } from '../context.js';
import { Field, PostButton } from '../forms.js';
import { AccountsLayout, batchPath } from './accounts-layout.js';

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/;

interface BatchProps extends PageProps {
  batch: Batch;
  /** The site's address, as the slips give it. */
  address: string;
}

const Names = ({ title, users }: { title: string; users: readonly NewUser[] }): VNode | null =>
  users.length === 0 ? null : (
    <section class="card">
      <h2>
        {title}: {users.length}
      </h2>
      <ul class="names">
        {users.map(({ name, role }) => (
          <li>
            {name} {role === 'organiser' && <strong>(organiser)</strong>}
          </li>
        ))}
      </ul>
    </section>
  );

const Cancel = ({ context, batch }: BatchProps): VNode => (
  <PostButton context={context} to={`${batchPath(batch)}/forget`}>
    Cancel
  </PostButton>
);

const Review = (props: BatchProps): VNode => {
  const { context, batch } = props;
  const { fresh, existing } = batch;
  return (
    <>
      <Heading title={batch.title} detail="Nothing has changed yet. Check the names.">
        {fresh.length > 0 && (
          <PostButton context={context} to={batchPath(batch)} kind="primary" fields={{ existing: 'skip' }}>
            Add {fresh.length}
            {existing.length > 0 && `, skip ${existing.length}`}
          </PostButton>
        )}
        {existing.length > 0 && (
          <PostButton context={context} to={batchPath(batch)} kind="danger" fields={{ existing: 'reset' }}>
            {fresh.length > 0 ? `Add ${fresh.length}, reset` : 'Reset'} {existing.length}
          </PostButton>
        )}
        <Cancel {...props} />
      </Heading>
      {batch.warnings.map((warning) => (
        <Notice>{warning}</Notice>
      ))}
      {existing.length > 0 && (
        <Notice kind="info">A reset gives an account a new password and API token, and signs it out.</Notice>
      )}
      <Names title="Existing accounts" users={existing} />
      <Names title="New accounts" users={fresh} />
    </>
  );
};

const Slip = ({ context, address, account }: BatchProps & { account: Account }): VNode => (
  <li>
    <strong>{context.siteTitle}</strong>
    <dl>
      <dt>Address</dt>
      <dd>{address}</dd>
      <dt>Name</dt>
      <dd>{account.name}</dd>
      <dt>Password</dt>
      <dd class="secret">{account.password}</dd>
    </dl>
  </li>
);

const Slips = (props: BatchProps & { accounts: readonly Account[]; skipped: readonly NewUser[] }): VNode => {
  const { context, batch, address, accounts, skipped } = props;
  return (
    <>
      <div class="no-print">
        <Heading title={batch.title} detail={`Print this page for ${counted(accounts.length, 'slip')} to cut out.`}>
          <a class="button" href={`${batchPath(batch)}/passwords.csv`}>
            Download as CSV, with API tokens
          </a>
          <PostButton
            context={context}
            to={`${batchPath(batch)}/forget`}
            kind="danger"
            confirm="These passwords cannot be shown again. Forget them?"
          >
            Forget the passwords
          </PostButton>
        </Heading>
        <Notice>
          Only you can see these passwords, until <Time at={batch.expiresAt} /> or until the server stops.
        </Notice>
        {skipped.length > 0 && <Notice kind="info">Skipped, since they have an account: {namesOf(skipped)}.</Notice>}
        {LOOPBACK.test(address) && (
          <Notice>
            This address works only on the server itself. Give the one that contestants use before you print.
          </Notice>
        )}
        <form class="row" action={batchPath(batch)}>
          <Field label="Address on the slips">
            <input name="address" value={address} maxLength={200} size={32} required />
          </Field>
          <button type="submit">Change</button>
        </form>
      </div>
      <ul class="slips">
        {accounts.map((account) => (
          <Slip {...props} account={account} />
        ))}
      </ul>
    </>
  );
};

const Content = (props: BatchProps): VNode => {
  const { title, state } = props.batch;
  switch (state.status) {
    case 'review':
      return <Review {...props} />;
    case 'done':
      return <Slips {...props} accounts={state.accounts} skipped={state.skipped} />;
    case 'working':
      return (
        <>
          <Heading title={title} detail="You may close this page, and come back to it from Accounts.">
            <Cancel {...props} />
          </Heading>
          <label class="card progress">
            {state.hashed} of {state.total} passwords are made. No account changes until all are.
            <progress value={state.hashed} max={state.total} />
          </label>
        </>
      );
    case 'failed':
      return (
        <>
          <Heading title={title}>
            <Cancel {...props} />
          </Heading>
          <Notice kind="error">No account was changed. {state.message}</Notice>
        </>
      );
  }
};

export const BatchPage = (props: BatchProps): VNode => (
  <AccountsLayout context={props.context} title={props.batch.title}>
    <Content {...props} />
  </AccountsLayout>
);
