import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { JudgeResult } from '../model/result.js';
import { checkedValue, withChecksum } from '../support/checksum.js';
import { writeAtomically } from '../support/files.js';

/** A file that marks a folder as holding the results of a grading. */
export const JOURNAL_MARK = '.journal/README';

/** The file that a grading locks while it writes to the folder. */
export const LOCK_FILE = '.journal/lock';

/**
 * Saves each judgement as it ends, under the hash of everything that decided it, so that a grading can resume. Nothing
 * needs invalidating: a changed source, test, limit or checker has another hash.
 */
export class Journal {
  readonly #folder: string;
  readonly #used = new Set<string>();

  constructor(out: string) {
    this.#folder = join(out, '.journal');
    // Written now, so that a folder that cannot be written is reported before any judging.
    writeAtomically(
      join(out, JOURNAL_MARK),
      'Finished judgements, kept so that `assize grade` can resume. Safe to delete.\n',
    );
    this.#used.add(basename(JOURNAL_MARK)).add(basename(LOCK_FILE));
  }

  /** Undefined if it is missing or damaged. */
  #load(key: string): unknown {
    this.#used.add(`${key}.json`);
    try {
      return checkedValue(key, readFileSync(join(this.#folder, `${key}.json`), 'utf8'));
    } catch {
      return undefined;
    }
  }

  #save(key: string, value: unknown): void {
    writeAtomically(join(this.#folder, `${key}.json`), withChecksum(key, value));
  }

  read(key: string): JudgeResult | undefined {
    return this.#load(key) as JudgeResult | undefined;
  }

  /** The value saved under `key`, or else the result of `work`, which is then saved. For values other than judgements. */
  async remember<Value>(
    key: string,
    isValid: (value: unknown) => value is Value,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const saved = this.#load(key);
    if (isValid(saved)) {
      return saved;
    }
    const value = await work();
    this.#save(key, value);
    return value;
  }

  /** A failure of the judge is not kept, so the next run tries again. */
  write(key: string, result: JudgeResult): void {
    if (![result, ...result.tests].some(({ verdict }) => verdict === 'JE')) {
      this.#save(key, result);
    }
  }

  /** Removes the saved results that this grading did not ask for. */
  removeUnused(): void {
    for (const name of readdirSync(this.#folder).filter((file) => !this.#used.has(file))) {
      rmSync(join(this.#folder, name), { force: true, recursive: true });
    }
  }
}
