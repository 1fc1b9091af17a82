// What callers and workers share in Redis.
//
// Each language has a BullMQ queue. Each caller has one hash, its tray: it puts its problems' data there by content hash,
// and workers put results there and announce them on the channel of the same name. The tray expires unless its caller
// keeps it alive, so even a caller that is killed leaves nothing for long.

import type { Source } from '../../languages/source.js';
import type { JudgeResult } from '../../model/result.js';

export const PREFIX = 'assize';

export const TRAY_SECONDS = 600;

export const queueName = (language: string): string => `judge-${encodeURIComponent(language)}`;

export const trayKey = (caller: string): string => `${PREFIX}:tray:${caller}`;

export const resultField = (job: string): string => `result:${job}`;

export interface JobData {
  /** The caller's version of Assize. Another might judge differently. */
  version: string;
  caller: string;
  /** The hash of the problem's parcel. */
  parcel: string;
  source: Source;
  /** The caller's, so that every worker applies the same limit. */
  timeFactor: number;
  all: boolean;
}

/** `missing`: the tray lacks data, as after a restart of Redis. `refused`: why the worker will not judge it. */
export type Reply = { result: JudgeResult } | { missing: true } | { refused: string };
