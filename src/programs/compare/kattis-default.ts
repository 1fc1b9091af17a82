// The default output validator of the Kattis format.
import { AssizeError } from '../../support/errors.js';
import { suggest } from '../../support/suggest.js';
import { printableLine } from '../../support/text.js';
import { parseReal } from './numbers.js';
import type { CheckOutcome, Comparison, Span } from './outcome.js';
import { commonLength, countLineFeeds, isSpace, skipToken, textStart } from './scan.js';
import { compareTokens, type Equivalence, type Remark } from './tokens.js';

interface Rules {
  caseSensitive?: boolean;
  spaceSensitive?: boolean;
  absolute?: number;
  relative?: number;
}

const SWITCHES = new Map<string, Rules>([
  ['case_sensitive', { caseSensitive: true }],
  ['space_change_sensitive', { spaceSensitive: true }],
]);

const TOLERANCES = new Map<string, (tolerance: number) => Rules>([
  ['float_tolerance', (tolerance) => ({ absolute: tolerance, relative: tolerance })],
  ['float_absolute_tolerance', (absolute) => ({ absolute })],
  ['float_relative_tolerance', (relative) => ({ relative })],
]);

const refuse = (flaw: string): never => {
  throw new AssizeError('problem', `The default output validator ${printableLine(flaw)}`);
};

const readTolerance = (flag: string, text = ''): number => {
  const tolerance = parseReal(Buffer.from(text), 0, Buffer.byteLength(text));
  return tolerance >= 0 ? tolerance : refuse(`needs a number of at least 0 after ${flag}, like 1e-6; got "${text}".`);
};

/** A later tolerance replaces an earlier one, since a legacy group's flags are added to its problem's. */
const readRules = (args: readonly string[]): Rules => {
  const rules: Rules = {};
  for (let at = 0; at < args.length; at++) {
    const flag = args[at]!;
    const rule = SWITCHES.get(flag) ?? TOLERANCES.get(flag)?.(readTolerance(flag, args[++at]));
    Object.assign(
      rules,
      rule ?? refuse(`has no flag "${flag}". ${suggest(flag, [...SWITCHES.keys(), ...TOLERANCES.keys()])}`),
    );
  }
  return rules;
};

const lower = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte);

const isSameWord: Equivalence = (output, outputStart, outputEnd, answer, answerStart, answerEnd) => {
  const length = answerEnd - answerStart;
  let at = 0;
  while (at < length && lower(output[outputStart + at]!) === lower(answer[answerStart + at]!)) {
    at++;
  }
  return at === length && at === outputEnd - outputStart;
};

const compareWithin = ({ absolute, relative }: Rules, otherwise: Equivalence | undefined): Comparison => {
  const allowedAt = (wanted: number): number => Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(wanted));
  const isClose: Equivalence = (output, outputStart, outputEnd, answer, answerStart, answerEnd) => {
    const wanted = parseReal(answer, answerStart, answerEnd);
    return Number.isNaN(wanted)
      ? (otherwise?.(output, outputStart, outputEnd, answer, answerStart, answerEnd) ?? false)
      : Math.abs(parseReal(output, outputStart, outputEnd) - wanted) <= allowedAt(wanted);
  };
  const remark: Remark = (output, answer, { outputSpan, answerSpan }) => {
    const wanted = parseReal(answer, answerSpan.start, answerSpan.end);
    const error = Math.abs(parseReal(output, outputSpan.start, outputSpan.end) - wanted);
    if (Number.isNaN(error)) {
      return Number.isNaN(wanted) ? '' : ', which is not a finite decimal number';
    }
    return `: a difference of ${error.toExponential(2)}, where ${allowedAt(wanted).toExponential(2)} is allowed`;
  };
  return compareTokens(isClose, remark);
};

const rejectSpace = (output: Buffer, i: number, answer: Buffer, j: number): CheckOutcome => {
  const spanOf = (bytes: Buffer, start: number): Span => ({ start, end: Math.min(start + 1, bytes.length) });
  const show = (bytes: Buffer, at: number): string => {
    if (at === bytes.length) {
      return 'the end of the output';
    }
    return isSpace(bytes[at]!) ? JSON.stringify(String.fromCharCode(bytes[at]!)) : 'text';
  };
  const line = countLineFeeds(output, 0, i) + 1;
  const message = `White space differs. Line ${line}: expected ${show(answer, j)}, got ${show(output, i)}.`;
  return { verdict: 'WA', message, outputSpan: spanOf(output, i), answerSpan: spanOf(answer, j) };
};

/** For outputs whose tokens agree, though they may be spelt differently. */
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
    const [outputEnd, answerEnd] = [skipToken(output, i), skipToken(answer, j)];
    const wasInToken = same > 0 && !isSpace(output[i - 1]!);
    const inTokens = wasInToken ? outputEnd > i || answerEnd > j : outputEnd > i && answerEnd > j;
    if (!inTokens) {
      return rejectSpace(output, i, answer, j);
    }
    i = outputEnd;
    j = answerEnd;
  }
};

/** Throws for a flag that the validator lacks, or a bad tolerance. */
export const kattisComparison = (args: readonly string[]): Comparison => {
  const rules = readRules(args);
  const words = rules.caseSensitive ? undefined : isSameWord;
  const compare = (rules.absolute ?? rules.relative) === undefined ? compareTokens(words) : compareWithin(rules, words);
  return (output, answer) => {
    // The format reads single bytes, so to it the mark is a part of the first token.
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
    return outcome.verdict === 'AC' && rules.spaceSensitive ? compareSpace(output, answer) : outcome;
  };
};
