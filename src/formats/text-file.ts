import { decodeText } from '../support/decode.js';
import { readBounded } from '../support/files.js';
import { MIB } from '../support/units.js';

const MAX_TEXT_BYTES = MIB;

/** Reads one of a problem's small text files, such as a statement or a module, in whatever encoding it has. */
export const readTextFile = (path: string): string => decodeText(readBounded(path, MAX_TEXT_BYTES, 'problem'));
