// The default output validator of the Kattis format.
import { AssizeError } from '../../support/errors.js';
import { suggest } from '../../support/suggest.js';
import { printableLine } from '../../support/text.js';
import { parseReal } from './numbers.js';
import type { CheckOutcome, Comparison } from './outcome.js';
import { commonLength, countLineFeeds, equalIgnoringCase, isSpace, skipToken, spanOfByte, textStart } from './scan.js';
import { compareTokens, type Equivalence, type Explanation } from './tokens.js';

interface Options {
  caseSensitive?: boolean;
  spaceSensitive?: boolean;
  absolute?: number;
  relative?: number;
}

const SWITCHES = new Map<string, Options>([
  ['case_sensitive', { caseSensitive: true }],
  ['space_change_sensitive', { spaceSensitive: true }],
]);

const TOLERANCES = new Map<string, (tolerance: number) => Options>([
  ['float_tolerance', (tolerance) => ({ absolute: tolerance, relative: tolerance })],
  ['float_absolute_tolerance', (absolute) => ({ absolute })],
  ['float_relative_tolerance', (relative) => ({ relative })],
]);

const throwBadFlag = (reason: string): never => {
  throw new AssizeError('problem', `The default output validator ${printableLine(reason)}`);
};

const readTolerance = (flag: string, text = ''): number => {
  const tolerance = parseReal(Buffer.from(text), 0, Buffer.byteLength(text));
  return tolerance >= 0
    ? tolerance
    : throwBadFlag(`needs a number of at least 0 after ${flag}, like 1e-6; got "${text}".`);
};

/** A later tolerance replaces an earlier one, since a legacy group's flags are added to its problem's. */
const parseFlags = (args: readonly string[]): Options => {
  const options: Options = {};
  const remaining = [...args];
  for (let flag = remaining.shift(); flag !== undefined; flag = remaining.shift()) {
    const option = SWITCHES.get(flag) ?? TOLERANCES.get(flag)?.(readTolerance(flag, remaining.shift()));
    if (option === undefined) {
      throwBadFlag(`has no flag "${flag}". ${suggest(flag, [...SWITCHES.keys(), ...TOLERANCES.keys()])}`);
    }
    Object.assign(options, option);
  }
  return options;
};

const compareWithTolerance = ({ absolute, relative }: Options, isSameWord: Equivalence | undefined): Comparison => {
  const allowedAt = (wanted: number): number => Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(wanted));
  const isClose: Equivalence = (output, outputStart, outputEnd, answer, answerStart, answerEnd) => {
    const wanted = parseReal(answer, answerStart, answerEnd);
    return Number.isNaN(wanted)
      ? (isSameWord?.(output, outputStart, outputEnd, answer, answerStart, answerEnd) ?? false)
      : Math.abs(parseReal(output, outputStart, outputEnd) - wanted) <= allowedAt(wanted);
  };
  const explain: Explanation = (output, answer, { outputSpan, answerSpan }) => {
    const wanted = parseReal(answer, answerSpan.start, answerSpan.end);
    const error = Math.abs(parseReal(output, outputSpan.start, outputSpan.end) - wanted);
    if (Number.isNaN(error)) {
      return Number.isNaN(wanted) ? '' : ', which is not a finite decimal number';
    }
    return `: a difference of ${error.toExponential(2)}, where ${allowedAt(wanted).toExponential(2)} is allowed`;
  };
  return compareTokens(isClose, explain);
};

const wrongAnswerForSpace = (output: Buffer, i: number, answer: Buffer, j: number): CheckOutcome => {
  const show = (bytes: Buffer, at: number): string => {
    if (at === bytes.length) {
      return 'the end of the output';
    }
    return isSpace(bytes[at]) ? JSON.stringify(bytes.toString('latin1', at, at + 1)) : 'text';
  };
  const line = countLineFeeds(output, 0, i) + 1;
  const message = `White space differs. Line ${line}: expected ${show(answer, j)}, got ${show(output, i)}.`;
  return { verdict: 'WA', message, outputSpan: spanOfByte(output, i), answerSpan: spanOfByte(answer, j) };
};

/** Compares the white space of outputs whose tokens are already known to be equivalent. */
const compareSpace = (output: Buffer, answer: Buffer): CheckOutcome => {
  let i = textStart(output);
  let j = textStart(answer);
  for (;;) {
    const same = commonLength(output, i, answer, j);
    i += same;
    j += same;
    if (i === output.length && j === answer.length) {
      return { verdict: 'AC', message: '' };
    }
    const outputEnd = skipToken(output, i);
    const answerEnd = skipToken(answer, j);
    const wasInToken = same > 0 && !isSpace(output[i - 1]);
    const inTokens = wasInToken ? outputEnd > i || answerEnd > j : outputEnd > i && answerEnd > j;
    if (!inTokens) {
      return wrongAnswerForSpace(output, i, answer, j);
    }
    i = outputEnd;
    j = answerEnd;
  }
};

/** The comparison that the validator's flags ask for. Throws for an unknown flag or a bad tolerance. */
export const kattisComparison = (args: readonly string[]): Comparison => {
  const options = parseFlags(args);
  const isSameWord = options.caseSensitive ? undefined : equalIgnoringCase;
  const compare =
    (options.absolute ?? options.relative) === undefined
      ? compareTokens(isSameWord)
      : compareWithTolerance(options, isSameWord);
  return (output, answer) => {
    // The format reads single bytes, so a byte order mark counts as part of the first token.
    if (textStart(output) > textStart(answer)) {
      const message = 'Line 1: the output starts with a byte order mark.';
      return {
        verdict: 'WA',
        message,
        outputSpan: { start: 0, end: textStart(output) },
        answerSpan: { start: 0, end: 0 },
      };
    }
    const outcome = compare(output, answer);
    return outcome.verdict === 'AC' && options.spaceSensitive ? compareSpace(output, answer) : outcome;
  };
};
