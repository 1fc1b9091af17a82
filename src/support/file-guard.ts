// A verdict rests on files: the compiled program, the test, the checker. Anything may delete or damage them meanwhile.
// Reading them for every run would be slow, so their stamps are compared after each, and their content only before the
// first failure is believed.

import { statSync } from 'node:fs';
import { AssizeError, MachineFault } from './errors.js';
import { settleAll } from './promises.js';
import { retryMachineFaults } from './retry.js';

/** Changes whenever the file is written, replaced or removed. Unlike the modification time, the change time cannot be set. */
export const stampOf = (path: string): string => {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return 'missing';
  }
};

export const stampOfAll = (paths: readonly string[]): string => paths.map(stampOf).join();

export interface GuardedFiles {
  /** For messages, as in "The test 03". */
  name: string;
  paths(): readonly string[];
  /** Reads the files, and says whether they hold what they should. Throwing means no. */
  areRight(): boolean;
  remake(): Promise<void>;
  /** What to do if they cannot be made as they were. */
  cure: string;
}

/** Notices when some files change, and makes them again. They must be right when it is created. */
export class FileGuard {
  readonly #files: GuardedFiles;
  #stamp: string;
  #wasRead = false;
  #repairing: Promise<void> | undefined;

  constructor(files: GuardedFiles) {
    this.#files = files;
    this.#stamp = stampOfAll(files.paths());
  }

  get name(): string {
    return this.#files.name;
  }

  /** Where the files are now. */
  get paths(): readonly string[] {
    return this.#files.paths();
  }

  /** Of the files as they were when last known to be right. */
  get stamp(): string {
    return this.#stamp;
  }

  /** With `reads`, it also finds damage that left no stamp, such as a power cut's. That is done only once. */
  isIntactSince(stamp: string, reads: boolean): boolean {
    return stampOfAll(this.paths) === stamp && (!reads || this.#wasRead || this.#read());
  }

  /** For work during which the files changed. A user sees it only if that happens on every try. */
  fault(): MachineFault {
    return new MachineFault(`${this.name} keeps changing on the disk. Find what deletes or writes it.`);
  }

  /** Makes the files again if they are lost or damaged. `reads` looks past their stamps. Throws a MachineFault if that fails. */
  async repair(reads = false): Promise<void> {
    if (this.#repairing === undefined && (reads || !this.isIntactSince(this.#stamp, false))) {
      this.#repairing = this.#remakeIfWrong().finally(() => {
        this.#repairing = undefined;
      });
    }
    await this.#repairing;
  }

  #read(): boolean {
    const stamp = stampOfAll(this.paths);
    try {
      this.#wasRead = this.#files.areRight();
    } catch {
      this.#wasRead = false;
    }
    this.#stamp = this.#wasRead ? stamp : 'damaged';
    return this.#wasRead;
  }

  async #remakeIfWrong(): Promise<void> {
    if (this.#read()) {
      return;
    }
    await this.#files.remake().catch((error: unknown) => {
      throw error instanceof AssizeError
        ? new MachineFault(`${this.name} has changed or is gone, and cannot be made again. ${error.message}`, {
            isFinal: true,
          })
        : error;
    });
    if (!this.#read()) {
      throw new MachineFault(`${this.name} has changed or is gone, and cannot be made as it was. ${this.#files.cure}`);
    }
  }
}

export const repairAll = async (guards: Iterable<FileGuard>): Promise<void> => {
  await settleAll(Array.from(guards, (guard) => guard.repair()));
};

/**
 * The outcome of `work`, if the guarded files stayed as they were. Otherwise they are made again, and a MachineFault
 * calls for another try.
 */
export const requireIntact = async <Result>(
  guards: readonly FileGuard[],
  work: () => Promise<Result>,
  isFailure: (result: Result) => boolean = () => false,
): Promise<Result> => {
  const before = guards.map((guard) => ({ guard, stamp: guard.stamp }));
  const check = async (reads: boolean): Promise<void> => {
    const changed = before.find(({ guard, stamp }) => !guard.isIntactSince(stamp, reads));
    if (changed !== undefined) {
      await repairAll(guards);
      throw changed.guard.fault();
    }
  };
  const result = await work().catch(async (error: unknown) => {
    await check(error instanceof AssizeError);
    throw error;
  });
  await check(isFailure(result));
  return result;
};

/** `requireIntact`, with the further tries. */
export const withIntactFiles = <Result>(
  guards: readonly FileGuard[],
  work: () => Promise<Result>,
  { isFailure, signal }: { isFailure?: (result: Result) => boolean; signal?: AbortSignal | undefined } = {},
): Promise<Result> => retryMachineFaults(() => requireIntact(guards, work, isFailure), signal);
