import { basename, dirname, extname, join } from 'node:path';
import type { ProblemSpec } from '../model/problem.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, listFolder } from '../support/files.js';
import { assize } from './assize/load.js';
import { findPath } from './code.js';
import { loadFolder } from './folder/load.js';
import type { Format } from './format.js';
import { kattis } from './kattis/load.js';
import { refuseEscapingLinks, unpack } from './package-files.js';
import { polygon } from './polygon/load.js';

/** The first that matches a file gets it. A folder that none of them describes is read as plain tests. */
const FORMATS: readonly Format[] = [kattis, assize, polygon];

const loadDescribed = (path: string): ProblemSpec => {
  const format = FORMATS.find(({ matches }) => matches(path));
  if (format === undefined) {
    throw new AssizeError(
      'usage',
      `${basename(path)} is a file, not a problem. The problem comes first, as in: assize judge willows my.cpp`,
    );
  }
  if (format.isPackage) {
    refuseEscapingLinks(dirname(path));
  }
  return format.load(path);
};

/** The path of the file that describes the problem in a folder, if there is one. */
export const descriptionIn = (folder: string): string | undefined =>
  FORMATS.flatMap(({ fileNames }) => fileNames)
    .map((name) => findPath(join(folder, name)))
    .find(Boolean);

const loadDirectory = (folder: string): ProblemSpec => {
  const description = descriptionIn(folder);
  if (description !== undefined) {
    return loadDescribed(description);
  }
  // Read as plain tests, the cases below would be judged by the wrong checker, or as one problem.
  const names = listFolder(folder);
  const inner = names
    .map((name) => join(folder, name))
    .find((path) => isFolder(path) && descriptionIn(path) !== undefined);
  if (inner !== undefined && names.length === 1) {
    return loadDirectory(inner);
  }
  if (inner !== undefined) {
    throw new AssizeError('problem', `${folder} is not a problem, but holds some. Name one, such as ${inner}.`);
  }
  if (names.includes('data') && names.some((name) => /^output_validators?$/.test(name))) {
    throw new AssizeError(
      'problem',
      `${folder} is a Kattis package with no problem.yaml. Add one, with \`validation: custom\`.`,
    );
  }
  return loadFolder(folder);
};

const loadZip = async (path: string): Promise<ProblemSpec> => {
  const folder = await unpack(path);
  let problem: ProblemSpec;
  try {
    problem = loadDirectory(folder);
  } catch (error) {
    if (error instanceof AssizeError) {
      error.message = error.message.replaceAll(folder, path);
    }
    throw error;
  }
  // At the top of a zip, the folder's name is only a hash.
  const name = basename(path, extname(path)).replace(/-\d+\$(linux|windows)$/, '');
  const named = (text: string): string => (text === basename(folder) ? name : text);
  return { ...problem, id: named(problem.id), title: named(problem.title), testsFolder: undefined };
};

/** Reads a folder, a problem.yaml, a problem.xml or a zip, in whichever format it is. */
export const loadAnyFormat = async (path: string): Promise<ProblemSpec> => {
  if (!isFile(path)) {
    return loadDirectory(path);
  }
  return /\.(zip|kpp)$/i.test(path) ? loadZip(path) : loadDescribed(path);
};
