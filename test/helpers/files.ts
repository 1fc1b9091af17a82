import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A new folder holding `files` (relative path to content). It is removed when the run ends. */
export const folderWith = (files = {}) => {
  const folder = mkdtempSync(join(process.env.ASSIZE_TEST_ROOT, 'files-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
};

/** The path of a new file, alone in its folder. */
export const fileWith = (name, content) => join(folderWith({ [name]: content }), name);
