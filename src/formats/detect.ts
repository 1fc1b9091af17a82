import { basename, dirname, extname, join } from 'node:path';
import type { Problem } from '../model/problem.js';
import { decodeText } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, listFolder, readBounded } from '../support/files.js';
import { MIB } from '../support/units.js';
import { findPath } from './code.js';
import { refuseEscapingLinks, unpack } from './package-files.js';

/** The Kattis format also calls its file problem.yaml. It has none of our required keys, and keeps its tests in data/. */
const isKattis = (yaml: string): boolean => {
  const text = decodeText(readBounded(yaml, MIB, 'problem'));
  const isOurs = /^["']?(format|input|reference)["']?\s*:/m.test(text);
  return !isOurs && (isFolder(join(dirname(yaml), 'data')) || /^problem_format_version\s*:/m.test(text));
};

const loadDescribed = async (path: string): Promise<Problem> => {
  const isXml = extname(path).toLowerCase() === '.xml';
  if (!isXml && !isKattis(path)) {
    return (await import('./assize/load.js')).loadOwnFormat(path);
  }
  refuseEscapingLinks(dirname(path));
  return isXml
    ? (await import('./polygon/load.js')).loadPolygon(path)
    : (await import('./kattis/load.js')).loadKattis(path);
};

const descriptionIn = (folder: string): string | undefined =>
  ['problem.yaml', 'problem.yml', 'problem.xml'].map((name) => findPath(join(folder, name))).find(Boolean);

const loadDirectory = async (folder: string): Promise<Problem> => {
  const description = descriptionIn(folder);
  if (description !== undefined) {
    return loadDescribed(description);
  }
  // Read as plain tests, these would be judged by the wrong checker, or as one problem.
  const names = listFolder(folder);
  const inner = names.filter((name) => isFolder(join(folder, name)) && descriptionIn(join(folder, name)) !== undefined);
  if (names.length === 1 && inner.length === 1) {
    return loadDirectory(join(folder, inner[0]!));
  }
  if (inner.length > 0) {
    throw new AssizeError(
      'problem',
      `${folder} is not a problem, but holds some. Name one, such as ${join(folder, inner[0]!)}.`,
    );
  }
  if (names.includes('data') && names.some((name) => /^output_validators?$/.test(name))) {
    throw new AssizeError(
      'problem',
      `${folder} is a Kattis package with no problem.yaml. Add one, with \`validation: custom\`.`,
    );
  }
  return (await import('./folder/load.js')).loadFolder(folder);
};

const loadZip = async (path: string): Promise<Problem> => {
  const folder = await unpack(path);
  const problem = await loadDirectory(folder).catch((error: unknown) => {
    if (error instanceof AssizeError) {
      error.message = error.message.replaceAll(folder, path);
    }
    throw error;
  });
  // At the top of a zip, the folder's name is only a hash.
  const name = basename(path, extname(path)).replace(/-\d+\$(linux|windows)$/, '');
  const named = (text: string): string => (text === basename(folder) ? name : text);
  return { ...problem, id: named(problem.id), title: named(problem.title), testsFolder: undefined };
};

/** Reads a folder, a problem.yaml, a problem.xml or a zip, in whichever format it is. */
export const loadAnyFormat = async (path: string): Promise<Problem> => {
  if (!isFile(path)) {
    return loadDirectory(path);
  }
  if (/\.(zip|kpp)$/i.test(path)) {
    return loadZip(path);
  }
  if (!/\.(ya?ml|xml)$/i.test(path)) {
    throw new AssizeError(
      'usage',
      `${basename(path)} is a file, not a problem. The problem comes first, as in: assize judge willows my.cpp`,
    );
  }
  return loadDescribed(path);
};
