import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { JudgeResult } from '../model/result.js';
import { writeAtomically } from '../support/files.js';

/** Found in every folder that a grading has written to. */
export const JOURNAL_MARK = '.journal/README';

/**
 * Each finished judgement, saved the moment it ends under the hash of all that decided it. That is all that resuming
 * takes: a changed source, test, limit or checker has another hash.
 */
export class Journal {
  readonly #folder: string;
  readonly #used = new Set<string>();

  constructor(out: string) {
    this.#folder = join(out, '.journal');
    // Shows at once, and not after the first judgement, whether the folder can be written.
    writeAtomically(
      join(out, JOURNAL_MARK),
      'Finished judgements, kept so that `assize grade` can resume. Safe to delete.\n',
    );
    this.#used.add('README');
  }

  /** Undefined if it is missing or damaged. */
  #load(key: string): Record<string, unknown> | undefined {
    this.#used.add(`${key}.json`);
    try {
      const saved = JSON.parse(readFileSync(join(this.#folder, `${key}.json`), 'utf8'));
      return saved.schema === 1 ? saved : undefined;
    } catch {
      return undefined;
    }
  }

  read(key: string): JudgeResult | undefined {
    const result = this.#load(key);
    return Array.isArray(result?.tests) ? (result as unknown as JudgeResult) : undefined;
  }

  /** For work other than a judgement: what was saved, or else what `work` gives, which is then saved. */
  async remember<Value>(
    key: string,
    isWhole: (value: unknown) => value is Value,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const saved = this.#load(key)?.value;
    if (isWhole(saved)) {
      return saved;
    }
    const value = await work();
    writeAtomically(join(this.#folder, `${key}.json`), JSON.stringify({ schema: 1, value }));
    return value;
  }

  /** A failure of the judge is not kept, so the next run tries again. */
  write(key: string, result: JudgeResult): void {
    if (![result, ...result.tests].some(({ verdict }) => verdict === 'JE')) {
      writeAtomically(join(this.#folder, `${key}.json`), JSON.stringify(result));
    }
  }

  /** Removes what this grading had no use for. */
  tidy(): void {
    for (const name of readdirSync(this.#folder).filter((file) => !this.#used.has(file))) {
      rmSync(join(this.#folder, name), { force: true, recursive: true });
    }
  }
}
