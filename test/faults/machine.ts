// Ways to break the machine under a judge. They reach only the test's own processes, folders and small disks.
import { cpSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa, execaSync } from 'execa';
import { buildRunner } from '../../src/sandbox/build-runner.js';
import { cliPath } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const SHARED_CACHE = process.env.ASSIZE_CACHE_DIR;
await buildRunner();

/** A cache that the test may damage. It starts with the runner, which is slow to build. */
export const ownCache = () => {
  const cache = folderWith();
  cpSync(join(SHARED_CACHE, 'runner'), join(cache, 'runner'), { recursive: true });
  return cache;
};

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** The judge may be writing in it meanwhile. */
export const deleteFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 1 });

const readProc = (pid, file) => {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
};

/** The living processes under `root`, each with the names of those that lead down to it, as in "runner/gcc/cc1". */
export const descendantsOf = (root, prefix = '') =>
  (readProc(root, `task/${root}/children`).match(/\d+/g) ?? []).flatMap((pid) => {
    const [, name, state] = /\((.*)\) (\S)/.exec(readProc(pid, 'stat')) ?? [];
    const path = prefix + name;
    return name === undefined || state === 'Z' ? [] : [{ pid: Number(pid), path }, ...descendantsOf(pid, `${path}/`)];
  });

export const COMPILER_CHILD = /^runner\/gcc\/cc1$/;

/** Resolves to a descendant whose path matches, or to undefined once `root` is gone or `shouldStop` says so. */
export const findDescendant = async (root, pattern, shouldStop = () => false) => {
  while (!shouldStop() && readProc(root, 'stat') !== '') {
    const found = descendantsOf(root).find(({ path }) => pattern.test(path));
    if (found !== undefined) {
      return found.pid;
    }
    await setTimeout(5);
  }
  return undefined;
};

/** Resolves to whether it killed one. */
export const killDescendant = async (root, pattern, { signal = 'SIGKILL', shouldStop = () => false } = {}) => {
  const pid = await findDescendant(root, pattern, shouldStop);
  try {
    return pid !== undefined && process.kill(pid, signal);
  } catch {
    return false;
  }
};

const DISK_BYTES = 4 << 20;
const TMPFS_TYPE = 0x01021994;

/**
 * Starts the command with a temporary folder that is a disk of 4 MiB, in memory and in a mount namespace of its own. The
 * disk goes when the command does.
 */
export const assizeOnSmallDisk = (context, args, cache) => {
  needs(context, 'unshare', 'mount');
  const canMount = !execaSync('unshare', ['-rm', 'true'], { reject: false }).failed;
  context.skip(!canMount && process.env.CI !== 'true', 'this user may not make a mount namespace');
  const temporary = folderWith();
  const script = `mount -t tmpfs -o size=${DISK_BYTES} tmpfs "$TMPDIR" && exec "$@"`;
  const command = execa('unshare', ['-rm', 'sh', '-c', script, 'sh', process.execPath, cliPath(), ...args], {
    env: { TMPDIR: temporary, ASSIZE_CACHE_DIR: cache },
    reject: false,
    stdin: 'ignore',
  });
  context.onTestFinished(async () => {
    command.kill('SIGKILL');
    await command;
  });
  const folder = `/proc/${command.pid}/root${temporary}`;
  const filler = join(folder, 'filler');
  const disk = {
    folder,
    fill: (bytesLeft = 0) => {
      const { type, blocks, bavail, bsize } = statfsSync(folder);
      if (type !== TMPFS_TYPE || blocks * bsize !== DISK_BYTES) {
        throw new Error('The small disk is not mounted.');
      }
      try {
        writeFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - bytesLeft)), { flag: 'a' });
      } catch (error) {
        // The judge may have taken some of the room meanwhile. The disk is full all the same.
        if (error.code !== 'ENOSPC') {
          throw error;
        }
      }
    },
    free: () => rmSync(filler, { force: true }),
  };
  return { command, disk };
};

/** A C program with the number that it read in `n`. It takes the compiler a moment, so that a test can catch it at work. */
export const cProgram = (body, slowness = 0) => {
  const macros = Array.from({ length: slowness }, (_, level) => `#define M${level + 1} ${`M${level} `.repeat(10)}\n`);
  const headers = ['stdio', 'stdlib', 'unistd'].map((name) => `#include <${name}.h>\n`).join('');
  return `${headers}#define M0 ;\n${macros.join('')}M${slowness}\nint main() { int n; scanf("%d", &n); ${body}; }\n`;
};

export const DOUBLES = 'printf("%d", 2 * n)';

export const submissionOf = (text, language = 'c') => ({
  language,
  files: [{ name: `a.${language}`, content: Buffer.from(text) }],
});
