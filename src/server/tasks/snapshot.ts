import { copyFileSync, existsSync, linkSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { requireRoom } from '../../support/disk.js';
import { AssizeError, codeOf, fileError, messageOf } from '../../support/errors.js';
import { listFolder } from '../../support/files.js';
import { SPARE_BYTES } from '../db/data-folder.js';
import { PACKAGES_FOLDER } from '../db/packages.js';
import { checkSnapshot, copyDatabase, type SiteContents } from '../db/snapshot.js';
import { DATABASE, isPackagePath } from '../services/backup/layout.js';
import { defineTask } from './process/child.js';

export interface SnapshotRequest {
  data: string;
  /** An empty folder, which gets the files. */
  folder: string;
}

export interface Snapshot extends SiteContents {
  files: { path: string; size: number }[];
}

const packagesIn = (folder: string): string[] =>
  listFolder(join(folder, PACKAGES_FOLDER))
    .map((name) => `${PACKAGES_FOLDER}/${name}`)
    .filter(isPackagePath);

/** A package never changes, so a hard link keeps it as it is, even if its problem is deleted. */
const keepPackage = (from: string, to: string): void => {
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
};

const keepPackages = ({ data, folder }: SnapshotRequest): void => {
  for (const path of packagesIn(data).filter((path) => !existsSync(join(folder, path)))) {
    try {
      keepPackage(join(data, path), join(folder, path));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') {
        throw fileError('system', 'copy', join(data, path), error);
      }
    }
  }
};

const snapshotDatabase = ({ data, folder }: SnapshotRequest): SiteContents => {
  try {
    copyDatabase(join(data, DATABASE), join(folder, DATABASE));
    return checkSnapshot(join(folder, DATABASE));
  } catch (error) {
    throw new AssizeError('system', `Cannot copy ${join(data, DATABASE)}: ${messageOf(error)}. No backup was made.`);
  }
};

await defineTask<SnapshotRequest, Snapshot>(async (request) => {
  const { data, folder } = request;
  requireRoom(data, statSync(join(data, DATABASE)).size + SPARE_BYTES);
  mkdirSync(join(folder, PACKAGES_FOLDER));
  // Before the database for those that are deleted while it is copied, and after it for those that have just been added.
  keepPackages(request);
  const contents = snapshotDatabase(request);
  keepPackages(request);
  const files = [DATABASE, ...packagesIn(folder)].map((path) => ({ path, size: statSync(join(folder, path)).size }));
  return { ...contents, files };
});
