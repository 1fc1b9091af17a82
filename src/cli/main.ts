#!/usr/bin/env node
// Starts the bundled commands. The engine's compiled code is cached between starts, which saves compiling them each time.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Script } from 'node:vm';

// The build defines these.
declare const COMMANDS_HASH: string;
declare const PACKAGE_VERSION: string;

const readIfThere = (path: string): Buffer | undefined => {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
};

/** Without it the next start is only slower, so a cache that cannot be written is no error. */
const saveCode = async (script: Script, path: string): Promise<void> => {
  const { writeAtomically } = await import('../support/files.js');
  const { cacheRoot } = await import('../support/cache.js');
  cacheRoot();
  writeAtomically(path, script.createCachedData());
};

const start = async (args: readonly string[]): Promise<void> => {
  const [{ Script }, { cachePath }] = await Promise.all([import('node:vm'), import('../support/cache-path.js')]);
  const filename = join(__dirname, 'commands.cjs');
  // Each command compiles other functions, and so keeps its own.
  const saved = join(
    cachePath(),
    'code',
    [COMMANDS_HASH, process.version, process.arch, /^[a-z]{1,12}$/.exec(args[0] ?? '')].join('-'),
  );
  const cachedData = readIfThere(saved);
  // The build makes it one function, all in ASCII.
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} as typeof import('./run.js') };
  script.runInThisContext()(loaded, require, filename);
  await loaded.exports.runCommandLine(args);
  if ((cachedData === undefined || script.cachedDataRejected) && Number(process.exitCode) < 2) {
    await saveCode(script, saved).catch(() => undefined);
  }
};

const args = process.argv.slice(2);

if (args.length === 1 && args[0] === '--version') {
  process.stdout.on('error', () => undefined).write(`${PACKAGE_VERSION}\n`);
} else {
  start(args);
}
