import type { VNode } from 'preact';
import { describeDeadline } from '../../grade/marks/describe.js';
import {
  type GradedProblem,
  type GradedSubmission,
  type GradeResults,
  type IgnoredFile,
  maxTotalOf,
} from '../../model/grade-results.js';
import { itemAt } from '../../support/required.js';
import { printable, printableLine } from '../../support/text.js';
import { explainMark } from '../marks.js';
import type { FeedbackOptions } from '../public.js';
import { describeRule, type ScoreRow, scoreRowsOf } from '../scores.js';
import { formatCell, formatSolves } from '../solves.js';
import { explainStanding } from '../standing.js';
import { testSetsOf } from '../test-sets.js';
import { VerdictBadge } from './components.js';
import { AttemptView, Points } from './feedback-attempt.js';
import { renderPage } from './page.js';

const ScoreTable = ({
  problems,
  row: { countedAttempts, finalScores, solves },
}: {
  problems: readonly GradedProblem[];
  row: ScoreRow;
}): VNode => (
  <div class="card scroll">
    <table>
      <thead>
        <tr>
          <th>Problem</th>
          <th>Verdict</th>
          <th class="number">{solves ? 'Result' : 'Score'}</th>
        </tr>
      </thead>
      <tbody>
        {problems.map(({ title, maxScore }, index) => {
          const attempt = countedAttempts[index];
          return (
            <tr>
              <th scope="row">
                {attempt ? <a href={`#problem-${index + 1}`}>{printableLine(title)}</a> : printableLine(title)}
              </th>
              <td>
                {attempt ? <VerdictBadge verdict={attempt.verdict} /> : <span class="muted">Nothing was judged</span>}
              </td>
              <td class="number">
                {solves ? (
                  formatCell(itemAt(solves.cells, index))
                ) : (
                  <Points score={finalScores[index] === undefined ? 0 : finalScores[index]} maxScore={maxScore} />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  </div>
);

const IgnoredFiles = ({ files }: { files: readonly IgnoredFile[] }): VNode => (
  <section>
    <h2>Files that were not judged</h2>
    {files.map(({ file, reason }) => (
      <p class="notice">
        <strong>{printableLine(file)}</strong>: {printableLine(reason)}
      </p>
    ))}
  </section>
);

interface AttemptsProps {
  attempts: readonly GradedSubmission[];
  problemId: string;
  rule: string;
  /** By best subtask, any attempt may give the best score on one. */
  allCount: boolean;
  options: FeedbackOptions;
}

/** The attempt that counts comes first. */
const Attempts = ({ attempts, problemId, rule, allCount, options }: AttemptsProps): VNode => (
  <>
    {attempts.length > 1 && <p class="muted">{rule}</p>}
    {testSetsOf(attempts, problemId).length > 1 && (
      <p class="notice">The problem changed, so these attempts were not all judged on the same tests.</p>
    )}
    {attempts
      .toSorted((a, b) => Number(b.counts) - Number(a.counts))
      .map((attempt) => (
        <AttemptView attempt={allCount ? { ...attempt, counts: true } : attempt} options={options} />
      ))}
  </>
);

/** The page for the one contestant in `results`. The page runs no script, so it can be mailed or put on a course site. */
export const renderFeedback = (results: GradeResults, options: FeedbackOptions = {}): string => {
  const { problems, submissions, deadline } = results;
  const row = itemAt(scoreRowsOf(results), 0);
  const { name, finalTotal, countedAttempts, ignored, solves } = row;
  const children = (
    <main>
      <p class="muted">Feedback for</p>
      <header>
        <h1>{printableLine(name)}</h1>
        <span class="total">
          {solves ? formatSolves(solves) : <Points score={finalTotal} maxScore={maxTotalOf(results)} />}
        </span>
      </header>
      {deadline && <p class="muted">{describeDeadline(deadline)}</p>}
      {[...explainMark(row), ...explainStanding(row)].map((note) => (
        <p class="notice">{printable(note)}</p>
      ))}
      <ScoreTable problems={problems} row={row} />
      {ignored.length > 0 && <IgnoredFiles files={ignored} />}
      {problems.map(
        ({ id, title }, index) =>
          countedAttempts[index] && (
            <section id={`problem-${index + 1}`}>
              <h2>{printableLine(title)}</h2>
              <Attempts
                attempts={submissions.filter(({ problem }) => problem === id)}
                problemId={id}
                rule={describeRule(results)}
                allCount={results.scoreboard?.bestSubtask === true}
                options={options}
              />
            </section>
          ),
      )}
    </main>
  );
  return renderPage({ title: `Feedback for ${name}`, styleSheet: 'feedback.css', children });
};
