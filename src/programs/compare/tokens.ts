import { isPlainInteger, whyNotInteger } from './numbers.js';
import type { CheckOutcome, Comparison, Span } from './outcome.js';
import {
  commonLength,
  countLineFeeds,
  isSpace,
  lineStart,
  quote,
  skipSpace,
  skipToken,
  textStart,
  tokenFrom,
} from './scan.js';

/** Whether two tokens whose bytes differ mean the same. Takes offsets, not spans, to allocate nothing per token. */
export type Equivalence = (
  output: Buffer,
  outputStart: number,
  outputEnd: number,
  answer: Buffer,
  answerStart: number,
  answerEnd: number,
) => boolean;

export interface Difference {
  outputSpan: Span;
  answerSpan: Span;
}

/** What to add after "expected A, got B", such as ", which has a leading zero". */
export type Explanation = (output: Buffer, answer: Buffer, difference: Difference) => string;

const endsToken = (bytes: Buffer, at: number): boolean => at === bytes.length || isSpace(bytes[at]);

/** The first pair of tokens that differ. Equal bytes are skipped without splitting them into tokens. */
export const firstDifference = (output: Buffer, answer: Buffer, equivalent?: Equivalence): Difference | undefined => {
  let i = textStart(output);
  let j = textStart(answer);
  for (;;) {
    i = skipSpace(output, i);
    j = skipSpace(answer, j);
    if (i === output.length && j === answer.length) {
      return undefined;
    }
    let same = commonLength(output, i, answer, j);
    if (same > 0 && !(endsToken(output, i + same) && endsToken(answer, j + same))) {
      while (same > 0 && !isSpace(output[i + same - 1])) {
        same--;
      }
    }
    if (same > 0) {
      i += same;
      j += same;
      continue;
    }
    const outputEnd = skipToken(output, i);
    const answerEnd = skipToken(answer, j);
    if (outputEnd === i || answerEnd === j || !equivalent?.(output, i, outputEnd, answer, j, answerEnd)) {
      return { outputSpan: tokenFrom(output, i), answerSpan: tokenFrom(answer, j) };
    }
    i = outputEnd;
    j = answerEnd;
  }
};

/** "Line 2" or "Line 2, token 5". */
const describePosition = (bytes: Buffer, { start }: Span): string => {
  let token = 1;
  for (let at = skipSpace(bytes, lineStart(bytes, start) || textStart(bytes)); at < start; token++) {
    at = skipSpace(bytes, skipToken(bytes, at));
  }
  return `Line ${countLineFeeds(bytes, 0, start) + 1}${token === 1 ? '' : `, token ${token}`}`;
};

const explainSpelling: Explanation = (output, answer, { outputSpan: got, answerSpan: wanted }) => {
  if (isPlainInteger(answer, wanted.start, wanted.end) && !isPlainInteger(output, got.start, got.end)) {
    return `, which ${whyNotInteger(output, got.start, got.end)}`;
  }
  const lower = (bytes: Buffer, { start, end }: Span): string => bytes.toString('utf8', start, end).toLowerCase();
  const isShort = got.end - got.start < 100 && wanted.end - wanted.start < 100;
  return isShort && !lower(output, got).includes('\ufffd') && lower(output, got) === lower(answer, wanted)
    ? ', which differs only in letter case'
    : '';
};

/** A WA whose message describes the difference. */
export const wrongAnswerFor = (
  output: Buffer,
  answer: Buffer,
  difference: Difference,
  explain: Explanation = explainSpelling,
): CheckOutcome => {
  const { outputSpan, answerSpan } = difference;
  const reject = (message: string): CheckOutcome => ({ verdict: 'WA', message, ...difference });
  if (outputSpan.start === outputSpan.end) {
    const state = outputSpan.end === textStart(output) ? 'is empty' : 'ends too soon';
    return reject(
      `${describePosition(answer, answerSpan)}: expected ${quote(answer, answerSpan)}, but the output ${state}.`,
    );
  }
  const place = describePosition(output, outputSpan);
  if (answerSpan.start === answerSpan.end) {
    return reject(`${place}: expected nothing more, got ${quote(output, outputSpan)}.`);
  }
  const focus = commonLength(output, outputSpan.start, answer, answerSpan.start);
  const wanted = quote(answer, answerSpan, focus);
  const got = quote(output, outputSpan, focus);
  return reject(`${place}: expected ${wanted}, got ${got}${explain(output, answer, difference)}.`);
};

/** Compares token by token, whatever the white space between them. */
export const compareTokens =
  (equivalent?: Equivalence, explain?: Explanation): Comparison =>
  (output, answer) => {
    const difference = firstDifference(output, answer, equivalent);
    return difference ? wrongAnswerFor(output, answer, difference, explain) : { verdict: 'AC', message: '' };
  };
