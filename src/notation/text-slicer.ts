import { constants, isAscii } from 'node:buffer';

/** Gives the text between two offsets of UTF-8. ASCII is decoded once and sliced, which is far quicker for short words. */
export const textSlicer = (bytes: Buffer): ((start: number, end: number) => string) => {
  let ascii: string | undefined;
  return (start, end) => {
    ascii ??= bytes.length <= constants.MAX_STRING_LENGTH && isAscii(bytes) ? bytes.toString('latin1') : '';
    return ascii === '' ? bytes.toString('utf8', start, end) : ascii.slice(start, end);
  };
};
