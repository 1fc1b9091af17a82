import type { VNode } from 'preact';
import type { Contest } from '../db/contests.js';
import { Empty, Heading } from './components.js';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';
import { contestPath } from './paths.js';

export const ContestsPage = ({ context, contests }: PageProps & { contests: readonly Contest[] }): VNode => (
  <Layout context={context} title="Contests">
    <Heading title="Contests" />
    {contests.length === 0 && <Empty>There is no contest yet.</Empty>}
    {contests.map((contest) => (
      <p class="card">
        <a href={contestPath(contest)}>{contest.title}</a>
      </p>
    ))}
  </Layout>
);
