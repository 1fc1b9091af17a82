// The cache is addressed by content and never changed in place: an entry is built under a private name and then
// renamed. Any number of judges can share it with no lock, and one that is killed leaves no half entry.

import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AssizeError, fileError } from './errors.js';
import { uniqueName, writeAtomically } from './files.js';

const cacheError = (path: string, cause: unknown): AssizeError => {
  const { message } = fileError('system', 'write the cache at', path, cause);
  return new AssizeError('system', `${message} ASSIZE_CACHE_DIR moves the cache.`, { cause });
};

const makeFolder = (path: string): string => {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return realpathSync.native(path);
  } catch (error) {
    throw cacheError(path, error);
  }
};

export const cacheRoot = (): string => {
  const { ASSIZE_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return makeFolder(resolve(ASSIZE_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'assize')));
};

const publish = (draft: string, entry: string): void => {
  try {
    makeFolder(dirname(entry));
    renameSync(draft, entry);
  } catch (error) {
    // Losing the race is fine: the winner's entry has the same content.
    if (!existsSync(entry)) {
      throw cacheError(entry, error);
    }
  }
};

const building = new Map<string, Promise<void>>();

const build = async (entry: string, fill: (folder: string) => Promise<void>): Promise<void> => {
  const draft = makeFolder(join(cacheRoot(), 'drafts', uniqueName()));
  try {
    await fill(draft);
    publish(draft, entry);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
};

/** The folder cached as `kind`/`key`, which `fill` makes if it is missing. Nothing is kept if `fill` throws. */
export const cachedFolder = async (
  kind: string,
  key: string,
  fill: (folder: string) => Promise<void>,
): Promise<string> => {
  const entry = join(cacheRoot(), kind, key);
  // If another caller is building this entry, wait. Its failure may be its own cancellation, so that is not passed on.
  while (building.has(entry)) {
    await building.get(entry)?.catch(() => undefined);
  }
  if (!existsSync(entry)) {
    const pending = build(entry, fill).finally(() => building.delete(entry));
    building.set(entry, pending);
    await pending;
  }
  return entry;
};

/** The path of a file cached as `kind`/`key`. */
export const cachedFile = (kind: string, key: string, content: Uint8Array): string => {
  const entry = join(cacheRoot(), kind, key);
  if (!existsSync(entry)) {
    writeEntry(entry, content);
  }
  return entry;
};

const writeEntry = (entry: string, content: string | Uint8Array): void => {
  try {
    writeAtomically(entry, content);
  } catch (error) {
    throw cacheError(entry, (error as Error).cause);
  }
};

/** A value saved by `writeNote`, or undefined if it is missing or damaged. */
export const readNote = <Value>(kind: string, key: string): Value | undefined => {
  try {
    return JSON.parse(readFileSync(join(cacheRoot(), kind, `${key}.json`), 'utf8'));
  } catch {
    return undefined;
  }
};

export const writeNote = (kind: string, key: string, value: unknown): void =>
  writeEntry(join(cacheRoot(), kind, `${key}.json`), JSON.stringify(value));
