// Samples are far below a statement's limits, and so are the bounds that are inferred from them. Wider bounds can show
// an overflow or a short array, but are even more of a guess.
import { MAX_FLAG } from '../../notation/infer/fields/limits.js';

/** For a number that another field depends on, such as a length. */
const WIDE_SIZE = '1000';
const WIDE_VALUE = '1e9';

const NUMBER = String.raw`\d+(?:e\d+)?(?![\w.^*+-])`;
const FIELD = new RegExp(String.raw`\b([a-z]\w*)(\[[^\]]*\])?:([\w-]+)\.\.(${NUMBER})`, 'g');
const STRING_LENGTH = new RegExp(String.raw`(?<=\bstr\(\d+\.\.)${NUMBER}`, 'g');
const COMMENT_LINE = /^#.*\n?/gm;
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

const larger = (a: string, b: string): string => (Number(a) > Number(b) ? a : b);

/** An inferred notation with its fixed upper bounds raised. Undefined if it has none to raise. */
export const widenBounds = (notation: string): string | undefined => {
  const narrow = notation.replace(COMMENT_LINE, '').trimEnd();
  const words = narrow.replace(QUOTED, '').split(/\W+/);
  const wide = narrow
    .replace(STRING_LENGTH, (high) => larger(high, WIDE_SIZE))
    .replace(FIELD, (field, name: string, length: string | undefined, low: string, high: string) => {
      const start = `${name}${length ?? ''}:`;
      if (words.indexOf(name) !== words.lastIndexOf(name)) {
        return `${start}${low}..${larger(high, WIDE_SIZE)}`;
      }
      const wideLow = Number(low) < -1 ? `-${larger(low.slice(1), WIDE_VALUE)}` : low;
      return Number(high) > MAX_FLAG ? `${start}${wideLow}..${larger(high, WIDE_VALUE)}` : field;
    });
  return wide === narrow ? undefined : wide;
};
