import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { requireRoom } from '../../support/disk.js';
import { fileError } from '../../support/errors.js';
import { SPARE_BYTES } from '../db/data-folder.js';
import type { Core } from './core.js';

const CHECK_MS = 250;

/** Folders for what tasks write. They are in the data folder, which no submission can read. */
export class TaskFolders {
  readonly #root: string;
  readonly #closing = new AbortController();
  readonly #working = new Set<Promise<unknown>>();

  constructor({ options, onClose }: Core) {
    this.#root = join(options.data, '.tasks');
    // A server that was killed may have left some.
    rmSync(this.#root, { recursive: true, force: true });
    onClose(() => {
      this.#closing.abort();
      return Promise.allSettled(this.#working);
    });
  }

  /** Gives `work` an empty folder, and removes it afterwards. Also aborts it if the disk fills up or the server stops. */
  use<Result>(signal: AbortSignal, work: (folder: string, signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const working = this.#use(signal, work).finally(() => this.#working.delete(working));
    this.#working.add(working);
    return working;
  }

  async #use<Result>(
    signal: AbortSignal,
    work: (folder: string, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const full = new AbortController();
    const stop = AbortSignal.any([signal, full.signal, this.#closing.signal]);
    stop.throwIfAborted();
    const folder = await mkdir(this.#root, { recursive: true, mode: 0o700 })
      .then(() => mkdtemp(join(this.#root, 'task-')))
      .catch((error: unknown) => Promise.reject(fileError('system', 'write', this.#root, error)));
    const timer = setInterval(() => {
      try {
        requireRoom(folder, SPARE_BYTES);
      } catch (error) {
        full.abort(error);
      }
    }, CHECK_MS);
    try {
      return await work(folder, stop);
    } finally {
      clearInterval(timer);
      await rm(folder, { recursive: true, force: true });
    }
  }
}
