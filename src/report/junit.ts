import type { GradedSubmission, GradeResults, IgnoredFile } from '../model/grade-results.js';
import type { TestVerdict } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { printable } from '../support/text.js';
import { describeFailure } from './plain-text.js';
import { formatScore, type ScoreRow, scoreRowsOf } from './scores.js';
import { VERDICT_NAMES } from './verdict-labels.js';

type Attributes = Record<string, string | number>;

interface Case {
  name: string;
  verdict: TestVerdict;
  cpuMs: number;
  message: string;
  detail: string;
}

interface Suite {
  name: string;
  properties: Attributes;
  cases: Case[];
}

// XML has no way to write most control characters, not even as references, so they are spelled out.
const escapeXml = (text: string, special: RegExp): string =>
  printable(text).replace(special, (character) => `&#${character.charCodeAt(0)};`);

const openTag = (tag: string, attributes: Attributes): string =>
  `<${tag}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value), /[&<>"\t\n]/g)}"`)
    .join('')}`;

const elementOf = (verdict: TestVerdict): 'error' | 'skipped' | 'failure' | undefined => {
  switch (verdict) {
    case 'AC':
      return undefined;
    case 'JE':
      return 'error';
    case 'SKIPPED':
      return 'skipped';
    default:
      return 'failure';
  }
};

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

const totalsOf = (cases: Iterable<Case>): Attributes => {
  const counts = { tests: 0, failure: 0, error: 0, skipped: 0 };
  let totalMs = 0;
  for (const { verdict, cpuMs } of cases) {
    const element = elementOf(verdict);
    counts.tests++;
    totalMs += cpuMs;
    if (element !== undefined) {
      counts[element]++;
    }
  }
  const { tests, failure, error, skipped } = counts;
  return { tests, failures: failure, errors: error, skipped, time: seconds(totalMs) };
};

const renderCase = ({ name, verdict, cpuMs, message, detail }: Case, classname: string): string => {
  const start = `    ${openTag('testcase', { name, classname, time: seconds(cpuMs) })}`;
  const element = elementOf(verdict);
  if (element === undefined) {
    return `${start}/>`;
  }
  const attributes: Attributes = { message: message || VERDICT_NAMES[verdict] };
  if (verdict !== 'SKIPPED') {
    attributes.type = verdict;
  }
  return `${start}>${openTag(element, attributes)}>${escapeXml(detail, /[&<>]/g)}</${element}></testcase>`;
};

const renderSuite = ({ name, properties, cases }: Suite): string[] => [
  `  ${openTag('testsuite', { name, ...totalsOf(cases) })}>`,
  '    <properties>',
  ...Object.entries(properties).map(([key, value]) => `      ${openTag('property', { name: key, value })}/>`),
  '    </properties>',
  ...cases.map((testCase) => renderCase(testCase, name)),
  '  </testsuite>',
];

/** The contestant's place on the site's scoreboard. By best subtask, `problemScore` may be above the attempt's `score`. */
const standingOf = ({ standing, solves, scores, total }: ScoreRow, at: number): Attributes =>
  standing === undefined
    ? {}
    : {
        problemScore: formatScore(scores[at] ?? null),
        total: formatScore(total),
        rank: standing.rank,
        ...(solves && { solved: solves.solved, penalty: solves.penalty }),
      };

const suiteOf = (submission: GradedSubmission, standing: Attributes): Suite => {
  const { contestant, problem, file, language, verdict, score, maxScore, message, tests, problemHash } = submission;
  const cases: Case[] = tests.map((test) => ({ ...test, detail: describeFailure(test.failure) }));
  // A source that never ran has only skipped tests, which would read as a pass.
  if (verdict !== 'AC' && !tests.some(isFailure)) {
    cases.unshift({ name: 'compile', verdict, cpuMs: 0, message, detail: submission.compileOutput });
  }
  const properties: Attributes = {
    contestant,
    problem,
    file,
    language,
    verdict,
    score: formatScore(score),
    maxScore,
    ...standing,
  };
  if (problemHash !== undefined) {
    properties.problemHash = problemHash;
  }
  return { name: `${contestant}/${problem}`, properties, cases };
};

const skippedSuite = (name: string, files: readonly IgnoredFile[]): Suite => ({
  name,
  properties: {},
  cases: files.map(({ file, reason }) => ({ name: file, verdict: 'SKIPPED', cpuMs: 0, message: reason, detail: '' })),
});

function* suitesOf(results: GradeResults): Generator<Suite> {
  const { ignored, pending = [] } = results;
  for (const row of scoreRowsOf(results)) {
    for (const [at, attempt] of row.countedAttempts.entries()) {
      if (attempt !== undefined) {
        yield suiteOf(attempt, standingOf(row, at));
      }
    }
  }
  if (pending.length > 0) {
    const files = pending.map(({ contestant, problem, file }) => ({
      file: `${contestant}/${problem}/${file}`,
      reason: 'It had yet to be judged.',
    }));
    yield skippedSuite('pending submissions', files);
  }
  if (ignored.length > 0) {
    yield skippedSuite('ignored files', ignored);
  }
}

function* casesOf(results: GradeResults): Generator<Case> {
  for (const { cases } of suitesOf(results)) {
    yield* cases;
  }
}

/** A suite for each attempt that counts, one for the pending submissions and one for the ignored files. */
export function* junitLines(results: GradeResults): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>';
  yield `${openTag('testsuites', { name: 'Assize', ...totalsOf(casesOf(results)) })}>`;
  for (const suite of suitesOf(results)) {
    yield renderSuite(suite).join('\n');
  }
  yield '</testsuites>';
}
