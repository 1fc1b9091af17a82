import type { GradedSubmission, GradeResults, IgnoredFile } from '../model/grade-results.js';
import type { TestVerdict } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { printable } from '../support/text.js';
import { describeFailure } from './plain-text.js';
import { formatScore } from './scores.js';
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

const suiteOf = (submission: GradedSubmission): Suite => {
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
  };
  if (problemHash !== undefined) {
    properties.problemHash = problemHash;
  }
  return { name: `${contestant}/${problem}`, properties, cases };
};

const ignoredSuite = (ignored: readonly IgnoredFile[]): Suite => ({
  name: 'ignored files',
  properties: {},
  cases: ignored.map(({ file, reason }) => ({ name: file, verdict: 'SKIPPED', cpuMs: 0, message: reason, detail: '' })),
});

function* suitesOf({ submissions, ignored }: GradeResults): Generator<Suite> {
  for (const submission of submissions.filter(({ counts }) => counts)) {
    yield suiteOf(submission);
  }
  if (ignored.length > 0) {
    yield ignoredSuite(ignored);
  }
}

function* casesOf(results: GradeResults): Generator<Case> {
  for (const { cases } of suitesOf(results)) {
    yield* cases;
  }
}

/** A suite for each attempt that counts, and one for the ignored files. */
export function* junitLines(results: GradeResults): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>';
  yield `${openTag('testsuites', { name: 'Assize', ...totalsOf(casesOf(results)) })}>`;
  for (const suite of suitesOf(results)) {
    yield renderSuite(suite).join('\n');
  }
  yield '</testsuites>';
}
