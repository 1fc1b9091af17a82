import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { findPath } from '../formats/code.js';
import { mayName } from '../formats/links.js';
import { stampOf } from '../support/file-guard.js';
import { isFile, isWithin, realPathOf } from '../support/files.js';
import { hashOf } from '../support/hash.js';

export const IMAGE_TYPES: ReadonlyMap<string, string> = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.svg', 'image/svg+xml'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.avif', 'image/avif'],
  ['.bmp', 'image/bmp'],
]);

export const extensionOf = (path: string): string => extname(path).toLowerCase();

const isPicture = (path: string): boolean => IMAGE_TYPES.has(extensionOf(path)) || extensionOf(path) === '.pdf';

/** Packages keep these beside the statement. Polygon's problem-properties.json holds the tutorial. */
const EDITORIAL =
  /^(solutions?|tutorial|editorial|analysis|soluzione|problem-properties)([._]\w{2,3}([-_]\w+)?)?\.(tex|md|html|pdf|json)$/i;
const JURY_FOLDER = /^(solutions?|sol|submissions|editorials?|tests?|testdata|secret|data)\//i;

export interface FileRules {
  /** The package's folder. */
  directory: string;
  /** The files of the secret tests and of the solutions. */
  secretPaths: readonly string[];
  /** Where the addresses of served files start. */
  filesUrl: string;
}

export interface ServedFile {
  name: string;
  path: string;
  /** It was made for the statement, and is lost with the cache. */
  isCached?: boolean;
}

/** The only way from a name in a statement to a file. It lists the files that the site may then serve. */
export class StatementFiles {
  /** By the key in each one's address. */
  readonly served = new Map<string, ServedFile>();
  readonly #root: string;
  readonly #url: string;
  readonly #secrets: Set<string>;
  readonly #secretFolders: string[];
  readonly #ownFolder: string | undefined;
  readonly #folders: string[];

  constructor(
    { directory, secretPaths, filesUrl }: FileRules,
    statementPath = '',
    imageFolders: readonly string[] = [],
  ) {
    this.#root = realPathOf(directory);
    this.#url = filesUrl;
    this.#secrets = new Set(secretPaths.map(realPathOf));
    this.#secretFolders = [...new Set(secretPaths.map((path) => realPathOf(dirname(path))))].filter(
      (folder) => folder !== this.#root && isWithin(folder, this.#root),
    );
    const folder = realPathOf(dirname(statementPath));
    this.#ownFolder = folder !== this.#root && isWithin(folder, this.#root) ? folder : undefined;
    this.#folders = [folder, ...imageFolders.map(realPathOf), this.#root];
  }

  /** For a file that the package itself declares public. A link may still lead anywhere. */
  mayAttach(path: string): boolean {
    const real = realPathOf(path);
    return isFile(real) && this.#isInside(real) && !this.#secrets.has(real);
  }

  /** The file that a statement means by a name, with the first of `extensions` that there is. */
  find(name: string, extensions: readonly string[] = ['']): string | undefined {
    // A Kattis statement may name a file from the contest's folder.
    const names = name.includes('\0') ? [] : [name, name.replace(/^[\w-]+\/(?=(problem_)?statement\/)/, '')];
    const candidates = [...new Set(names)].flatMap((stem) => extensions.map((extension) => stem + extension));
    return candidates
      .flatMap((candidate) => this.#folders.map((folder) => resolve(folder, candidate)))
      .flatMap((path) => (this.#isInside(path) ? (findPath(path) ?? []) : []))
      .map(realPathOf)
      .find((path) => this.#mayRefer(path));
  }

  /** Lets the site serve a file, and returns its address. */
  serve(path: string, name = basename(path)): string {
    return this.#addressOf({ name: basename(name), path }, name + stampOf(path));
  }

  /** For a file in the cache, whose path tells its content. It keeps its address when it is made again. */
  serveCached(path: string, name: string): string {
    return this.#addressOf({ name, path, isCached: true }, name);
  }

  #addressOf(file: ServedFile, version: string): string {
    const key = hashOf(file.path, version).slice(0, 16);
    this.served.set(key, file);
    return `${this.#url}/${key}/${encodeURIComponent(file.name)}`;
  }

  /** Hidden files are out, but the statement's own folder may be hidden, as Polygon's .html is. */
  #isInside(path: string): boolean {
    return mayName(path, this.#root) || mayName(path, this.#ownFolder ?? this.#root);
  }

  /** Outside a folder that is the statement's own, any other kind of file could be the jury's. */
  #mayRefer(path: string): boolean {
    if (!this.mayAttach(path) || EDITORIAL.test(basename(path))) {
      return false;
    }
    if (this.#ownFolder !== undefined && isWithin(path, this.#ownFolder)) {
      return true;
    }
    const isPublicKind = isPicture(path) || extensionOf(path) === '.tex';
    const isSample = isWithin(path, join(this.#root, 'data/sample'));
    const isJurys =
      JURY_FOLDER.test(relative(this.#root, path)) || this.#secretFolders.some((folder) => isWithin(path, folder));
    return isPublicKind && (isSample || !isJurys);
  }
}
