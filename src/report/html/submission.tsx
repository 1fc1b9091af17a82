import type { VNode } from 'preact';
import { BUILT_IN_LANGUAGES } from '../../languages/table.js';
import type { GradedSubmission } from '../../model/grade-results.js';
import { printable, printableLine } from '../../support/text.js';
import type { Entry } from './browser/data.js';
import { FailureView, VerdictBadge } from './components.js';

const AttemptNote = ({ entry, attempts }: { entry: Entry; attempts: Entry[] }): VNode => {
  const counting = attempts.find(({ counts }) => counts);
  return (
    <p>
      Attempt {entry.attempt} of {attempts.length}. {entry.counts ? 'This one counts.' : 'It does not count'}
      {!entry.counts && counting && (
        <>
          : <a href={`#submission-${counting.id}`}>attempt {counting.attempt}</a> does.
        </>
      )}
    </p>
  );
};

const Cause = ({ submission: { tests, message, verdict } }: { submission: GradedSubmission }): VNode => {
  const first = tests.find((test) => !['AC', 'SKIPPED', 'CE'].includes(test.verdict));
  // The overall reason usually quotes the first failure's.
  const isOwnReason = first === undefined || first.verdict !== verdict || first.message === '';
  return (
    <>
      {isOwnReason && message !== '' && <p class="reason">{printable(message)}</p>}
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
  entry: Entry;
  attempts: Entry[];
  problemTitle: string;
}

/** The page's script fills the slots. */
export const SubmissionView = ({ submission, entry, attempts, problemTitle }: Props): VNode => {
  const { language, verdict, score, maxScore, compileOutput, groups, warnings } = submission;
  const languageName = BUILT_IN_LANGUAGES.find(({ id }) => id === language)?.name ?? printableLine(language);
  return (
    <>
      <h2>
        {entry.name} <span class="muted">· {printableLine(problemTitle)}</span>
      </h2>
      <p>
        <VerdictBadge verdict={verdict} /> <b>{score === null ? 'Score unknown' : `${score} / ${maxScore}`}</b>
        <span class="muted"> · {[entry.file, languageName, entry.peak?.text].filter(Boolean).join(' · ')}</span>
      </p>
      {attempts.length > 1 && <AttemptNote entry={entry} attempts={attempts} />}
      {warnings.map((warning) => (
        <p class="notice">{printable(warning)}</p>
      ))}
      <Cause submission={submission} />
      {compileOutput.trim() !== '' && (
        <>
          <h3>Compiler messages</h3>
          <pre>{printable(compileOutput)}</pre>
        </>
      )}
      {entry.peak && <h3>Tests</h3>}
      {entry.peak && groups.length > 1 && (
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
