import type { VNode } from 'preact';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';

export const ErrorPage = ({ context, message }: PageProps & { message: string }): VNode => (
  <Layout context={context} title="Sorry">
    <div class="card narrow">
      <h1>Sorry</h1>
      <p role="alert">{message}</p>
      <a href="/">Back to the start</a>
    </div>
  </Layout>
);
