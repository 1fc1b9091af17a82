// A backup is a zip of a manifest, the database and the uploaded problems. The last two lie as in a data folder.
import * as z from 'zod/mini';
import { listNames } from '../../../support/text.js';
import { PACKAGES_FOLDER } from '../../db/packages.js';

export const BACKUP_FORMAT = 1;
export const MANIFEST = 'assize-backup.json';
export const DATABASE = 'assize.db';

export const manifestSchema = z.object({ format: z.int(), createdAt: z.catch(z.string(), 'an unknown time') });

const PACKAGE_PATH = new RegExp(`^${PACKAGES_FOLDER}/[0-9a-f]{64}\\.zip$`);

export const isPackagePath = (path: string): boolean => PACKAGE_PATH.test(path);

export interface BackupSummary {
  accounts: number;
  submissions: number;
  warnings: string[];
}

export const warnOfNamedProblems = (ids: readonly string[]): string[] =>
  ids.length === 0
    ? []
    : [`A backup does not hold the problems named with --problem: ${listNames(ids, 20)}. Keep their folders yourself.`];
