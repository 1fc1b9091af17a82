import type { VNode } from 'preact';
import { Notice } from './components.js';
import type { PageProps } from './context.js';
import { Field } from './forms.js';
import { Layout } from './layout.js';

export interface SignInProps extends PageProps {
  hasOrganiser: boolean;
  /** The path to go to afterwards. */
  next: string | undefined;
  name?: string;
  error?: string;
}

export const SignInPage = ({ context, hasOrganiser, next, name, error }: SignInProps): VNode => (
  <Layout context={context} title="Sign in">
    <form class="card narrow" method="post" action="/sign-in">
      <h1>Sign in</h1>
      {error && <Notice kind="error">{error}</Notice>}
      {!hasOrganiser && (
        <Notice kind="info">
          This site has no organiser yet. To make the first one, run{' '}
          <code>assize user add NAME --organiser --data DIR</code> on the server, with the folder that the site was
          started with. It prints the password.
        </Notice>
      )}
      {next && <input type="hidden" name="next" value={next} />}
      <Field label="Name">
        <input name="name" value={name} autocomplete="username" autocapitalize="none" maxLength={200} required />
      </Field>
      <Field label="Password">
        <input name="password" type="password" autocomplete="current-password" maxLength={200} required />
      </Field>
      <button class="primary" type="submit">
        Sign in
      </button>
      <p class="muted">The organiser gives out the accounts.</p>
    </form>
  </Layout>
);
