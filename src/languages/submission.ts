// Makes a Submission of a user's files: finds their language, and the file where the program starts.

import { basename, join, parse } from 'node:path';
import type { IncludedFolders } from '../model/program.js';
import type { Submission, SubmissionFile } from '../model/submission.js';
import { checkEncoding } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { isFolder, listFiles, readBounded } from '../support/files.js';
import { itemAt } from '../support/required.js';
import { languageById, languageOfFile } from './detect.js';
import { foreignLanguageOf, missingLanguage } from './foreign.js';
import { includedFor, readIncluded } from './included.js';
import type { Language } from './language.js';
import { hasExtensionOf, isDriver, isHeader, MAX_SOURCE_BYTES } from './source.js';
import { convertSource, decodeSource } from './source-file.js';

interface DecodedFile extends SubmissionFile {
  text: string;
}

export interface SubmissionHints {
  /** A language's id. By default the files' extensions decide. */
  language?: string | undefined;
  /** Converts the sources that are not UTF-8 from this encoding. */
  encoding?: string | undefined;
  /** The file, class or module where the program starts, if its files do not tell. */
  entry?: string | undefined;
  /** The files that the problem adds. If they have a driver, the program starts there. */
  included?: IncludedFolders | undefined;
}

const unknownLanguage = (label: string, names: readonly string[], languages: readonly Language[]): AssizeError => {
  const foreign = names.map(foreignLanguageOf).find(Boolean);
  if (foreign !== undefined) {
    return missingLanguage(`${foreign}, the language of ${label},`);
  }
  const extensions = [...new Set(languages.map((language) => language.extensions[0]))].join(' ');
  return new AssizeError(
    'usage',
    `Cannot tell the language of ${label}. Give it one of the extensions ${extensions}, or use --language.`,
  );
};

/** A submission of one file. Only the last part of `path` is kept. */
export const submissionOfFile = (
  path: string,
  content: Buffer,
  languages: readonly Language[],
  id?: string,
): Submission => {
  const language =
    id === undefined ? languageOfFile(languages, path, decodeSource(content)) : languageById(languages, id);
  if (language === undefined) {
    throw unknownLanguage(path, [path], languages);
  }
  return { language: language.id, files: [{ name: basename(path), content }] };
};

const MAIN_FUNCTION = /\bmain\s*\(|__name__\s*==|^[ \t]*program\s/im;

/** Whether a file looks like where a program starts. */
export const startsProgram = ({ text }: { text: string }): boolean => MAIN_FUNCTION.test(text);

const findEntry = (folder: string, files: readonly DecodedFile[], stated: string | undefined): DecodedFile => {
  const asStated = files.filter(({ name }) => name === stated || parse(name).name === stated?.split('.').at(-1));
  const namedMain = files.filter(({ name }) => /^(main|__main__|index)\.\w+$/i.test(basename(name)));
  // A Pascal program needs no heading, but a unit does.
  const notUnits = files.filter(({ text }) => !/^[ \t]*unit\s+[\w.]+\s*;/im.test(text));
  const candidateLists = [asStated, files, namedMain, files.filter(startsProgram), notUnits];
  const entry = candidateLists.find((candidates) => candidates.length === 1)?.[0];
  if (entry === undefined) {
    const names = files.slice(0, 5).map(({ name }) => name);
    throw new AssizeError(
      'usage',
      `Cannot tell where ${folder} starts: in ${names.join(' or ')}. Name that file main.`,
    );
  }
  return entry;
};

const readSourceFile = (path: string, { encoding }: SubmissionHints): Buffer => {
  checkEncoding(encoding);
  return convertSource(readBounded(path, MAX_SOURCE_BYTES, 'usage'), encoding);
};

const readSourceFiles = (folder: string, languages: readonly Language[], hints: SubmissionHints): DecodedFile[] => {
  let size = 0;
  return listFiles(folder)
    .filter((name) => isHeader(name) || languageOfFile(languages, name) !== undefined)
    .map((name) => {
      const content = readSourceFile(join(folder, name), hints);
      size += content.length;
      if (size > MAX_SOURCE_BYTES) {
        throw new AssizeError(
          'usage',
          `${folder} is too large: its sources pass the limit of 1 MiB. Name one program's file or folder.`,
        );
      }
      return { name, content, text: decodeSource(content) };
    });
};

const readFolder = (folder: string, languages: readonly Language[], hints: SubmissionHints): Submission => {
  const files = readSourceFiles(folder, languages, hints);
  const languageOf = ({ name, text }: DecodedFile): Language | undefined => languageOfFile(languages, name, text);
  const found = [...new Set(files.flatMap((file) => languageOf(file) ?? []))];
  const language = hints.language === undefined ? found[0] : languageById(languages, hints.language);
  if (language === undefined) {
    throw unknownLanguage(folder, listFiles(folder), languages);
  }
  if (hints.language === undefined && found.length > 1) {
    const names = found.map(({ name }) => name).join(' and ');
    throw new AssizeError('usage', `${folder} mixes ${names}. Keep one, or use --language.`);
  }
  const own = files.filter((file) => hasExtensionOf(language, file.name) || languageOf(file) === language);
  if (own.length === 0) {
    throw new AssizeError('usage', `${folder} holds no ${language.name} file. Check --language.`);
  }
  const hasDriver = includedFor(readIncluded(hints.included), language.id)?.some(({ path }) =>
    isDriver(path, language),
  );
  const entry = hasDriver ? itemAt(own, 0) : findEntry(folder, own, hints.entry);
  const others = files
    .filter((file) => file !== entry && (own.includes(file) || isHeader(file.name)))
    .map(({ name, content }) => ({ name, content }));
  return { language: language.id, files: [{ name: entry.name, content: entry.content }, ...others] };
};

/** Reads a source file, or a folder that holds one program. */
export const readSubmission = (
  path: string,
  languages: readonly Language[],
  hints: SubmissionHints = {},
): Submission =>
  isFolder(path)
    ? readFolder(path, languages, hints)
    : submissionOfFile(path, readSourceFile(path, hints), languages, hints.language);
