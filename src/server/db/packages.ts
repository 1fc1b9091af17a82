import { randomBytes } from 'node:crypto';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { requireRoom } from '../../support/disk.js';
import { fileError } from '../../support/errors.js';
import { listFolder } from '../../support/files.js';
import { SPARE_BYTES } from './data-folder.js';
import type { UploadOrigin } from './problems.js';

/** Within the data folder. It holds each uploaded zip as KEY.zip, which never changes. */
export const PACKAGES_FOLDER = 'problems';
/** What is here can be made again from the zips. */
const UNPACKED_FOLDER = 'unpacked';
const PARTIAL_ENDING = '.part';

const syncFolder = async (path: string): Promise<void> => {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
};

/** The files of uploaded problems. They are named by random keys, and never by anything that a user chose. */
export class PackageFiles {
  readonly #data: string;
  readonly #zips: string;
  readonly #unpacked: string;

  constructor(data: string) {
    this.#data = resolve(data);
    this.#zips = join(this.#data, PACKAGES_FOLDER);
    this.#unpacked = join(this.#data, UNPACKED_FOLDER);
  }

  pathsOf({ key }: Pick<UploadOrigin, 'key'>): { zipPath: string; folder: string } {
    return { zipPath: join(this.#zips, `${key}.zip`), folder: join(this.#unpacked, key) };
  }

  /** Writes a file that waits for `keep` or `discard`. Rejects with the error of `chunks`, if they fail. */
  async receive(chunks: AsyncIterable<Buffer>, expectedBytes: number): Promise<UploadOrigin> {
    const upload: UploadOrigin = { kind: 'upload', key: randomBytes(32).toString('hex'), bytes: 0 };
    const path = this.#partialPath(upload);
    const cannotWrite = (error: unknown): never => {
      throw fileError('system', 'write', path, error);
    };
    requireRoom(this.#data, expectedBytes + SPARE_BYTES);
    await mkdir(this.#zips, { recursive: true, mode: 0o700 }).catch(cannotWrite);
    const file = await open(path, 'ax', 0o600).catch(cannotWrite);
    try {
      for await (const chunk of chunks) {
        await file.appendFile(chunk).catch(cannotWrite);
        upload.bytes += chunk.length;
      }
      await file.sync().catch(cannotWrite);
      return upload;
    } catch (error) {
      await this.discard(upload);
      throw error;
    } finally {
      await file.close();
    }
  }

  /** The zip is on the disk when this resolves. */
  async keep(upload: UploadOrigin): Promise<void> {
    await rename(this.#partialPath(upload), this.pathsOf(upload).zipPath);
    await syncFolder(this.#zips);
    await syncFolder(this.#data);
  }

  /** Does nothing after `keep`. */
  discard(upload: UploadOrigin): Promise<void> {
    return rm(this.#partialPath(upload), { force: true });
  }

  removeUnpacked(upload: UploadOrigin): Promise<void> {
    return rm(this.pathsOf(upload).folder, { recursive: true, force: true });
  }

  removeZip(upload: UploadOrigin): Promise<void> {
    return rm(this.pathsOf(upload).zipPath, { force: true });
  }

  /** For the start: removes interrupted uploads, and what was unpacked for any version but those `inUse`. */
  async sweep(inUse: readonly UploadOrigin[]): Promise<void> {
    const keys = new Set(inUse.map(({ key }) => key));
    const partial = listFolder(this.#zips).filter((name) => name.endsWith(PARTIAL_ENDING));
    const unused = listFolder(this.#unpacked).filter((name) => !keys.has(name));
    for (const path of [
      ...partial.map((name) => join(this.#zips, name)),
      ...unused.map((name) => join(this.#unpacked, name)),
    ]) {
      await rm(path, { recursive: true, force: true });
    }
  }

  #partialPath({ key }: UploadOrigin): string {
    return join(this.#zips, key + PARTIAL_ENDING);
  }
}
