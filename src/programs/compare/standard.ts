import { AssizeError } from '../../support/errors.js';
import { compareFloats } from './floats.js';
import { compareExactly, compareLines } from './layout.js';
import { parseReal } from './numbers.js';
import type { Comparison } from './outcome.js';
import { compareTokens, type Equivalence } from './tokens.js';

export const STANDARD_CHECKERS: readonly string[] = ['tokens', 'lines', 'exact', 'floats', 'yesno'];

const DEFAULT_TOLERANCE = 1e-6;

/** Whether the bytes spell `word`, which is in lower-case ASCII letters, in any case. */
const spells = (bytes: Buffer, start: number, end: number, word: string): boolean => {
  let at = 0;
  while (at < word.length && (bytes[start + at]! | 0x20) === word.charCodeAt(at)) {
    at++;
  }
  return at === word.length && at === end - start;
};

const isSameReply: Equivalence = (output, outputStart, outputEnd, answer, answerStart, answerEnd) => {
  const word = answerEnd - answerStart === 3 ? 'yes' : 'no';
  return spells(answer, answerStart, answerEnd, word) && spells(output, outputStart, outputEnd, word);
};

const parseTolerance = (text: string): number => {
  const bytes = Buffer.from(text.trim());
  const tolerance = parseReal(bytes, 0, bytes.length);
  if (!(tolerance >= 0 && tolerance < 1)) {
    throw new AssizeError(
      'usage',
      `The checker's tolerance must be at least 0 and less than 1, as in floats:1e-9; got "${text}".`,
    );
  }
  return tolerance;
};

const comparisonNamed = (name: string): Comparison | undefined => {
  const floats = /^(?:float|real|double)s?(?:[:=](.*))?$/s.exec(name);
  if (floats) {
    return compareFloats(floats[1] === undefined ? DEFAULT_TOLERANCE : parseTolerance(floats[1]));
  }
  if (/^yes[/_-]?no$/.test(name)) {
    return compareTokens(isSameReply);
  }
  if (/^(?:token|word)s?$/.test(name)) {
    return compareTokens();
  }
  if (/^lines?$/.test(name)) {
    return compareLines;
  }
  return /^(?:exact|strict|bytes)$/.test(name) ? compareExactly : undefined;
};

/** The standard checker that `name` means, if any. Throws for a bad tolerance, as in `floats:x`. */
export const standardChecker = (name: string): Comparison | undefined => {
  const compare = comparisonNamed(name.trim().toLowerCase());
  return (
    compare && ((output, answer) => (output.equals(answer) ? { verdict: 'AC', message: '' } : compare(output, answer)))
  );
};
