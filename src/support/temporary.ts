import { draftPath } from './cache.js';
import { type FolderFiles, removeQuietly, workInFolder } from './work-folder.js';

/** Shows that a folder with no other fixed file is still the same folder. */
const MARKER = '.in-use';

/**
 * Gives `work` a new folder that holds `files`, and removes it afterwards. No sandboxed program can read the folder. Throws
 * a MachineFault if the folder is deleted meanwhile, or if a file changes that `mayChange` does not name.
 */
export const withFiles = async <Result>(
  files: FolderFiles,
  work: (folder: string) => Promise<Result>,
  mayChange: readonly string[] = [],
): Promise<Result> => {
  const folder = draftPath();
  const fixed = Object.keys(files).filter((name) => !mayChange.includes(name));
  try {
    return await (fixed.length > 0
      ? workInFolder(folder, files, fixed, () => work(folder))
      : workInFolder(folder, { ...files, [MARKER]: '' }, [MARKER], () => work(folder)));
  } finally {
    removeQuietly(folder);
  }
};
