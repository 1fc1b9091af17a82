import { basename, extname, resolve } from 'node:path';
import { languageById, languageOfFile } from '../../languages/detect.js';
import type { Language } from '../../languages/language.js';
import { decodeSource, isHeader, MAX_SOURCE_BYTES } from '../../languages/source.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { isFolder } from '../../support/files.js';
import { compareNames } from '../../support/text.js';
import { MIB } from '../../support/units.js';
import { openZip } from '../../support/zip-read.js';
import type { Intake, IntakeOptions } from '../intake.js';
import { findAttempts, readProblems } from './attempts.js';
import type { Content, Found } from './found.js';
import { type Layout, placeFiles } from './layout.js';
import { listSubmissionFolder } from './list-folder.js';
import { expandZips, listZip } from './list-zip.js';
import { nameReader } from './names.js';
import { groupByPerson, type Owned } from './people.js';
import type { Piece } from './programs.js';

const MAX_TOTAL_BYTES = 128 * MIB;
const MAX_CONTESTANT_BYTES = 16 * MIB;
const MAX_CONTESTANT_FILES = 500;

interface Reading extends Layout {
  languageOf: (path: string, text?: string) => Language | undefined;
  bytesLeft: number;
}

/** The content of a source file that may be read, or else why not. */
const screen = ({ path, content }: Found, { isSource, options }: Reading): Content | string => {
  if (typeof content === 'string') {
    return content;
  }
  if (/\.(rar|7z|tar|tgz|gz|bz2|xz)$/i.test(path)) {
    return 'Only zip archives are opened. Unpack it.';
  }
  if (!isSource(path)) {
    const extensions = [...new Set(options.languages.map((language) => language.extensions[0]))].join(' ');
    return `It is not a source file. If it is a program, give it one of the extensions ${extensions}.`;
  }
  return content.size > MAX_SOURCE_BYTES
    ? 'It passes the limit of 1 MiB for a source. Ask for a smaller file.'
    : content;
};

const readText = async (content: Content, reading: Reading): Promise<string> => {
  if (content.size > reading.bytesLeft) {
    throw new AssizeError('usage', 'The sources together pass the limit of 128 MiB. Grade the class in parts.');
  }
  const text = decodeSource(await content.read());
  if (text.slice(0, 8000).includes('\0')) {
    throw new AssizeError('usage', 'It is binary, not source text. Ask for the source as plain text.');
  }
  reading.bytesLeft -= content.size;
  return text;
};

const readContestant = async (contestant: string, files: readonly Owned[], reading: Reading): Promise<Intake> => {
  const own = new Set(files.map(({ file }) => file.path));
  const screened = files.map(({ file, place }) => {
    // Such a link would earn another's score, and put their source on this contestant's feedback page.
    const isBorrowed = file.target !== undefined && !own.has(file.target);
    const content = isBorrowed
      ? "It is a link to a file that is not this contestant's. Put a copy in its place."
      : screen(file, reading);
    return { path: file.path, place, content: typeof content === 'string' ? content : (place.refusal ?? content) };
  });
  const sizes = screened.flatMap(({ content }) => (typeof content === 'string' ? [] : content.size));
  const excess =
    sizes.length > MAX_CONTESTANT_FILES || sizes.reduce((sum, size) => sum + size, 0) > MAX_CONTESTANT_BYTES
      ? `One contestant's sources pass the limit of ${MAX_CONTESTANT_FILES} files or 16 MiB. Remove those not needed.`
      : undefined;
  const pieces: Piece[] = [];
  const ignored: Intake['ignored'] = [];
  for (const { path, place, content } of screened) {
    reading.options.signal?.throwIfAborted();
    if (typeof content === 'string' || excess !== undefined) {
      ignored.push({ file: path, reason: typeof content === 'string' ? content : (excess ?? ''), contestant });
      continue;
    }
    try {
      const text = await readText(content, reading);
      const language = reading.languageOf(path, text);
      pieces.push({ path, text, place, language, ...readProblems(place, reading.readName) });
    } catch (error) {
      // A failing machine is no contestant's fault, and must not cost one a grade.
      if (error instanceof AssizeError && error.fault === 'system') {
        throw error;
      }
      ignored.push({ file: path, reason: messageOf(error), contestant });
    }
  }
  const found = findAttempts(contestant, pieces, reading.options, reading.readName);
  return { entries: found.entries, ignored: [...ignored, ...found.ignored] };
};

const sortFiles = async (files: readonly Found[], reading: Reading): Promise<Intake> => {
  const placed = placeFiles(files, reading);
  const nobodys =
    reading.options.pattern === undefined
      ? "Cannot tell whose it is. Put it in a folder with the contestant's name, or use --pattern."
      : 'It does not match --pattern. Rename it, or change the pattern.';
  const ignored = placed.flatMap(({ file, place }) => {
    const content = place === undefined ? screen(file, reading) : undefined;
    return content === undefined ? [] : { file: file.path, reason: typeof content === 'string' ? content : nobodys };
  });
  const parts: Intake[] = [{ entries: [], ignored }];
  for (const [name, own] of groupByPerson(placed.flatMap(({ file, place }) => (place ? { file, place } : [])))) {
    parts.push(await readContestant(name, own, reading));
  }
  return {
    entries: parts.flatMap((part) => part.entries),
    ignored: parts.flatMap((part) => part.ignored).sort((a, b) => compareNames(a.file, b.file)),
  };
};

/** Works out who handed in what, for which problem, in a folder or zip. */
export const discover = async (path: string, options: IntakeOptions): Promise<Intake> => {
  options.signal?.throwIfAborted();
  const chosen = options.language === undefined ? undefined : languageById(options.languages, options.language);
  const languageOf = (file: string, text?: string): Language | undefined =>
    chosen?.extensions.includes(extname(file).toLowerCase()) ? chosen : languageOfFile(options.languages, file, text);
  const reading: Reading = {
    options,
    rootName: basename(resolve(path)).normalize('NFC'),
    readName: nameReader(options.problems),
    isSource: (file) => isHeader(file) || languageOf(file) !== undefined,
    languageOf,
    bytesLeft: MAX_TOTAL_BYTES,
  };
  const zip = isFolder(path) ? undefined : await openZip(path);
  try {
    const listed = zip === undefined ? listSubmissionFolder(path, options.exclude) : listZip(zip);
    return await sortFiles(await expandZips(listed, zip?.totals, options.signal), reading);
  } finally {
    zip?.close();
  }
};
