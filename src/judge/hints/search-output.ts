// Questions that rules ask of a wrong output. Each reads a bounded part of it.
import type { Span } from '../../programs/compare/outcome.js';
import { firstDifference } from '../../programs/compare/tokens.js';
import { KIB, MIB } from '../../support/units.js';
import type { FailedRun } from './rule.js';

const HEAD_BYTES = 16 * KIB;
const MAX_COMPARED_BYTES = MIB;
const MAX_TOKEN_BYTES = 200;

type Outputs = Pick<FailedRun, 'output' | 'answer'>;

export const headOf = (bytes: Buffer): string => bytes.toString('utf8', 0, HEAD_BYTES);

/** Whether the output's head has what the answer's lacks. */
export const onlyOutputHas = ({ output, answer }: Outputs, pattern: RegExp): boolean =>
  pattern.test(headOf(output)) && !pattern.test(headOf(answer));

const isBlank = (bytes: Buffer): boolean => bytes.length <= HEAD_BYTES && headOf(bytes).trim() === '';

export const printedNothing = ({ output, answer }: Outputs): boolean => isBlank(output) && !isBlank(answer);

/** Whether the two can be compared whole. */
export const areComparable = ({ output, answer }: Outputs): boolean =>
  Math.max(output.length, answer.length) <= MAX_COMPARED_BYTES;

const tokenAt = (bytes: Buffer, { start, end }: Span): string | undefined =>
  end - start <= MAX_TOKEN_BYTES ? bytes.toString('utf8', start, end) : undefined;

/** A test of two tokens that differ: the program's, and the answer's. */
export type TokenTest = (got: string, wanted: string) => boolean;

const passes = ({ output, answer }: Outputs, outputSpan: Span, answerSpan: Span, test: TokenTest): boolean => {
  const got = tokenAt(output, outputSpan);
  const wanted = tokenAt(answer, answerSpan);
  return got !== undefined && wanted !== undefined && test(got, wanted);
};

/** Whether the first pair of tokens that differ passes `test`. */
export const firstDiffersBy = ({ output, answer }: Outputs, test: TokenTest): boolean => {
  const heads = { output: output.subarray(0, MAX_COMPARED_BYTES), answer: answer.subarray(0, MAX_COMPARED_BYTES) };
  const found = firstDifference(heads.output, heads.answer);
  return found !== undefined && passes(heads, found.outputSpan, found.answerSpan, test);
};

/** Whether some tokens differ, and every pair that does passes `test`. */
export const differsOnlyBy = (run: Outputs, test: TokenTest): boolean =>
  areComparable(run) &&
  firstDiffersBy(run, test) &&
  firstDifference(run.output, run.answer, (_output, outputStart, outputEnd, _answer, answerStart, answerEnd) =>
    passes(run, { start: outputStart, end: outputEnd }, { start: answerStart, end: answerEnd }, test),
  ) === undefined;
