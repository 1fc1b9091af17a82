import { createWriteStream } from 'node:fs';
import { lstat, mkdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { requireRoom } from './disk.js';
import { fileError } from './errors.js';
import { printableLine } from './text.js';
import { openZip, parentsOf, readEntry, withoutRepeats, type ZipEntry, zipError } from './zip-read.js';

const MAX_LINK_BYTES = 1024;
const MAX_LINK_HOPS = 40;

/** Follows a link as the system will, since `..` after another link does not lead where the text suggests. */
const staysInside = (link: string, targets: ReadonlyMap<string, string>): boolean => {
  const resolved: string[] = [];
  const remaining = link.split('/');
  let hops = 0;
  for (let part = remaining.shift(); part !== undefined; part = remaining.shift()) {
    if (part === '..' && resolved.pop() === undefined) {
      return false;
    }
    if (/^\.{0,2}$/.test(part)) {
      continue;
    }
    const target = targets.get([...resolved, part].join('/').normalize('NFC').toLowerCase());
    if (target === undefined) {
      resolved.push(part);
    } else if (/^\/|^$|\0/.test(target) || ++hops > MAX_LINK_HOPS) {
      return false;
    } else {
      remaining.unshift(...target.split('/'));
    }
  }
  return true;
};

/** Each link's target, by its path in lower case, since some file systems ignore case. Throws for an unsafe link. */
const readLinks = async (zipPath: string, entries: readonly ZipEntry[]): Promise<Map<string, string>> => {
  const links = entries.filter(({ kind }) => kind === 'link');
  const targets = new Map<string, string>();
  // Where case matters, `a/..` passes through the folder `a`, and not through the link `A`.
  const folders = [...parentsOf(entries), ...entries.filter(({ kind }) => kind === 'folder').map(({ path }) => path)];
  const folderKeys = new Set(folders.map((path) => path.toLowerCase()));
  for (const link of links) {
    const key = link.path.toLowerCase();
    const isValid = link.size <= MAX_LINK_BYTES && !targets.has(key) && !folderKeys.has(key);
    targets.set(key, isValid ? (await readEntry(link)).toString().normalize('NFC') : '');
  }
  const bad = links.find(({ path }) => !staysInside(path, targets));
  if (bad !== undefined) {
    throw zipError(zipPath, `the link ${printableLine(bad.path)} leaves its folder or loops. Replace it with a file`);
  }
  return targets;
};

/** Makes a folder one level at a time, so that a link which was already there is never written through. */
const makeFolder = async (root: string, path: string, made: Set<string>): Promise<void> => {
  if (path === '.' || made.has(path)) {
    return;
  }
  await makeFolder(root, dirname(path), made);
  if (!(await lstat(join(root, path)).catch(() => undefined))?.isDirectory()) {
    await mkdir(join(root, path));
  }
  made.add(path);
};

interface ExtractOptions {
  /** Refuse a zip that would leave less than this free on the disk. */
  spareBytes?: number | undefined;
  /** Wait until each file is on the disk, so that a power cut leaves none short. */
  flush?: boolean;
}

/**
 * Unpacks a zip into a folder, and overwrites nothing. Paths, sizes and links are checked before the first write.
 * Damaged content shows only while it is unpacked, so the caller removes the folder after an error.
 */
export const extractZip = async (
  zipPath: string,
  folder: string,
  { spareBytes, flush = false }: ExtractOptions = {},
): Promise<void> => {
  const zip = await openZip(zipPath);
  try {
    const { unique, clashes } = withoutRepeats(zip.entries);
    const parents = parentsOf(unique);
    const clash = unique.find(({ path, kind }) => clashes.has(path) || (kind !== 'folder' && parents.has(path)));
    if (clash !== undefined) {
      throw zipError(zipPath, `it holds two different things named ${printableLine(clash.path)}. Keep one`);
    }
    const targets = await readLinks(zipPath, unique);
    const made = new Set<string>();
    await mkdir(folder, { recursive: true });
    if (spareBytes !== undefined) {
      requireRoom(folder, zip.totals.bytes + spareBytes);
    }
    for (const { path, kind, executable, chunks } of unique) {
      await makeFolder(folder, kind === 'folder' ? path : dirname(path), made);
      if (kind === 'link') {
        await symlink(targets.get(path.toLowerCase()) ?? '', join(folder, path));
      } else if (kind === 'file') {
        await pipeline(
          chunks,
          createWriteStream(join(folder, path), { flags: 'wx', mode: executable ? 0o755 : 0o644, flush }),
        );
      }
    }
  } catch (error) {
    throw fileError('usage', 'unpack into', folder, error);
  } finally {
    zip.close();
  }
};
