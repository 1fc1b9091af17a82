import type { VNode } from 'preact';
import type { GradeResults, IgnoredFile } from '../../model/grade-results.js';
import { printable, printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { describeRule } from '../scores.js';
import { warningsOf } from '../test-sets.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { embedData } from './embedded-data.js';
import { HacksSection } from './hacks.js';
import { MarksSections } from './marks.js';
import { pageLines, Streamed } from './page.js';
import { ProblemCard, ProblemSection } from './problem.js';
import { Scoreboard, scoreboardRows } from './scoreboard.js';
import { SimilarSection } from './similar.js';
import { summarizeResults } from './summaries.js';

/** The form is hidden until the script makes it work. */
const Filters = ({ results: { problems, submissions, scoreboard } }: { results: GradeResults }): VNode => (
  <form id="filters" autocomplete="off" hidden>
    <input type="search" name="search" placeholder="Filter by name or file" aria-label="Filter by name or file" />
    <select name="problem" aria-label="Problem">
      <option value="">All problems</option>
      {problems.map(({ title }, index) => (
        <option value={index}>{printableLine(title)}</option>
      ))}
    </select>
    <select name="verdict" aria-label="Verdict">
      <option value="">All verdicts</option>
      {Object.entries(VERDICT_NAMES)
        .filter(([code]) => submissions.some(({ verdict }) => verdict === code))
        .map(([code, name]) => (
          <option value={code}>
            {name} ({code})
          </option>
        ))}
    </select>
    {submissions.some(({ counts }) => !counts) && (
      <label>
        <input type="checkbox" name="counted" />{' '}
        {scoreboard?.bestSubtask ? 'Only the best attempts' : 'Only attempts that count'}
      </label>
    )}
    <output class="muted" />
  </form>
);

const IgnoredFiles = ({ files }: { files: IgnoredFile[] }): VNode => (
  <section id="ignored">
    <h2>Ignored files</h2>
    <div class="card flush scroll">
      <table>
        <thead>
          <tr>
            <th>File</th>
            <th>Contestant</th>
            <th>Why it was not judged</th>
          </tr>
        </thead>
        <tbody>
          {files.map(({ file, contestant = '', reason }) => (
            <tr>
              {[file, contestant, reason].map((text) => (
                <td>{printableLine(text)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  </section>
);

/** The report as one page that needs no other file. Not for contestants: it shows secret tests and everyone's work. */
export const reportLines = (results: GradeResults): Generator<string> => {
  const { problems, contestants, submissions, ignored, similar = [] } = results;
  const { overview, attemptsOf } = summarizeResults(results);
  const parts = problems.map((problem, index) => ({
    problem,
    index,
    submissions: overview.submissions.filter((summary) => summary.problem === index),
  }));
  return pageLines({
    title: `Grading report: ${problems.map(({ title }) => title).join(', ')}`,
    styleSheet: 'report.css',
    script: 'report.js',
    children: (
      <>
        <main>
          <header>
            <div>
              <h1>Grading report</h1>
              <p class="muted">
                {counted(contestants.length, 'contestant')} · {counted(submissions.length, 'submission')}
                {similar.length > 0 && (
                  <>
                    {' '}
                    · <a href="#similar">{counted(similar.length, 'similar pair')}</a>
                  </>
                )}
                {ignored.length > 0 && (
                  <>
                    {' '}
                    · <a href="#ignored">{counted(ignored.length, 'ignored file')}</a>
                  </>
                )}
              </p>
            </div>
            <button type="button" id="theme" class="no-print" hidden />
          </header>
          {warningsOf(results).map((warning) => (
            <p class="notice">
              <b>Warning:</b> {printable(warning)}
            </p>
          ))}
          <ul class="problems">
            {parts.map((part) => (
              <ProblemCard {...part} contestants={contestants} />
            ))}
          </ul>
          <Filters results={results} />
          <section id="scoreboard">
            <h2>Scoreboard</h2>
            <p class="muted">
              {describeRule(results)} <span class="no-print">Choose a result to see its submission.</span>
            </p>
            <div class="card flush scroll">
              <Scoreboard results={results} />
              <p id="nobody" class="muted" hidden>
                Nobody to show.
              </p>
            </div>
            <noscript>
              <p class="notice">Turn on JavaScript to see tests, plots and sources.</p>
            </noscript>
          </section>
          <MarksSections results={results} />
          {results.hacking && <HacksSection hacking={results.hacking} />}
          {results.similar && <SimilarSection results={results} />}
          {parts.map((part) => (
            <ProblemSection {...part} />
          ))}
          {ignored.length > 0 && <IgnoredFiles files={ignored} />}
          <div id="printed" />
          <footer class="muted">Made by Assize. This report shows secret tests and everyone's work.</footer>
        </main>
        <dialog class="no-print">
          <form method="dialog">
            <button type="submit">Close</button>
          </form>
          <div id="opened" />
        </dialog>
        <Streamed />
      </>
    ),
    streams: [scoreboardRows(results, attemptsOf), embedData(results, overview, attemptsOf)],
  });
};
