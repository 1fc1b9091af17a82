import type { VNode } from 'preact';
import type { User } from '../db/users.js';
import { PASSWORD_LENGTHS } from '../services/accounts/secrets.js';
import { Heading, Notice } from './components.js';
import type { PageProps } from './context.js';
import { Field, PostForm } from './forms.js';
import { Layout } from './layout.js';

export interface AccountOutcome {
  error?: string;
  newToken?: string;
}

const PasswordInput = ({ name, isNew = false }: { name: string; isNew?: boolean }): VNode => (
  <input
    name={name}
    type="password"
    autocomplete={isNew ? 'new-password' : 'current-password'}
    maxLength={200}
    required
  />
);

export const AccountPage = ({ context, user, error, newToken }: PageProps & AccountOutcome & { user: User }): VNode => (
  <Layout context={context} title="Your account" bundles={['site-accounts.css']}>
    <Heading title="Your account" detail={`${user.name}, ${user.role}`} />
    {newToken && (
      <Notice kind="done">
        Your new API token is <code class="secret">{newToken}</code>. Copy it now: it is not shown again.
      </Notice>
    )}
    {error && <Notice kind="error">{error}</Notice>}
    <div class="halves">
      <PostForm context={context} to="/account/password" class="card">
        <h2>Password</h2>
        <p class="muted">Changing it signs you out in every other browser.</p>
        <input hidden autocomplete="username" value={user.name} />
        <Field label="Current password">
          <PasswordInput name="current" />
        </Field>
        <Field label="New password" help={PASSWORD_LENGTHS}>
          <PasswordInput name="password" isNew />
        </Field>
        <Field label="New password again">
          <PasswordInput name="again" isNew />
        </Field>
        <button type="submit" class="primary">
          Change the password
        </button>
      </PostForm>
      <PostForm context={context} to="/account/token" class="card">
        <h2>API token</h2>
        <p class="muted">A script submits in your name with a token. A new one ends the old one.</p>
        <Field label="Current password">
          <PasswordInput name="current" />
        </Field>
        <button type="submit">Make a new token</button>
      </PostForm>
    </div>
  </Layout>
);
