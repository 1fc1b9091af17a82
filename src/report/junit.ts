import type { GradedSubmission, GradeResults, IgnoredFile } from '../model/grade-results.js';
import type { TestVerdict } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { printable } from '../support/text.js';
import { describeFailure } from './plain-text.js';
import { showScore } from './scores.js';
import { VERDICT_NAMES } from './verdict-labels.js';

type Attributes = Readonly<Record<string, string | number>>;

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

const open = (tag: string, attributes: Attributes): string =>
  `<${tag}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value), /[&<>"\t\n]/g)}"`)
    .join('')}`;

const elementOf = (verdict: TestVerdict): string | undefined =>
  verdict === 'AC' ? undefined : ({ JE: 'error', SKIPPED: 'skipped' }[verdict as string] ?? 'failure');

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

const totalsOf = (cases: readonly Case[]): Attributes => {
  const count = (element: string): number => cases.filter(({ verdict }) => elementOf(verdict) === element).length;
  const time = seconds(cases.reduce((sum, { cpuMs }) => sum + cpuMs, 0));
  return { tests: cases.length, failures: count('failure'), errors: count('error'), skipped: count('skipped'), time };
};

const renderCase = ({ name, verdict, cpuMs, message, detail }: Case, classname: string): string => {
  const start = `    ${open('testcase', { name, classname, time: seconds(cpuMs) })}`;
  const element = elementOf(verdict);
  if (element === undefined) {
    return `${start}/>`;
  }
  const attributes = { message: message || VERDICT_NAMES[verdict], ...(verdict !== 'SKIPPED' && { type: verdict }) };
  return `${start}>${open(element, attributes)}>${escapeXml(detail, /[&<>]/g)}</${element}></testcase>`;
};

const renderSuite = ({ name, properties, cases }: Suite): string[] => [
  `  ${open('testsuite', { name, ...totalsOf(cases) })}>`,
  '    <properties>',
  ...Object.entries(properties).map(([key, value]) => `      ${open('property', { name: key, value })}/>`),
  '    </properties>',
  ...cases.map((testCase) => renderCase(testCase, name)),
  '  </testsuite>',
];

const suiteOf = (submission: GradedSubmission): Suite => {
  const { contestant, problem, file, language, verdict, score, maxScore, message, tests, problemHash } = submission;
  // A source that never ran has only skipped tests, which would read as a pass.
  const hasOwnFailure = verdict !== 'AC' && !tests.some(isFailure);
  const properties: Record<string, string | number> = {
    contestant,
    problem,
    file,
    language,
    verdict,
    score: showScore(score),
    maxScore,
  };
  if (problemHash !== undefined) {
    properties.problemHash = problemHash;
  }
  return {
    name: `${contestant}/${problem}`,
    properties,
    cases: [
      ...(hasOwnFailure ? [{ name: 'compile', verdict, cpuMs: 0, message, detail: submission.compileOutput }] : []),
      ...tests.map((test) => ({ ...test, detail: describeFailure(test.failure) })),
    ],
  };
};

const ignoredSuite = (ignored: readonly IgnoredFile[]): Suite => ({
  name: 'ignored files',
  properties: {},
  cases: ignored.map(({ file, reason }) => ({ name: file, verdict: 'SKIPPED', cpuMs: 0, message: reason, detail: '' })),
});

/** A suite for each attempt that counts, and one for the ignored files. */
export const renderJunit = ({ submissions, ignored }: GradeResults): string => {
  const suites = [
    ...submissions.filter(({ counts }) => counts).map(suiteOf),
    ...(ignored.length > 0 ? [ignoredSuite(ignored)] : []),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `${open('testsuites', { name: 'Assize', ...totalsOf(suites.flatMap(({ cases }) => cases)) })}>`,
    ...suites.flatMap(renderSuite),
    '</testsuites>\n',
  ].join('\n');
};
