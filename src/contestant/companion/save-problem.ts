// Writes a received problem into a folder of its own. No file that exists is ever written.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { COMPANION_FILE, type CompanionFile, readCompanionFile, SAMPLES_FOLDER } from '../../formats/companion/load.js';
import { AssizeError, codeOf, fileError } from '../../support/errors.js';
import { isFile } from '../../support/files.js';
import { type Description, describeProblem } from './describe.js';
import type { CompanionMessage } from './message.js';

const MAX_NAME_LENGTH = 50;

/** The file that each new problem's folder starts with. */
export interface Starter {
  name: string;
  content: Buffer;
}

export interface SavedProblem extends Description {
  folder: string;
  samples: number;
  /** False if the problem had been received before. */
  isNew: boolean;
  /** The path of the starter file, if there is a template. */
  source: string | undefined;
}

/** Only letters, digits and dashes, so that it cannot be a path, a hidden file or a flag. */
const folderNameOf = (title: string): string => {
  const words = title
    .toLowerCase()
    .normalize()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? ['problem'];
  return [...words.join('-')].slice(0, MAX_NAME_LENGTH).join('').replace(/-$/, '');
};

/** A link is not a folder here, since it could lead out of the user's directory. */
const isRealFolder = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

const holdsProblem = (folder: string, { title, url }: CompanionFile): boolean => {
  try {
    const { data } = readCompanionFile(join(folder, COMPANION_FILE));
    return isRealFolder(folder) && data.title === title && data.url === url;
  } catch (error) {
    if (error instanceof AssizeError) {
      return false;
    }
    throw error;
  }
};

/** False if something is at `path` already. */
const createUnlessTaken = (path: string, create: () => void): boolean => {
  try {
    create();
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') {
      return false;
    }
    throw fileError('usage', 'create', path, error);
  }
};

const createFolder = (path: string): boolean => createUnlessTaken(path, () => mkdirSync(path));

const createFile = (path: string, content: string | Buffer): boolean =>
  createUnlessTaken(path, () => writeFileSync(path, content, { flag: 'wx' }));

/** Another problem or the user's own folder may have the name, and then a number is added. */
const claimFolder = (directory: string, file: Description['file']): { folder: string; isNew: boolean } => {
  const name = folderNameOf(file.title);
  for (let count = 1; ; count++) {
    const folder = join(directory, count === 1 ? name : `${name}-${count}`);
    const isNew = createFolder(folder);
    if (isNew || holdsProblem(folder, file)) {
      return { folder, isNew };
    }
  }
};

const withLineEnd = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

/** Returns the names of the samples that are there already, and differ from the page's. */
const saveSamples = (folder: string, tests: CompanionMessage['tests']): string[] => {
  if (!createFolder(folder) && !isRealFolder(folder)) {
    throw new AssizeError('usage', `Cannot write samples to ${folder}: it is a file or a link. Move it away.`);
  }
  return tests.flatMap(({ input, output }, index) => {
    const files = [
      { path: join(folder, `${index + 1}.in`), text: withLineEnd(input) },
      { path: join(folder, `${index + 1}.ans`), text: withLineEnd(output) },
    ];
    // Half of the page's sample must not be paired with half of another.
    if (files.some(({ path, text }) => isFile(path) && readFileSync(path, 'utf8') !== text)) {
      return `${SAMPLES_FOLDER}/${index + 1}`;
    }
    for (const { path, text } of files) {
      createFile(path, text);
    }
    return [];
  });
};

export const saveProblem = (
  directory: string,
  message: CompanionMessage,
  starter: Starter | undefined,
): SavedProblem => {
  const { file, notes } = describeProblem(message);
  const { folder, isNew } = claimFolder(directory, file);
  createFile(join(folder, COMPANION_FILE), stringify(file, { lineWidth: 0 }));
  const differing = saveSamples(join(folder, SAMPLES_FOLDER), message.tests);
  if (differing.length > 0) {
    notes.push(
      `Kept as you have them, though the page differs: ${differing.join(', ')}. Delete them to get the page's.`,
    );
  }
  const source = starter && join(folder, starter.name);
  if (starter !== undefined && source !== undefined) {
    createFile(source, starter.content);
  }
  return { file, notes, folder, samples: message.tests.length, isNew, source };
};
