import { statSync } from 'node:fs';
import { readTestFile } from '../../formats/stored-tests.js';
import type { CheckerSpec } from '../../model/program.js';
import type { TestCase } from '../../model/test-plan.js';
import { openChecker } from '../../programs/checker.js';
import type { CheckOutcome } from '../../programs/compare/outcome.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { itemAt } from '../../support/required.js';
import { counted, MIB } from '../../support/units.js';
import { type CheckContext, type CheckReport, failed, quote, warning, whyOutputCannotBeChecked } from './check.js';
import type { Finding } from './result.js';

/** How many tests have their answer corrupted. */
const SAMPLE_SIZE = 12;
/** The check stops after this many rejected answers, since a checker that hangs would cost a timeout on every test. */
const MAX_REJECTED_ANSWERS = 3;

/** A number moves beyond any tolerance, and both up and down, since one direction may give another valid answer. */
const replacementsFor = (token: string): string[] => {
  const [, digits, fraction = ''] = /^-?(\d+)(\.\d+)?$/.exec(token) ?? [];
  if (digits === undefined) {
    return [`${token}x`, token.replace(/^./, (first) => (first.toLowerCase() === 'a' ? 'b' : 'a'))];
  }
  const distant = 3n * BigInt(digits) + 7n;
  return [`${distant}${fraction}`, `-${distant}${fraction}`];
};

const alterFirstOrLastToken = (answer: string, tokens: readonly RegExpExecArray[]): string[] =>
  [...new Set([tokens[0], tokens.at(-1)])]
    .filter((token) => token !== undefined)
    .flatMap(({ 0: token, index }) =>
      replacementsFor(token).map((other) => answer.slice(0, index) + other + answer.slice(index + token.length)),
    );

const dropLastToken = (answer: string, tokens: readonly RegExpExecArray[]): string[] =>
  tokens.length > 1 ? [`${answer.slice(0, itemAt(tokens, tokens.length - 1).index).trimEnd()}\n`] : [];

/** A way to turn an answer into output that a checker should reject. */
interface Corruption {
  kind: string;
  advice: string;
  /** Returns no outputs if this corruption does not apply to the answer. */
  apply(answer: string, tokens: readonly RegExpExecArray[]): string[];
}

const CORRUPTIONS: readonly Corruption[] = [
  { kind: 'empty', advice: 'Make it read the output', apply: (_, tokens) => (tokens.length > 0 ? [''] : []) },
  { kind: 'cut', advice: 'Make it read as many tokens as the answer needs', apply: dropLastToken },
  {
    kind: 'extended',
    advice: 'Make it reject what is left after the answer',
    apply: (answer, tokens) => [`${answer.trimEnd()}\n${tokens.at(-1)?.[0] ?? 0}\n`],
  },
  { kind: 'altered', advice: 'Make it test the values that it reads', apply: alterFirstOrLastToken },
];

/** Evenly spaced tests with small answers. Neighbouring tests might all have the same trivial answer. */
const sampleEvenly = (tests: readonly TestCase[]): TestCase[] => {
  const small = tests.filter(({ answerPath }) => statSync(answerPath).size <= MIB);
  const count = Math.min(SAMPLE_SIZE, small.length);
  return Array.from({ length: count }, (_, index) => itemAt(small, Math.floor((index * small.length) / count)));
};

const nameOf = (checker: CheckerSpec): string => {
  if (checker.kind === 'kattis-default') {
    return 'default';
  }
  return checker.kind === 'standard' ? checker.name : checker.path;
};

interface CheckerUnderTest {
  /** The subject of a message, like "The checker check.cpp". */
  label: string;
  check(test: TestCase, output: Buffer): Promise<CheckOutcome>;
}

/** Where many answers are valid, a corrupted one may be too. So a corruption is reported only if it is never rejected. */
const tryCorruption = async (
  { label, check }: CheckerUnderTest,
  tests: readonly TestCase[],
  { kind, advice, apply }: Corruption,
  toFinding: (message: string) => Finding,
): Promise<Finding[]> => {
  const outputs = new Map<TestCase, Buffer>();
  let isEverRejected = false;
  for (const test of tests) {
    const answer = readTestFile(test.answerPath).toString('latin1');
    for (const text of apply(answer, [...answer.matchAll(/[^ \t\r\n]+/g)])) {
      const output = Buffer.from(text, 'latin1');
      const { verdict, message, share = 1, points } = await check(test, output);
      if (verdict === 'JE') {
        const cause = `${label} fails on the ${kind} output ${quote(output)} for ${test.name}.`;
        return [failed(`${cause} Make it reject such output.\n${message}`)];
      }
      isEverRejected ||= verdict === 'WA' || share < 1 || points === 0;
      outputs.set(test, output);
    }
  }
  const [example] = outputs;
  if (isEverRejected || example === undefined) {
    return [];
  }
  const [test, output] = example;
  const cause = `${label} accepts ${kind} output on every test tried (${outputs.size})`;
  return [toFinding(`${cause}, like ${quote(output)} for ${test.name}. ${advice}.`)];
};

/** Checks that the checker accepts every answer, and rejects empty, cut, extended and altered output. */
export const checkChecker = async ({ runtime, problem, tests }: CheckContext): Promise<CheckReport> => {
  const skipReason = whyOutputCannotBeChecked(problem);
  if (skipReason !== undefined) {
    return { summary: skipReason };
  }
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  if (tests.length === 0) {
    return { summary: 'there are no tests' };
  }
  const checker: CheckerUnderTest = {
    label: `The checker ${nameOf(problem.checker)}`,
    check(test, output) {
      runtime.signal?.throwIfAborted();
      return check({
        readInput: () => readTestFile(test.inputPath),
        output,
        answer: readTestFile(test.answerPath),
        settings: test.checkerSettings,
      });
    },
  };
  const findings: Finding[] = [];
  const accepted: TestCase[] = [];
  // In a Kattis package an answer file need not be valid output. Those that the checker accepts can still be corrupted.
  const answersAreHints = problem.answersAreHints === true && problem.checker.kind === 'program';
  for (const test of answersAreHints ? sampleEvenly(tests) : tests) {
    const { verdict, message } = await checker.check(test, readTestFile(test.answerPath));
    if (verdict === 'AC') {
      accepted.push(test);
    } else if (!answersAreHints) {
      findings.push(
        failed(`${checker.label} does not accept the answer to ${test.name}. Fix it or the answer.\n${message}`),
      );
    }
    if (findings.length === MAX_REJECTED_ANSWERS) {
      break;
    }
  }
  if (answersAreHints && accepted.length === 0) {
    return { summary: 'the answers are only hints for the checker' };
  }
  const sample = sampleEvenly(accepted);
  for (const corruption of CORRUPTIONS) {
    findings.push(...(await tryCorruption(checker, sample, corruption, answersAreHints ? warning : failed)));
  }
  return {
    summary: `accepts ${counted(accepted.length, 'answer')}; tried with bad output on ${counted(sample.length, 'test')}`,
    findings,
  };
};
