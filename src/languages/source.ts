// A submission's files as the compiler gets them.

import { extname } from 'node:path';
import type { Submission } from '../model/submission.js';
import { hashOf } from '../support/hash.js';
import { MIB } from '../support/units.js';
import { type Asset, bytesOfAsset } from './assets.js';
import { languageById } from './detect.js';
import type { Language } from './language.js';
import { decodeFile, encodeFor, type SourceFile } from './source-file.js';

export const MAX_SOURCE_BYTES: number = MIB;

/** What is compiled: files under the names that they have in the build folder. Plain data. */
export interface Source {
  /** What messages call the program. */
  name: string;
  /** A language's id. */
  language: string;
  /** The file where the program starts comes first. */
  files: readonly SourceFile[];
  /** Files that are put beside the sources, and in the folder where the program runs. */
  assets?: readonly Asset[];
  /** Further Kattis output validators, which must all accept what this one accepts. */
  extraCheckers?: readonly Source[];
}

const HEADERS = new Set(['.h', '.hh', '.hpp', '.hxx', '.h++', '.inc', '.inl', '.ipp', '.tcc', '.tpp']);

export const isHeader = (path: string): boolean => HEADERS.has(extname(path).toLowerCase());

export const hasExtensionOf = ({ extensions }: Language, path: string): boolean =>
  extensions.includes(extname(path).toLowerCase());

/** The same for two sources that differ only in their name, line ends or BOM. */
export const hashOfSource = ({ language, files, assets = [], extraCheckers = [] }: Source): string =>
  hashOf(
    language,
    ...files.flatMap(({ path, text, base64 }) => [path, base64 === undefined ? text : hashOf('bytes', base64)]),
    ...assets.map(({ path, base64 }) => hashOf(path, base64)),
    ...extraCheckers.map(hashOfSource),
  );

/** The name that a single file is compiled under, so that its own can neither trouble a compiler nor miss the cache. */
export const neutralName = (name: string, language: Language): string => {
  // For Node, these extensions choose the module system.
  const keepsExtension = /\.[cm][jt]s$/i.test(name) && hasExtensionOf(language, name);
  return `main${keepsExtension ? extname(name).toLowerCase() : language.extensions[0]}`;
};

/** An included source named main is a driver: the program starts there, and calls the author's code. */
export const isDriver = (path: string, language: Language): boolean =>
  /^(main|__main__)\.\w+$/i.test(path) && hasExtensionOf(language, path);

/** An included file replaces the author's file of the same name. */
const withIncluded = (own: readonly SourceFile[], included: readonly Asset[], language: Language): SourceFile[] => {
  const added = included
    .filter(({ path }) => isHeader(path) || hasExtensionOf(language, path))
    .map((asset) => decodeFile({ name: asset.path, content: bytesOfAsset(asset) }));
  const driver = added.filter(({ path }) => isDriver(path, language));
  // In a Map, a path keeps its first place and its last content.
  return [...new Map([...driver, ...own, ...added].map((file) => [file.path, file])).values()];
};

/** `included` are the files that the problem adds. A driver among them imports the author's files by their own names. */
export const sourceOf = (
  submission: Submission,
  languages: readonly Language[],
  included?: readonly Asset[],
): Source => {
  const language = languageById(languages, submission.language);
  const [{ name, content }, ...others] = submission.files;
  const keepsName = others.length > 0 || (included !== undefined && hasExtensionOf(language, name));
  const own = [{ name: keepsName ? name : neutralName(name, language), content }, ...others].map(decodeFile);
  const files = withIncluded(own, included ?? [], language).map((file) => encodeFor(language, file));
  return { name, language: language.id, files, ...(included && { assets: included }) };
};
