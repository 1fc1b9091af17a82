import { isUtf8 } from 'node:buffer';
import yauzl, { type Entry } from 'yauzl';

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

/**
 * Decodes a file name with no stated encoding: as UTF-8 if it is valid, or else as CP866 or CP437. Cyrillic comes in
 * whole words, whereas the accented letters of CP437 stand among plain ones. A name is too short for the detector in
 * decode.ts, which takes "José" for Cyrillic.
 */
export const decodeName = (bytes: Buffer): string => {
  if (isUtf8(bytes)) {
    return bytes.toString();
  }
  const cyrillic = new TextDecoder('ibm866').decode(bytes);
  const words = cyrillic.match(/[a-z\P{ASCII}]+/giu) ?? [];
  const isCyrillic = words.some((word) => /^\p{sc=Cyrillic}+$/u.test(word) || /\p{sc=Cyrillic}{4}/u.test(word));
  return isCyrillic ? cyrillic : yauzl.getFileNameLowLevel(0, bytes, [], true);
};

/** An entry's path, with forward slashes, in NFC. */
export const nameOfEntry = ({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: Entry): string => {
  const isStated = (flags & UTF8_FLAG) !== 0 || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  const name = isStated ? yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true) : decodeName(fileNameRaw);
  return name.replaceAll('\\', '/').normalize('NFC');
};

/** Whether a path is absolute, or has `..` or a zero byte in it. */
export const leavesFolder = (name: string): boolean => /^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)|\0/i.test(name);
