import { GIB, MIB, MINUTE_MS } from '../support/units.js';

interface UploadLimits {
  zipBytes: number;
  /** The inputs and answers that are made for it, together. */
  madeTestBytes: number;
  /** Its description and the list of its tests, which the server keeps in memory. */
  settingsBytes: number;
  /** What its files must leave free on a disk, which may hold the database too. */
  spareDiskBytes: number;
  /** The largest time limit that it may set. */
  runMs: number;
  /** The largest memory limit that it may set. */
  runBytes: number;
  prepareMs: number;
  verifyMs: number;
  /** The memory of the process that prepares or verifies it. */
  checkBytes: number;
}

/** What an uploaded package may take. Its unpacked size and its number of files have the limits of any zip. */
export const UPLOAD_LIMITS: Readonly<UploadLimits> = {
  zipBytes: GIB,
  madeTestBytes: 4 * GIB,
  settingsBytes: 32 * MIB,
  spareDiskBytes: 256 * MIB,
  runMs: 5 * MINUTE_MS,
  runBytes: 8 * GIB,
  prepareMs: 30 * MINUTE_MS,
  verifyMs: 120 * MINUTE_MS,
  checkBytes: 3 * GIB,
};
