import { MIB } from '../../support/units.js';

export interface ServerLimits {
  /** A larger request gets 413. A source is at most 1 MiB in any case. */
  requestBytes: number;
  /** The same for the answer files of an output-only task. It is more than `requestBytes` only by default. */
  uploadBytes: number;
  /** What one contestant's sources and answer files may take in the database. Further submissions get 413. */
  storedBytes: number;
  /** Counted for each user. Further submissions get 429. */
  submissionsPerMinute: number;
  /** Failed sign-ins for each name from each address; an address gets ten times as many in all. Further ones get 429. */
  signInsPerMinute: number;
  /**
   * How many submissions may wait; further ones get 503. One user may take a tenth of the places, or at least 30, and
   * then gets 429.
   */
  queueLength: number;
}

export type LimitOptions = { [Name in Exclude<keyof ServerLimits, 'uploadBytes'>]?: number | undefined };

export const withDefaultLimits = ({
  requestBytes,
  storedBytes = 512 * MIB,
  submissionsPerMinute = 30,
  signInsPerMinute = 10,
  queueLength = 5000,
}: LimitOptions): ServerLimits => ({
  requestBytes: requestBytes ?? 2 * MIB,
  uploadBytes: requestBytes ?? 64 * MIB,
  storedBytes,
  submissionsPerMinute,
  signInsPerMinute,
  queueLength,
});
