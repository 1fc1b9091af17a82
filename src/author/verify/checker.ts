import { statSync } from 'node:fs';
import { readTestFile } from '../../formats/stored-tests.js';
import type { TestCase } from '../../model/test-plan.js';
import { openChecker } from '../../programs/checker.js';
import type { CheckOutcome } from '../../programs/compare/outcome.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { counted, MIB } from '../../support/units.js';
import { failed, type Inquiry, quote, type Report, warning, whyNoLoneOutput } from './check.js';
import type { Finding } from './result.js';

const PROBED_TESTS = 12;
/** A checker that hangs would do so on every test. */
const MAX_REFUSALS = 3;

/** Far enough to pass any tolerance, and both ways, since one way may give another valid answer. */
const changesOf = (token: string): string[] => {
  if (!/^-?\d+(\.\d+)?$/.test(token)) {
    return [`${token}x`, token.replace(/^./, (first) => (first.toLowerCase() === 'a' ? 'b' : 'a'))];
  }
  const [whole, fraction] = token.split('.');
  const far = 3n * BigInt(whole!.replace('-', '')) + 7n;
  return [far, -far].map((value) => (fraction === undefined ? `${value}` : `${value}.${fraction}`));
};

const alter = (answer: string, tokens: readonly RegExpExecArray[]): string[] =>
  [...new Set([tokens[0], tokens.at(-1)])].flatMap((token) =>
    token === undefined
      ? []
      : changesOf(token[0]).map(
          (other) => answer.slice(0, token.index) + other + answer.slice(token.index + token[0].length),
        ),
  );

interface Probe {
  kind: string;
  cure: string;
  /** None if the answer cannot be spoilt in this way. */
  spoil(answer: string, tokens: readonly RegExpExecArray[]): string[];
}

const PROBES: readonly Probe[] = [
  { kind: 'empty', cure: 'Make it read the output', spoil: (_, tokens) => (tokens.length > 0 ? [''] : []) },
  {
    kind: 'cut',
    cure: 'Make it read as many tokens as the answer needs',
    spoil: (answer, tokens) => (tokens.length > 1 ? [`${answer.slice(0, tokens.at(-1)!.index).trimEnd()}\n`] : []),
  },
  {
    kind: 'extended',
    cure: 'Make it reject what is left after the answer',
    spoil: (answer, tokens) => [`${answer.trimEnd()}\n${tokens.at(-1)?.[0] ?? 0}\n`],
  },
  { kind: 'altered', cure: 'Make it test the values that it reads', spoil: alter },
];

/** Tests from the whole length of the set, so that they do not all have the same trivial answer. */
const spread = (tests: readonly TestCase[]): TestCase[] => {
  const light = tests.filter(({ answerPath }) => statSync(answerPath).size <= MIB);
  const count = Math.min(PROBED_TESTS, light.length);
  return Array.from({ length: count }, (_, index) => light[Math.floor((index * light.length) / count)]!);
};

type Ask = (test: TestCase, output: Buffer) => Promise<CheckOutcome>;

/** Where many answers are valid, a spoilt one may be too. So a kind counts only if it is never rejected. */
const probe = async (
  ask: Ask,
  name: string,
  tests: readonly TestCase[],
  { kind, cure, spoil }: Probe,
  level: (message: string) => Finding,
): Promise<Finding[]> => {
  const accepted = new Map<TestCase, Buffer>();
  let isRejected = false;
  for (const test of tests) {
    const answer = readTestFile(test.answerPath).toString('latin1');
    for (const text of spoil(answer, [...answer.matchAll(/[^ \t\r\n]+/g)])) {
      const output = Buffer.from(text, 'latin1');
      const { verdict, message, share = 1, points } = await ask(test, output);
      if (verdict === 'JE') {
        return [
          failed(
            `${name} fails on the ${kind} output ${quote(output)} for ${test.name}. Make it reject such output.\n${message}`,
          ),
        ];
      }
      isRejected ||= verdict === 'WA' || share < 1 || points === 0;
      accepted.set(test, output);
    }
  }
  const [example] = accepted;
  return isRejected || example === undefined
    ? []
    : [
        level(
          `${name} accepts ${kind} output on every test probed (${accepted.size}), like ${quote(example[1])} for ${example[0].name}. ${cure}.`,
        ),
      ];
};

/** The checker accepts every answer, and rejects empty, cut, extended and altered output. */
export const checkChecker = async ({ runtime, problem, tests }: Inquiry): Promise<Report> => {
  const obstacle = whyNoLoneOutput(problem);
  if (obstacle !== undefined) {
    return { summary: obstacle };
  }
  const check = await openChecker(runtime, await readEvaluatorCode(runtime, problem));
  if (tests.length === 0) {
    return { summary: 'there are no tests' };
  }
  const name = `The checker ${'path' in problem.checker ? problem.checker.path : 'name' in problem.checker ? problem.checker.name : 'default'}`;
  const ask: Ask = (test, output) => {
    runtime.signal?.throwIfAborted();
    return check({
      readInput: () => readTestFile(test.inputPath),
      output,
      answer: readTestFile(test.answerPath),
      args: test.checkerArgs,
    });
  };
  const findings: Finding[] = [];
  const passed: TestCase[] = [];
  // A hint that the checker happens to accept is as good to spoil as an answer.
  const hints = problem.answersAreHints === true && problem.checker.kind === 'program';
  for (const test of hints ? spread(tests) : tests) {
    const { verdict, message } = await ask(test, readTestFile(test.answerPath));
    if (verdict === 'AC') {
      passed.push(test);
    } else if (
      !hints &&
      findings.push(
        failed(`${name} does not accept the answer to ${test.name}. Mend it or the answer.\n${message}`),
      ) === MAX_REFUSALS
    ) {
      break;
    }
  }
  if (hints && passed.length === 0) {
    return { summary: 'the answers are only hints for the checker' };
  }
  const probed = spread(passed);
  for (const kind of PROBES) {
    findings.push(...(await probe(ask, name, probed, kind, hints ? warning : failed)));
  }
  return {
    summary: `accepts ${counted(passed.length, 'answer')}; probed with bad output on ${counted(probed.length, 'test')}`,
    findings,
  };
};
