import { basename, extname, join, parse } from 'node:path';
import { decodeText } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { isFolder, listFiles, readBounded } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { MIB } from '../support/units.js';
import type { Asset } from './assets.js';
import { languageById, languageOfFile } from './detect.js';
import { foreignLanguageOf, missingLanguage } from './foreign.js';
import type { Language } from './language.js';

export const MAX_SOURCE_BYTES: number = MIB;

export interface SourceFile {
  /** Relative, with forward slashes. */
  path: string;
  text: string;
}

/** A program's text, decoded. Plain data. */
export interface Source {
  /** What its author called it. */
  name: string;
  /** An id in the language table. */
  language: string;
  /** The file where it starts comes first. */
  files: readonly SourceFile[];
  /** Files that lie beside it, and in the folder where it runs. */
  assets?: readonly Asset[];
  /** Output validators that must also accept what this one does. */
  followers?: readonly Source[];
}

const HEADERS = new Set(['.h', '.hh', '.hpp', '.hxx', '.inc']);

export const isHeader = (path: string): boolean => HEADERS.has(extname(path).toLowerCase());

/** The same for two sources that differ only in their name or encoding. */
export const hashOfSource = ({ language, files, assets = [], followers = [] }: Source): string =>
  hashOf(
    language,
    ...files.flatMap(({ path, text }) => [path, text]),
    ...assets.map(({ path, base64 }) => hashOf(path, base64)),
    ...followers.map(hashOfSource),
  );

/** The text is UTF-8 now, whatever a Python `coding:` line says it once was. */
export const decodeSource = (bytes: Buffer): string =>
  decodeText(bytes).replace(/^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/, '$1utf-8');

const unknownLanguage = (name: string, languages: readonly Language[]): AssizeError => {
  const paths = isFolder(name) ? listFiles(name) : [name];
  const foreign = paths
    .map((path) => (languageOfFile(languages, path) ? undefined : foreignLanguageOf(path)))
    .find(Boolean);
  if (foreign !== undefined) {
    return missingLanguage(`${foreign}, the language of ${name},`);
  }
  const extensions = [...new Set(languages.map((language) => language.extensions[0]))].join(' ');
  return new AssizeError(
    'usage',
    `Cannot tell the language of ${name}. Give it one of the extensions ${extensions}, or use --language.`,
  );
};

/** A lone file is stored under a plain name, so its own name can neither trouble a compiler nor miss the cache. */
export const sourceOfText = (name: string, text: string, languages: readonly Language[], id?: string): Source => {
  const language = id === undefined ? languageOfFile(languages, name, text) : languageById(languages, id);
  if (language === undefined) {
    throw unknownLanguage(name, languages);
  }
  const own = extname(name).toLowerCase();
  const extension = /^\.[cm][jt]s$/.test(own) && language.extensions.includes(own) ? own : language.extensions[0];
  return { name, language: language.id, files: [{ path: `main${extension}`, text }] };
};

const STARTS = /\bmain\s*\(|__name__\s*==|^[ \t]*program\s/im;

/** Whether a file looks like where a program starts. */
export const startsProgram = (file: SourceFile): boolean => STARTS.test(file.text);

/** `stated` is a file's path, or the name of a class or a module. */
const findEntry = (name: string, files: readonly SourceFile[], stated: string | undefined): SourceFile => {
  const asked = files.filter(({ path }) => path === stated || parse(path).name === stated?.split('.').at(-1));
  const named = files.filter(({ path }) => /^(main|__main__|index)\.\w+$/i.test(basename(path)));
  // A Pascal program needs no heading, but a unit does.
  const notUnits = files.filter(({ text }) => !/^[ \t]*unit\s+[\w.]+\s*;/im.test(text));
  const entry = [asked, files, named, files.filter(startsProgram), notUnits].find(
    (candidates) => candidates.length === 1,
  )?.[0];
  if (entry === undefined) {
    const paths = files.slice(0, 5).map(({ path }) => path);
    throw new AssizeError('usage', `Cannot tell where ${name} starts: in ${paths.join(' or ')}. Name that file main.`);
  }
  return entry;
};

/** A program of several files in one language. */
export const sourceOfFiles = (
  name: string,
  files: readonly SourceFile[],
  languages: readonly Language[],
  id?: string,
  start?: string,
): Source => {
  const found = [...new Set(files.flatMap(({ path, text }) => languageOfFile(languages, path, text) ?? []))];
  const language = id === undefined ? found[0] : languageById(languages, id);
  if (language === undefined) {
    throw unknownLanguage(name, languages);
  }
  if (id === undefined && found.length > 1) {
    throw new AssizeError(
      'usage',
      `${name} mixes ${found.map((row) => row.name).join(' and ')}. Keep one, or use --language.`,
    );
  }
  const own = files.filter(
    ({ path, text }) =>
      language.extensions.includes(extname(path).toLowerCase()) || languageOfFile(languages, path, text) === language,
  );
  if (own.length === 0) {
    throw new AssizeError('usage', `${name} holds no ${language.name} file. Check --language.`);
  }
  const entry = findEntry(name, own, start);
  const rest = files.filter((file) => file !== entry && (own.includes(file) || isHeader(file.path)));
  return rest.length === 0
    ? { ...sourceOfText(entry.path, entry.text, languages, language.id), name }
    : { name, language: language.id, files: [entry, ...rest] };
};

const readText = (path: string): string => decodeSource(readBounded(path, MAX_SOURCE_BYTES, 'usage'));

/** Reads a source file, or a folder that holds one program. */
export const readSource = (path: string, languages: readonly Language[], id?: string, start?: string): Source => {
  if (!isFolder(path)) {
    return sourceOfText(path, readText(path), languages, id);
  }
  let size = 0;
  const paths = listFiles(path).filter((file) => isHeader(file) || languageOfFile(languages, file) !== undefined);
  const files = paths.map((file) => {
    const text = readText(join(path, file));
    size += Buffer.byteLength(text);
    if (size > MAX_SOURCE_BYTES) {
      throw new AssizeError(
        'usage',
        `${path} is too large: its sources pass the limit of 1 MiB. Name one program's file or folder.`,
      );
    }
    return { path: file, text };
  });
  return sourceOfFiles(path, files, languages, id, start);
};
