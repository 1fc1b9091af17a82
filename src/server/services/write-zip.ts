import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type ReadStreamOptions, ZipFile } from 'yazl';

export interface ZipEntry extends Partial<ReadStreamOptions> {
  name: string;
  /** Called once the entries before it are written. */
  open(): Readable;
}

/** Holds one entry open at a time. */
export const writeZip = async (entries: readonly ZipEntry[], out: Writable, signal?: AbortSignal): Promise<void> => {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on('error', (error) => output.destroy(error));
  // The zip would leave the entry that it is reading open if `out` were closed early.
  let reading: Readable | undefined;
  for (const { name, open, ...options } of entries) {
    zip.addReadStreamLazy(name, options, (done) => {
      reading = open().on('error', (error) => output.destroy(error));
      done(null, reading);
    });
  }
  zip.end();
  await pipeline(output, out, signal ? { signal } : {}).finally(() => reading?.destroy());
};
