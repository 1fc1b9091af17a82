import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { CheckerSpec, CodeSpec } from '../model/program.js';
import { STANDARD_CHECKERS, standardChecker } from '../programs/compare/standard.js';
import { AssizeError } from '../support/errors.js';
import { exists, isFolder } from '../support/files.js';
import { suggest } from '../support/suggest.js';
import { isModule } from './is-module.js';

/** The path that exists, allowing for another letter case in its last part, as after a copy from Windows. */
export const findPath = (path: string): string | undefined => {
  if (exists(path)) {
    return path;
  }
  const names = isFolder(dirname(path)) ? readdirSync(dirname(path)) : [];
  const name = names.find((other) => other.toLowerCase() === basename(path).toLowerCase());
  return name === undefined ? undefined : join(dirname(path), name);
};

export const codeAt = (path: string): CodeSpec =>
  isModule(path) ? { kind: 'module', path: resolve(path) } : { kind: 'program', path };

/** A standard checker's name, or a path from `folder`. */
export const checkerNamed = (name: string, folder: string): CheckerSpec => {
  if (standardChecker(name) !== undefined) {
    return { kind: 'standard', name };
  }
  const path = findPath(resolve(folder, name));
  if (path === undefined) {
    throw new AssizeError(
      'usage',
      `The checker "${name}" is neither a file nor a standard checker. ${suggest(name, STANDARD_CHECKERS)}`,
    );
  }
  return codeAt(path);
};
