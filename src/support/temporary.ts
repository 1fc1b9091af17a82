import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheRoot } from './cache.js';
import { fileError } from './errors.js';
import { uniqueName } from './files.js';

/** Gives `work` a new folder that holds `files`, and removes it afterwards. No sandboxed program can read the folder. */
export const withFiles = async <Result>(
  files: Readonly<Record<string, string | Uint8Array>>,
  work: (folder: string) => Promise<Result>,
): Promise<Result> => {
  const folder = join(cacheRoot(), 'drafts', uniqueName());
  try {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const [name, content] of Object.entries(files)) {
        writeFileSync(join(folder, name), content);
      }
    } catch (error) {
      throw fileError('system', 'write', folder, error);
    }
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
