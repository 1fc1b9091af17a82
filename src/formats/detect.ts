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

/** A problem file is read by the first format that matches it. A folder with no such file is read as plain tests. */
const FORMATS: readonly Format[] = [kattis, assize, polygon];

const loadProblemFile = (path: string): ProblemSpec => {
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

/** The path of a folder's problem.yaml or problem.xml, if it has one. */
export const descriptionIn = (folder: string): string | undefined =>
  FORMATS.flatMap(({ fileNames }) => fileNames)
    .map((name) => findPath(join(folder, name)))
    .find(Boolean);

const loadDirectory = (folder: string): ProblemSpec => {
  const problemFile = descriptionIn(folder);
  if (problemFile !== undefined) {
    return loadProblemFile(problemFile);
  }
  // A folder that holds packages is not read as plain tests: that would merge them, and ignore their checkers.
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
  // A problem at the top of a zip is named after the zip, since its folder in the cache is named by a hash.
  const name = basename(path, extname(path)).replace(/-\d+\$(linux|windows)$/, '');
  const named = (text: string): string => (text === basename(folder) ? name : text);
  return { ...problem, id: named(problem.id), title: named(problem.title), testsFolder: undefined };
};

/** Reads a folder, a problem.yaml, a problem.xml or a zip, in whichever format it is. */
export const loadAnyFormat = async (path: string): Promise<ProblemSpec> => {
  if (!isFile(path)) {
    return loadDirectory(path);
  }
  return /\.(zip|kpp)$/i.test(path) ? loadZip(path) : loadProblemFile(path);
};
