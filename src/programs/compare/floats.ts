import { parseReal } from './numbers.js';
import type { Comparison } from './outcome.js';
import { compareTokens, type Equivalence, type Explanation } from './tokens.js';

/** 0.500001 is within 1e-6 of 0.5 in decimal, and just outside it in binary. */
const ROUNDING_MARGIN = 1e-15;

/** One spelling for each value that is not finite, since every language prints them its own way. */
const nonFinite = (bytes: Buffer, start: number, end: number): string | undefined => {
  const text = bytes.toString('latin1', start, Math.min(end, start + 10)).toLowerCase();
  if (/^[+-]?inf(?:inity)?$/.test(text)) {
    return text.startsWith('-') ? '-inf' : 'inf';
  }
  return /^[+-]?nan$/.test(text) ? 'nan' : undefined;
};

/** The absolute or the relative error, whichever is less. */
const errorOf = (got: number, wanted: number): number => Math.abs(got - wanted) / Math.max(1, Math.abs(wanted));

/** Numbers may differ by `tolerance`, absolute or relative. Other tokens must be equal. */
export const compareFloats = (tolerance: number): Comparison => {
  const allowed = tolerance + Math.min(tolerance, ROUNDING_MARGIN);
  const isClose: Equivalence = (output, outputStart, outputEnd, answer, answerStart, answerEnd) => {
    const wanted = parseReal(answer, answerStart, answerEnd);
    if (!Number.isNaN(wanted)) {
      return errorOf(parseReal(output, outputStart, outputEnd), wanted) <= allowed;
    }
    const special = nonFinite(answer, answerStart, answerEnd);
    return special !== undefined && special === nonFinite(output, outputStart, outputEnd);
  };
  const explain: Explanation = (output, answer, { outputSpan, answerSpan }) => {
    const got = parseReal(output, outputSpan.start, outputSpan.end);
    const wanted = parseReal(answer, answerSpan.start, answerSpan.end);
    if (Number.isNaN(wanted)) {
      return '';
    }
    return Number.isNaN(got)
      ? ', which is not a finite decimal number'
      : `: an error of ${errorOf(got, wanted).toExponential(2)}, where ${tolerance.toExponential()} is allowed`;
  };
  return compareTokens(isClose, explain);
};
