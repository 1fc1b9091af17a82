// A package is planned as a list of entries, so that every refusal comes before anything is written.
import { stringify } from 'yaml';
import { AssizeError } from '../../support/errors.js';

export type PackageVersion = '2025-09' | 'legacy';

/** `path` and `linkTo` are relative to the package. */
export type Entry =
  | { path: string; text: string; executable?: boolean }
  | { path: string; read(): Buffer }
  | { path: string; linkTo: string };

export const yamlEntry = (path: string, data: object): Entry => ({
  path,
  text: stringify(data, { version: '1.1', aliasDuplicateObjects: false }),
});

export const cannotExport = (what: string, cure: string): never => {
  throw new AssizeError('usage', `Cannot export ${what}. ${cure}`);
};

/** A file name that the format allows. */
export const legalName = (name: string): string =>
  name
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[.-]+|-+$/g, '')
    .slice(-100)
    .replace(/^[.-]+/, '') || 'unnamed';

/** The format orders by name, so each name starts with its place among `count`. */
export const numbered = (index: number, count: number, name: string): string =>
  `${String(index + 1).padStart(String(count).length, '0')}-${legalName(name).replaceAll('.', '-')}`;
