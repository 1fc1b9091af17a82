// Reads a zip that someone else made as an untrusted problem.

import { mkdirSync, realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { ProblemSpec } from '../model/problem.js';
import type { CodeSpec } from '../model/program.js';
import { UPLOAD_LIMITS } from '../model/upload-limits.js';
import { cacheRoot } from '../support/cache.js';
import { AssizeError, fileError } from '../support/errors.js';
import { withScope } from '../support/file-scope.js';
import { isFolder, uniqueName } from '../support/files.js';
import { formatDuration, formatSize } from '../support/units.js';
import { removeQuietly } from '../support/work-folder.js';
import { extractZip } from '../support/zip.js';
import { loadUnpacked } from './detect.js';
import { withGradersInSolvers } from './graders.js';
import { withOverrides } from './load.js';
import { refuseEscapingPaths } from './spec-paths.js';
import { parseUploadSettings, type UploadSettings } from './upload-settings.js';

export { UPLOAD_LIMITS };

export interface Upload {
  id: string;
  zipPath: string;
  /**
   * Where the zip is unpacked, unless that has been done. It also gets what a loader would put in the cache, so the problem
   * outlasts the cache. A program can learn the size of a file whose path it guesses, so give it a random name.
   */
  folder: string;
  settings?: UploadSettings | undefined;
}

const CONTENT = 'zip-content';
const DRAFTS = 'unpacking';

const unpackOnce = async (zipPath: string, folder: string): Promise<void> => {
  const content = join(folder, CONTENT);
  if (isFolder(content)) {
    return;
  }
  const drafts = join(folder, DRAFTS);
  const draft = join(drafts, uniqueName());
  try {
    await extractZip(zipPath, draft, { spareBytes: UPLOAD_LIMITS.spareDiskBytes, flush: true });
    renameSync(draft, content);
  } catch (error) {
    // Another process may have unpacked it meanwhile.
    if (!isFolder(content)) {
      throw fileError('system', 'unpack into', content, error);
    }
  } finally {
    // Once it is unpacked, what a killed process left can go too.
    removeQuietly(isFolder(content) ? drafts : draft);
  }
};

const makeFolder = (folder: string): string => {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return realpathSync.native(folder);
  } catch (error) {
    throw fileError('system', 'create', folder, error);
  }
};

/** The sandbox would let one run of the package's own solutions take all that its limits allow. */
const refuseHugeLimits = ({ limits, testPlan }: ProblemSpec): void => {
  const factors = [...testPlan.tests, ...(testPlan.written?.templates ?? [])].flatMap(
    (test) => test.limitFactors ?? [],
  );
  const ranges = [
    { name: 'time', limit: limits.timeMs, max: UPLOAD_LIMITS.runMs, format: formatDuration },
    { name: 'memory', limit: limits.memoryBytes, max: UPLOAD_LIMITS.runBytes, format: formatSize },
  ] as const;
  for (const { name, limit, max, format } of ranges) {
    const largest = limit * factors.reduce((most, factor) => Math.max(most, factor[name]), 1);
    if (largest > max) {
      throw new AssizeError(
        'problem',
        `The problem has a ${name} limit of ${format(largest)}, and an upload may have at most ${format(max)}. Lower it.`,
      );
    }
  }
};

const asUntrusted = (problem: ProblemSpec, confinedTo: string): ProblemSpec => {
  const confine = <Code extends { kind: string }>(code: Code): Code =>
    code.kind === 'module' ? { ...code, confinedTo } : code;
  const confineIfAny = (code: CodeSpec | undefined): CodeSpec | undefined => code && confine(code);
  return {
    ...problem,
    confinedTo,
    checker: confine(problem.checker),
    validators: problem.validators.map(confine),
    reference: confineIfAny(problem.reference),
    brute: confineIfAny(problem.brute),
    generator: confineIfAny(problem.generator),
  };
};

/** Runs none of the package's code, and reads nothing outside the zip. Its messages are for `withZipPaths`. */
export const loadUpload = async (upload: Upload): Promise<ProblemSpec> => {
  const folder = makeFolder(upload.folder);
  const content = join(folder, CONTENT);
  await unpackOnce(upload.zipPath, folder);
  const scope = { folder: content, cache: join(folder, 'cache') };
  const loaded = await withScope(scope, () => loadUnpacked(content, upload.id));
  const problem = withOverrides(
    withGradersInSolvers({ ...loaded, id: upload.id }),
    parseUploadSettings(upload.settings),
  );
  refuseEscapingPaths(problem, folder);
  refuseHugeLimits(problem);
  const inZip = (warning: string): string => withZipPaths(warning, upload);
  return {
    ...asUntrusted(problem, folder),
    warnings: problem.warnings.map(inZip),
    seriousWarnings: problem.seriousWarnings?.map(inZip),
  };
};

/** A message about an upload, with each file named by its path in the zip. A file that Assize made keeps only its name. */
export const withZipPaths = (text: string, upload: Pick<Upload, 'zipPath' | 'folder'>): string => {
  const folder = isFolder(upload.folder) ? realpathSync.native(upload.folder) : upload.folder;
  const content = join(folder, CONTENT);
  // No path holds a zero byte, so one can stand for a folder in a pattern.
  return text
    .replaceAll(`${join(folder, 'cache')}/`, '\0')
    .replaceAll(`${cacheRoot()}/`, '\0')
    .replace(/\0(?:[\w-]+\/){0,2}/g, '')
    .replaceAll(join(folder, DRAFTS), '\0')
    .replace(/\0(?:\/[\w-]+)?/g, "the site's data")
    .replaceAll(`${content}/`, '')
    .replaceAll(`${upload.zipPath}/`, '')
    .replaceAll(content, '\0')
    .replaceAll(upload.zipPath, '\0')
    .replaceAll(folder, '..')
    .replace(/^\0/, 'The zip')
    .replaceAll('\0', 'the zip');
};
