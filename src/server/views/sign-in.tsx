import type { VNode } from 'preact';
import { Notice } from './components.js';
import type { PageProps } from './context.js';
import { Field } from './forms.js';
import { Layout } from './layout.js';

interface SignInProps extends PageProps {
  name: string | undefined;
  error: string | undefined;
}

export const SignInPage = ({ context, name, error }: SignInProps): VNode => (
  <Layout context={context} title="Sign in">
    <form class="card narrow" method="post" action="/sign-in">
      <h1>Sign in</h1>
      {error && <Notice kind="error">{error}</Notice>}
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
