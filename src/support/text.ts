import { isUtf8 } from 'node:buffer';

export const withoutBom = (bytes: Buffer): Buffer =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;

/** UTF-16 shows itself by its byte order mark, or by the zero halves of its first two ASCII characters. */
const utf16Order = ([a, b, c, d]: Buffer): string | undefined => {
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0 && c !== 0 && d === 0)) {
    return 'utf-16le';
  }
  return (a === 0xfe && b === 0xff) || (a === 0 && b !== 0 && c === 0 && d !== 0) ? 'utf-16be' : undefined;
};

/** Text as an editor saved it (UTF-8, UTF-16 or else Windows-1251; any line ends), with no BOM and with LF. */
export const decodeText = (bytes: Buffer): string => {
  const encoding = utf16Order(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1251');
  return new TextDecoder(encoding)
    .decode(encoding === 'windows-1251' ? withoutBom(bytes) : bytes)
    .replace(/\r\n?/g, '\n');
};

/** Test data without BOM, UTF-16 or CRLF. Other bytes stay, and a clean buffer is returned itself. */
export const cleanData = (bytes: Buffer): Buffer => {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) {
    return Buffer.from(decodeText(bytes));
  }
  const body = withoutBom(bytes);
  // A lone CR ends a line only in a file that has no other line ends.
  const lineEnd = body.includes(0x0a) ? '\r\n' : '\r';
  return body.includes(lineEnd) ? Buffer.from(body.toString('latin1').replaceAll(lineEnd, '\n'), 'latin1') : body;
};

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
