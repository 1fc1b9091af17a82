// The files that a Kattis package's include/ folder adds to every submission.
import type { IncludedFolders } from '../model/program.js';
import { type Asset, readAssets } from './assets.js';
import { withoutStandard } from './cpp-standards.js';

/** By language id. `default` is for the languages that have none. */
export type IncludedFiles = Readonly<Record<string, readonly Asset[]>>;

/** The id by which a package knows a language. PyPy is Python there, and C++ has no standards. */
export const packageLanguageOf = (id: string): string => (id === 'pypy' ? 'python' : withoutStandard(id));

export const readIncluded = (included: IncludedFolders | undefined): IncludedFiles =>
  Object.fromEntries(
    Object.entries(included?.folders ?? {}).map(([id, folder]) => [id, readAssets(folder, included?.constants)]),
  );

export const includedFor = (included: IncludedFiles, language: string): readonly Asset[] | undefined =>
  included[language] ?? included[packageLanguageOf(language)] ?? included.default;
