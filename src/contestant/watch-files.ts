import { basename, resolve } from 'node:path';
import { watch } from 'chokidar';
import { messageOf } from '../support/errors.js';

/** One save can be several events, as when an editor empties a file and then writes it. */
const QUIET_MS = 60;

export interface FileWatcher {
  close(): Promise<void>;
}

export interface WatchHandlers {
  /** Gets the absolute paths that were added, changed or removed. */
  onChange(paths: readonly string[]): void;
  onWarning(message: string): void;
}

/** Watches files and whole folders, but for the hidden files in them. Resolves once no change can be missed. */
export const watchFiles = async (
  paths: readonly string[],
  { onChange, onWarning }: WatchHandlers,
): Promise<FileWatcher> => {
  const roots = paths.map((path) => resolve(path));
  const isIgnored = (path: string): boolean => /^(?:\.|node_modules$)/.test(basename(path)) && !roots.includes(path);
  const watcher = watch(roots, { ignoreInitial: true, ignorePermissionErrors: true, ignored: isIgnored });
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    const batch = [...changed];
    changed.clear();
    timer = undefined;
    onChange(batch);
  };
  watcher.on('all', (_, path) => {
    // A file that never stops changing, such as a log, must not hold back the others.
    if (!changed.has(path)) {
      changed.add(path);
      clearTimeout(timer);
      timer = setTimeout(flush, QUIET_MS);
    }
  });
  let hasWarned = false;
  watcher.on('error', (error) => {
    if (!hasWarned) {
      hasWarned = true;
      onWarning(`Some saves may be missed: ${messageOf(error)}. Set CHOKIDAR_USEPOLLING=1 to watch by polling.`);
    }
  });
  await new Promise<void>((ready) => watcher.once('ready', ready));
  return {
    close: () => {
      clearTimeout(timer);
      return watcher.close();
    },
  };
};
