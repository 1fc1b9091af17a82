import type { VNode } from 'preact';

export const SignInView = ({ name, message }: { name?: string; message?: string }): VNode => (
  <form class="card narrow" method="post" action="/sign-in">
    <h1>Sign in</h1>
    {message && (
      <p class="notice" role="alert">
        {message}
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
);
