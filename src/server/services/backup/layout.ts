// A backup is a zip of a manifest, the database and the uploaded problems. The last two lie as in a data folder.
import * as z from 'zod/mini';
import { listNames } from '../../../support/text.js';

export const BACKUP_FORMAT = 1;
export const MANIFEST = 'assize-backup.json';
export const DATABASE = 'assize.db';
export const PACKAGES = 'problems';

export const manifestSchema = z.object({ format: z.int(), createdAt: z.catch(z.string(), 'an unknown time') });

export const isPackagePath = (path: string): boolean => /^problems\/[0-9a-f]{64}\.zip$/.test(path);

export interface BackupSummary {
  accounts: number;
  submissions: number;
  warnings: string[];
}

export const warnOfNamedProblems = (ids: readonly string[]): string[] =>
  ids.length === 0
    ? []
    : [`A backup does not hold the problems named with --problem: ${listNames(ids, 20)}. Keep their folders yourself.`];
