import { isUtf8 } from 'node:buffer';

export const withoutBom = (bytes: Buffer): Buffer =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;

// Controls other than tab and line feed, line separators, and the marks that reorder text.
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]|\p{Cs}/gu;

const escapeCharacter = (character: string): string => {
  const code = character.charCodeAt(0);
  if (code === 0x0d) {
    return '\\r';
  }
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
};

/** Text that is safe to show: whatever could drive a terminal is spelled out, as in `\x1b`. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, escapeCharacter);

/** Like `printable`, for a name or message that must stay on one line. */
export const printableLine = (text: string): string => printable(text).replace(/[\t\n]/g, ' ');

/** Any bytes as printable text. A byte that is not part of a UTF-8 character is spelled out, as in `\xff`. */
export const showBytes = (bytes: Buffer): string =>
  printable(
    isUtf8(bytes)
      ? bytes.toString()
      : bytes
          .toString('latin1')
          .replace(/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g, (run) => {
            const sequence = Buffer.from(run, 'latin1');
            return isUtf8(sequence) ? sequence.toString() : [...run].map(escapeCharacter).join('');
          }),
  );

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;

const padNumbers = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(20, '0'));

/** Orders `2.in` before `10.in`, the same way in every locale. */
export const compareNames = (a: string, b: string): number => {
  const [x, y] = [`${padNumbers(a)}\0${a}`, `${padNumbers(b)}\0${b}`];
  return x < y ? -1 : Number(x > y);
};
