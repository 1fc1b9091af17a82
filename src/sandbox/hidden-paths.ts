import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin } from '../support/files.js';

const realPathOf = (path: string): string | undefined => {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
};

/** The real path that `path` will have, since a folder may be hidden before it is made. */
const futureRealPathOf = (path: string): string =>
  realPathOf(path) ?? join(futureRealPathOf(dirname(path)), basename(path));

const entriesOf = (folder: string): Dirent[] => {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // What cannot be listed cannot be granted.
    return [];
  }
};

/** Landlock can only grant. So a folder that holds something hidden is replaced by the rest of its content. */
const excludeHidden = (path: string, hidden: readonly string[]): string[] => {
  const inside = hidden.filter((hiddenPath) => isWithin(hiddenPath, path));
  if (inside.length === 0) {
    return [path];
  }
  if (inside.includes(path)) {
    return [];
  }
  // A link needs no rule of its own, and a rule would grant its target.
  const entries = entriesOf(path).filter((entry) => !entry.isSymbolicLink());
  return entries.flatMap((entry) => excludeHidden(join(path, entry.name), inside));
};

/** The files and folders that no program may read, even when they lie in a system folder. */
export class HiddenPaths {
  readonly #given = new Set<string>();
  readonly #paths: string[] = [];
  /** The results of `excludeFrom`, by its argument. */
  #cache = new WeakMap<readonly string[], string[]>();

  get all(): string[] {
    return [...this.#paths];
  }

  add(path: string): void {
    if (!this.#given.has(path)) {
      this.#given.add(path);
      this.#paths.push(futureRealPathOf(resolve(path)));
      this.#cache = new WeakMap();
    }
  }

  /** `roots` without anything hidden. A root that itself lies inside a hidden folder stays, as it was asked for. */
  excludeFrom(roots: readonly string[]): string[] {
    let visible = this.#cache.get(roots);
    if (visible === undefined) {
      const realRoots = new Set(roots.map(realPathOf).filter((root) => root !== undefined));
      visible = [...realRoots].flatMap((root) => excludeHidden(root, this.#paths));
      this.#cache.set(roots, visible);
    }
    return visible;
  }
}
