import type { VNode } from 'preact';
import type { ProblemSpec } from '../../model/problem.js';
import { counted } from '../../support/units.js';
import { PostButton, Schedule } from './components.js';
import type { PageProps } from './context.js';
import { Layout } from './layout.js';

const REPORTS = {
  html: 'HTML report',
  csv: 'CSV',
  json: 'results.json',
  feedback: 'Feedback pages',
  markdown: 'Markdown',
  junit: 'JUnit XML',
  gradescope: 'Gradescope',
};

interface OrganiserProps extends PageProps {
  problems: readonly ProblemSpec[];
  accountCount: number;
  waitingCount: number;
  isFrozen: boolean;
}

export const OrganiserPage = ({ context, problems, accountCount, waitingCount, isFrozen }: OrganiserProps): VNode => (
  <Layout context={context} title="Organiser">
    <h1>Organiser</h1>
    <Schedule context={context} />
    <p class="muted">
      {counted(accountCount, 'account')}, {counted(waitingCount, 'submission')} waiting. Add accounts with{' '}
      <code>assize user add</code>.
    </p>
    {isFrozen && context.phase === 'over' && (
      <section class="card row spread">
        <span>The scoreboard is still frozen for contestants.</span>
        <PostButton context={context} to="/organiser/reveal">
          Reveal the results
        </PostButton>
      </section>
    )}
    <section class="card">
      <h3>Reports</h3>
      <div class="row">
        {Object.entries(REPORTS).map(([format, name]) => (
          <a class="button" href={`/organiser/reports/${format}`}>
            {name}
          </a>
        ))}
      </div>
    </section>
    <section class="card">
      <h3>Rejudge</h3>
      <p class="muted">Problems are read when the server starts. If you changed one, restart the server first.</p>
      <div class="row">
        {problems.map(({ id, title }) => (
          <PostButton context={context} to={`/organiser/problems/${encodeURIComponent(id)}/rejudge`}>
            Rejudge {title}
          </PostButton>
        ))}
      </div>
    </section>
  </Layout>
);
