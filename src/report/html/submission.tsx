import type { VNode } from 'preact';
import { describeTiming } from '../../grade/marks/describe.js';
import { BUILT_IN_LANGUAGES } from '../../languages/table.js';
import type { GradedSubmission } from '../../model/grade-results.js';
import { isFailure } from '../../model/verdicts.js';
import { printable, printableLine } from '../../support/text.js';
import { FailureView, HintList, VerdictBadge } from './components.js';
import type { SubmissionSummary } from './page-data.js';

const AttemptNote = ({ summary, attempts }: { summary: SubmissionSummary; attempts: SubmissionSummary[] }): VNode => {
  if (summary.bySubtask) {
    return (
      <p>
        Attempt {summary.attempt} of {attempts.length}. Each subtask scores the best that any of them got on it.
      </p>
    );
  }
  const counting = attempts.find(({ counts }) => counts);
  return (
    <p>
      Attempt {summary.attempt} of {attempts.length}. {summary.counts ? 'This one counts.' : 'It does not count'}
      {!summary.counts && counting && (
        <>
          : <a href={`#submission-${counting.id}`}>attempt {counting.attempt}</a> does.
        </>
      )}
    </p>
  );
};

const FirstFailure = ({ submission: { tests, message, verdict } }: { submission: GradedSubmission }): VNode => {
  const first = tests.find((test) => isFailure(test) && test.verdict !== 'CE');
  // The overall message usually only repeats that of the first failure.
  const showsOverallMessage = first === undefined || first.verdict !== verdict || first.message === '';
  return (
    <>
      {showsOverallMessage && message !== '' && <p class="reason">{printable(message)}</p>}
      {first && (
        <h3>
          First failure: {printableLine(first.name)} <VerdictBadge verdict={first.verdict} />
        </h3>
      )}
      {first?.message && <p class="reason">{printable(first.message)}</p>}
      {first?.failure && <FailureView failure={first.failure} />}
    </>
  );
};

interface Props {
  submission: GradedSubmission;
  summary: SubmissionSummary;
  attempts: SubmissionSummary[];
  problemTitle: string;
}

/** The report's script fills the elements that have a `data-slot`. */
export const SubmissionView = ({ submission, summary, attempts, problemTitle }: Props): VNode => {
  const { language, verdict, score, maxScore, compileOutput, groups, warnings, hints } = submission;
  const languageName = BUILT_IN_LANGUAGES.find(({ id }) => id === language)?.name ?? printableLine(language);
  return (
    <>
      <h2>
        {summary.name} <span class="muted">· {printableLine(problemTitle)}</span>
      </h2>
      <p>
        <VerdictBadge verdict={verdict} /> <b>{score === null ? 'Score unknown' : `${score} / ${maxScore}`}</b>
        <span class="muted"> · {[summary.file, languageName, summary.peak?.text].filter(Boolean).join(' · ')}</span>
      </p>
      {attempts.length > 1 && <AttemptNote summary={summary} attempts={attempts} />}
      {submission.timing && <p>{describeTiming(submission)}</p>}
      {warnings.map((warning) => (
        <p class="notice">{printable(warning)}</p>
      ))}
      <HintList hints={hints} />
      <FirstFailure submission={submission} />
      {compileOutput.trim() !== '' && (
        <>
          <h3>Compiler messages</h3>
          <pre>{printable(compileOutput)}</pre>
        </>
      )}
      {summary.peak && <h3>Tests</h3>}
      {summary.peak && groups.length > 1 && (
        <ul class="groups">
          {groups.map((group) => (
            <li>
              {printableLine(group.name)}{' '}
              <b>
                {group.verdict === 'JE' ? '?' : group.score} / {group.maxScore}
              </b>{' '}
              <VerdictBadge verdict={group.verdict} />
            </li>
          ))}
        </ul>
      )}
      <div data-slot="tests" />
      {submission.sources.length > 0 && <h3>Source</h3>}
      <div data-slot="source" />
    </>
  );
};
