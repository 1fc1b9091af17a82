import { GIB } from '../support/units.js';

const MINUTE_MS = 60_000;

/** What an uploaded package may take. Its unpacked size and its number of files have the limits of any zip. */
export const UPLOAD_LIMITS: Readonly<
  Record<'zipBytes' | 'madeTestBytes' | 'runMs' | 'runBytes' | 'prepareMs' | 'verifyMs' | 'checkBytes', number>
> = {
  zipBytes: GIB,
  /** The inputs and answers that are made for it, together. */
  madeTestBytes: 4 * GIB,
  /** The largest time and memory limits that it may set. */
  runMs: 5 * MINUTE_MS,
  runBytes: 8 * GIB,
  prepareMs: 30 * MINUTE_MS,
  verifyMs: 120 * MINUTE_MS,
  /** The memory of the process that prepares or verifies it. */
  checkBytes: 3 * GIB,
};
