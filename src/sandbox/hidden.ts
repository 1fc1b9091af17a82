import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin } from '../support/files.js';

const realPathOf = (path: string): string[] => {
  try {
    return [realpathSync.native(path)];
  } catch {
    return [];
  }
};

/** A folder may be hidden before it is made. */
const eventualPathOf = (path: string): string =>
  realPathOf(path)[0] ?? join(eventualPathOf(dirname(path)), basename(path));

const entriesOf = (folder: string): Dirent[] => {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // What cannot be listed cannot be granted.
    return [];
  }
};

/** Landlock can only grant. So a folder that holds something hidden is replaced by the rest of its content. */
const carve = (path: string, hidden: readonly string[]): string[] => {
  const inside = hidden.filter((secret) => isWithin(secret, path));
  if (inside.length === 0) {
    return [path];
  }
  if (inside.includes(path)) {
    return [];
  }
  // A link needs no rule of its own, and a rule would grant its target.
  const entries = entriesOf(path).filter((entry) => !entry.isSymbolicLink());
  return entries.flatMap((entry) => carve(join(path, entry.name), inside));
};

/** The files and folders that no program may read, even when they lie in a system folder. */
export class HiddenPaths {
  readonly #given = new Set<string>();
  readonly #paths: string[] = [];
  #carved = new WeakMap<readonly string[], string[]>();

  add(path: string): void {
    if (!this.#given.has(path)) {
      this.#given.add(path);
      this.#paths.push(eventualPathOf(resolve(path)));
      this.#carved = new WeakMap();
    }
  }

  /** `roots` without anything hidden. A root that itself lies inside a hidden folder stays, as it was asked for. */
  cutFrom(roots: readonly string[]): string[] {
    const carved =
      this.#carved.get(roots) ?? [...new Set(roots.flatMap(realPathOf))].flatMap((root) => carve(root, this.#paths));
    this.#carved.set(roots, carved);
    return carved;
  }
}
