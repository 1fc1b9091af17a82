import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { type CacheEntry, cachedEntry } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { readBounded } from '../support/files.js';
import { findProgram } from '../support/find-program.js';
import { hashOf } from '../support/hash.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { MIB } from '../support/units.js';

const SOURCES = join(PACKAGE_ROOT, 'src/sandbox/native');
const FLAGS = ['-O2', '-std=gnu11', '-Wall', '-Wextra', '-Werror'];
const MAX_RUNNER_BYTES = 64 * MIB;

// Tried in order. Static linking keeps the runner's memory small, and a child's peak starts from its parent's. A newer
// compiler's new warning must not stop a user, so the last attempt allows warnings; the tests allow none.
const EXTRA_FLAGS = [['-static'], [], ['-Wno-error']];

const compileRunner = async (files: readonly string[], folder: string): Promise<void> => {
  const compiler = findProgram('cc') ?? findProgram('gcc') ?? findProgram('clang');
  if (compiler === undefined) {
    throw new AssizeError(
      'system',
      'The sandbox is built on first use and needs a C compiler. Install one: apt install gcc',
    );
  }
  const sources = files.filter((file) => file.endsWith('.c'));
  let messages = '';
  for (const extraFlags of EXTRA_FLAGS) {
    const args = [...FLAGS, ...extraFlags, ...sources, '-o', join(folder, 'runner')];
    const { failed, stderr } = await execa(compiler, args, { cwd: SOURCES, reject: false, env: { TMPDIR: folder } });
    if (!failed) {
      return;
    }
    messages = stderr.slice(0, 2000);
  }
  throw new AssizeError(
    'system',
    `${compiler} cannot build the sandbox. Install the C library's headers: apt install libc6-dev\n${messages}`,
  );
};

/** The C runner's own path, and its guard. It is compiled into the cache on first use. */
export const buildRunner = async (): Promise<CacheEntry> => {
  const files = readdirSync(SOURCES).sort();
  const key = hashOf(
    process.platform,
    process.arch,
    ...FLAGS,
    ...files.map((file) => readFileSync(join(SOURCES, file))),
  );
  let copy: Buffer = Buffer.alloc(0);
  const { path, guard } = await cachedEntry(
    'runner',
    key,
    (folder) => compileRunner(files, folder),
    // Compiling it again would hold up every job for seconds.
    async (folder) => writeFileSync(join(folder, 'runner'), copy, { mode: 0o755 }),
  );
  copy = readBounded(join(path, 'runner'), MAX_RUNNER_BYTES, 'system');
  return { path: join(path, 'runner'), guard };
};
