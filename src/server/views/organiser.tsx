import type { VNode } from 'preact';
import { counted } from '../../support/units.js';
import { phaseOf } from '../services/contest.js';
import { Action, Schedule, type Visit } from './layout.js';

const REPORTS = {
  html: 'HTML report',
  csv: 'CSV',
  json: 'results.json',
  feedback: 'Feedback pages',
  markdown: 'Markdown',
  junit: 'JUnit XML',
  gradescope: 'Gradescope',
};

export const OrganiserView = ({ visit }: { visit: Visit }): VNode => {
  const { site } = visit;
  const { problems, users, dispatcher, contest } = site.parts;
  return (
    <>
      <h1>Organiser</h1>
      <Schedule site={site} />
      <p class="muted">
        {counted(users.all().length, 'account')}, {counted(dispatcher.queue.size, 'submission')} waiting. Add accounts
        with <code>assize user add</code>.
      </p>
      {site.isFrozen && phaseOf(contest) === 'over' && (
        <section class="card row spread">
          <span>The scoreboard is still frozen for contestants.</span>
          <Action visit={visit} to="/organiser/reveal">
            Reveal the results
          </Action>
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
        <p class="muted">A problem is read when the server starts, so restart it first if you changed one.</p>
        <div class="row">
          {problems.map(({ id, title }) => (
            <Action visit={visit} to={`/organiser/problems/${encodeURIComponent(id)}/rejudge`}>
              Rejudge {title}
            </Action>
          ))}
        </div>
      </section>
    </>
  );
};
