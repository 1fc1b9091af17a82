import type { VNode } from 'preact';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';

interface SignInProps extends PageProps {
  name: string | undefined;
  error: string | undefined;
}

export const SignInPage = ({ context, name, error }: SignInProps): VNode => (
  <Layout context={context} title="Sign in">
    <form class="card narrow" method="post" action="/sign-in">
      <h1>Sign in</h1>
      {error && (
        <p class="notice" role="alert">
          {error}
        </p>
      )}
      <label>
        Name <input name="name" value={name} autocomplete="username" autocapitalize="none" maxLength={200} required />
      </label>
      <label>
        Password <input name="password" type="password" autocomplete="current-password" maxLength={200} required />
      </label>
      <button class="primary" type="submit">
        Sign in
      </button>
      <p class="muted">The organiser gives out the accounts.</p>
    </form>
  </Layout>
);
