import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { GradedSubmission, GradeResults } from '../../model/grade-results.js';
import type { TestResult, TestVerdict } from '../../model/result.js';
import { hashOf } from '../../support/hash.js';
import { printableLine, shorten } from '../../support/text.js';
import { VERDICT_NAMES } from '../terminal/style.js';
import type { Detail, Entry, Overview } from './browser/data.js';
import { SourceView } from './components.js';
import { type AttemptsOf, LETTERS } from './entries.js';
import { SubmissionView } from './submission.js';

const MAX_NOTE_LENGTH = 160;

/** JSON that the browser skips until asked. Only these sequences could end the element early or keep it open. */
const store = (id: string, value: Overview | Detail | string): VNode => (
  <script
    type="application/json"
    id={id}
    dangerouslySetInnerHTML={{ __html: JSON.stringify(value).replace(/<(?=\/?script|!--)/gi, '\\u003c') }}
  />
);

const packTest = ({ cpuMs, memoryKiB, message }: TestResult): Detail['tests'][number] =>
  message === ''
    ? [Math.round(cpuMs), memoryKiB]
    : [Math.round(cpuMs), memoryKiB, shorten(printableLine(message), MAX_NOTE_LENGTH)];

const testNamesOf = (submissions: readonly GradedSubmission[], id: string): string[] =>
  submissions
    .find(({ problem, tests }) => problem === id && tests.length > 0)
    ?.tests.map(({ name }) => printableLine(name)) ?? [];

/** All that the script draws from: an overview, each submission's detail, and each distinct source once. */
export const storeData = (
  { problems, submissions }: GradeResults,
  entries: Entry[],
  attemptsOf: AttemptsOf,
): VNode[] => {
  const sources = new Map<string, VNode>();
  const details = entries.map((entry) => {
    const submission = submissions[entry.id]!;
    const { language, sources: files, limits, tests } = submission;
    const source = `source-${hashOf(language, ...files.flatMap(({ path, text }) => [path, text]))}`;
    if (!sources.has(source)) {
      sources.set(source, store(source, renderToString(<SourceView files={files} language={language} />)));
    }
    const html = renderToString(
      <SubmissionView
        submission={submission}
        entry={entry}
        attempts={attemptsOf(entry.owner, entry.problem)}
        problemTitle={problems[entry.problem]?.title ?? submission.problem}
      />,
    );
    return store(`detail-${entry.id}`, { html, source, limits, tests: tests.map(packTest) });
  });
  const verdicts = Object.fromEntries(
    (Object.keys(LETTERS) as TestVerdict[]).map((verdict) => [
      LETTERS[verdict],
      { verdict, name: VERDICT_NAMES[verdict] },
    ]),
  );
  const testNames = problems.map(({ id }) => testNamesOf(submissions, id));
  return [store('overview', { verdicts, testNames, entries }), ...details, ...sources.values()];
};
