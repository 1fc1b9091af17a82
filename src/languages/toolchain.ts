import { realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { readNote, writeNote } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, listFolder } from '../support/files.js';
import { findProgram } from '../support/find-program.js';
import { hashOf } from '../support/hash.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { printableLine, shorten } from '../support/text.js';
import type { Language } from './language.js';
import { fillWords, mentions, type Placeholders } from './placeholders.js';

/** A language's tool is not installed. */
export class MissingToolchain extends AssizeError {}

/** A language's tool as it is on this machine. */
export interface Toolchain {
  version: string;
  /** Changes when the tool does. */
  identity: string;
  placeholders: Placeholders;
  /** What its programs may read, and what its compiler may. */
  runPaths: readonly string[];
  compilePaths: readonly string[];
}

interface Probe {
  tool: string;
  stamp: string;
  version: string;
  linksStatically: boolean;
}

const RUN_PATHS = [
  '/lib',
  '/lib64',
  '/usr/lib',
  '/usr/lib64',
  '/etc/ld.so.cache',
  '/dev/urandom',
  '/nix/store',
  '{tool}',
  '{prefix}/lib',
  '{prefix}/lib64',
];
const COMPILE_PATHS = [
  '/bin',
  '/usr/bin',
  '/usr/include',
  '/usr/libexec',
  '/usr/local/include',
  '{prefix}/bin',
  '{prefix}/include',
  '{prefix}/libexec',
];
/** What a shell script needs, whatever toolchains there are. */
export const SHELL_PATHS: readonly string[] = [...RUN_PATHS, ...COMPILE_PATHS].filter((path) => path.startsWith('/'));
const SHIM_VARIABLES = ['PYENV_VERSION', 'RUSTUP_TOOLCHAIN', 'JAVA_HOME', 'GOROOT'];

const stampOf = (path: string): string => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${path} ${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
};

// Asked from the root folder, since shims obey version files in the current one, which may hold submissions.
const ask = async (language: Language, tool: string, args: readonly string[]): Promise<string> => {
  const { execa } = await import('execa');
  const { failed, stdout, stderr, shortMessage } = await execa(tool, args, {
    cwd: '/',
    stdin: 'ignore',
    reject: false,
    timeout: 60_000,
  });
  if (failed) {
    const reason = shorten(printableLine(stderr || shortMessage || ''), 300);
    throw new MissingToolchain(
      'system',
      `${language.name} needs ${tool}, which does not work (${reason}). Install it: ${language.install}`,
    );
  }
  return `${stdout}\n${stderr}`.trim();
};

const locate = async (language: Language, found: string): Promise<string> => {
  const answer = language.locate === undefined ? '' : await ask(language, found, language.locate);
  const place = /^(?:\s*java\.home = )?(\/.*)$/m.exec(answer)?.[1] ?? found;
  const real = isFolder(place) ? join(place, 'bin', basename(found)) : place;
  const tool = isFile(real) ? real : found;
  // Programs such as clang++ are links that act by the name they were called by.
  return language.locate === undefined ? tool : realpathSync(tool);
};

const probe = async (language: Language, found: string): Promise<Probe> => {
  const tool = await locate(language, found);
  const archives = mentions(language.compile, 'static')
    ? ['libc.a', 'libm.a', ...(language.id === 'c' ? [] : ['libstdc++.a'])]
    : [];
  const [version, ...places] = await Promise.all([
    ask(language, tool, language.version),
    ...archives.map((archive) => ask(language, tool, [`-print-file-name=${archive}`])),
  ]);
  return {
    tool,
    stamp: stampOf(tool),
    version: printableLine(version.split('\n')[0]!),
    linksStatically: places.every((place) => place.startsWith('/')),
  };
};

const esbuildPath = (): string => {
  const wrapper = createRequire(join(PACKAGE_ROOT, 'package.json')).resolve('esbuild');
  return createRequire(wrapper).resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
};

const expandStar = (path: string): string[] =>
  path.endsWith('*')
    ? listFolder(dirname(path))
        .map((name) => join(dirname(path), name))
        .filter((match) => match.startsWith(path.slice(0, -1)))
    : [path];

const assemble = (language: Language, { tool, stamp, version, linksStatically }: Probe): Toolchain => {
  const esbuild = mentions(language.compile, 'esbuild') ? [esbuildPath()] : [];
  const placeholders = {
    tool,
    prefix: dirname(dirname(realpathSync(tool))),
    static: linksStatically ? ['-static'] : [],
    esbuild,
  };
  const runPaths = fillWords([...RUN_PATHS, ...(language.readable ?? [])], placeholders).flatMap(expandStar);
  return {
    version,
    identity: hashOf(stamp, version, String(linksStatically), ...esbuild.map(stampOf)),
    placeholders,
    runPaths,
    compilePaths: [...runPaths, ...fillWords(COMPILE_PATHS, placeholders), ...esbuild],
  };
};

const resolveToolchain = async (language: Language, afresh: boolean): Promise<Toolchain> => {
  const found = language.tool.map(findProgram).find((path) => path !== undefined);
  if (found === undefined) {
    throw new MissingToolchain(
      'system',
      `${language.name} needs ${language.tool[0]}, which is not installed. Install it: ${language.install}`,
    );
  }
  const asked = [language.id, language.locate, language.version, mentions(language.compile, 'static')];
  const key = hashOf(stampOf(found), JSON.stringify([asked, SHIM_VARIABLES.map((name) => process.env[name])]));
  let known = afresh ? undefined : readNote<Probe>('toolchains', key);
  if (known === undefined || known.stamp !== stampOf(known.tool)) {
    known = await probe(language, found);
    writeNote('toolchains', key, known);
  }
  return assemble(language, known);
};

const resolved = new WeakMap<Language, Promise<Toolchain>>();

/** Finds the real program behind any shim. The answer is cached until the tool's file changes, or `afresh`. */
export const findToolchain = (language: Language, afresh = false): Promise<Toolchain> => {
  const toolchain = (afresh ? undefined : resolved.get(language)) ?? resolveToolchain(language, afresh);
  resolved.set(language, toolchain);
  toolchain.catch(() => resolved.delete(language));
  return toolchain;
};
