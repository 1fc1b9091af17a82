import { basename, extname } from 'node:path';
import { isFolder, listFiles } from '../support/files.js';
import { bytesOfAsset, readAssets } from './assets.js';
import type { Constants } from './constants.js';
import { languageById } from './detect.js';
import type { Language } from './language.js';
import { decodeSource, isHeader, type Source, type SourceFile } from './source.js';

/** Files that a problem adds to every submission. */
export interface Included {
  /** By language id. `default` is for the languages that have none. */
  folders: Readonly<Record<string, string>>;
  constants: Constants | undefined;
}

/** The id under which a package knows a language. */
export const familyOf = (id: string): string => (id === 'pypy' ? 'python' : id);

/** A lone file gets back its own name, by which a driver imports it, or an included file replaces it. */
const underOwnNames = ({ name, files }: Source, { extensions }: Language): readonly SourceFile[] => {
  const names = isFolder(name) ? listFiles(name) : [basename(name)];
  const path = names.find((file) => extensions.includes(extname(file).toLowerCase()));
  return files.length === 1 && path !== undefined ? [{ ...files[0]!, path }] : files;
};

export const withIncluded = (
  source: Source,
  included: Included | undefined,
  languages: readonly Language[],
): Source => {
  const folders = included?.folders ?? {};
  const folder = folders[source.language] ?? folders[familyOf(source.language)] ?? folders.default;
  if (folder === undefined) {
    return source;
  }
  const language = languageById(languages, source.language);
  const assets = readAssets(folder, included?.constants);
  const added = assets
    .filter(({ path }) => isHeader(path) || language.extensions.includes(extname(path).toLowerCase()))
    .map((asset) => ({ path: asset.path, text: decodeSource(bytesOfAsset(asset)) }));
  const own = underOwnNames(source, language);
  const driver = added.filter(({ path }) => /^(main|__main__)\.\w+$/i.test(path) && !isHeader(path));
  // A path keeps its first place and its last content.
  const files = new Map([...driver, ...own, ...added].map((file) => [file.path, file]));
  return { ...source, files: [...files.values()], assets };
};
