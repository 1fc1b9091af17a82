import { realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { machine } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { readNote, writeNote } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, listFolder } from '../support/files.js';
import { findProgram } from '../support/find-program.js';
import { hashOf } from '../support/hash.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { printableLine, shorten } from '../support/text.js';
import { type Language, words } from './language.js';
import { fillWords, mentions, type Placeholders } from './placeholders.js';
import { STATIC_FLAGS } from './static.js';

/** A language's tool is not installed. */
export class MissingToolchain extends AssizeError {}

/** A language's tool as it is on this machine. */
export interface Toolchain {
  version: string;
  /** Changes when the tool does. */
  identity: string;
  placeholders: Placeholders;
  /** What a running program may read. */
  runPaths: readonly string[];
  /** What the compiler may read. */
  compilePaths: readonly string[];
}

/** What running the tool showed. Cached, since a shim or a JVM is slow to start. */
interface ToolInfo {
  tool: string;
  stamp: string;
  version: string;
  linksStatically: boolean;
  packageFolders?: readonly string[];
}

/** The only system paths that a statically linked program may read. */
export const STATIC_PATHS: readonly string[] = ['/dev/urandom', '/usr/lib/locale', '/usr/share/zoneinfo'];
const RUN_PATHS = [
  ...STATIC_PATHS,
  '/lib',
  '/lib64',
  '/usr/lib',
  '/usr/lib64',
  '/etc/ld.so.cache',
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
  // A sysroot, which is named after its target, as in conda's x86_64-conda-linux-gnu.
  `{prefix}/${machine()}-*`,
];
/** What a shell script needs, whatever toolchains there are. */
export const SHELL_PATHS: readonly string[] = [...RUN_PATHS, ...COMPILE_PATHS].filter((path) => path.startsWith('/'));
/** Variables that change which program a shim starts, or where its packages are. */
const TOOL_VARIABLES = words('PYENV_VERSION RUSTUP_TOOLCHAIN JAVA_HOME GOROOT HOME PYTHONUSERBASE PYTHONNOUSERSITE');

const fileStampOf = (path: string): string => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${path} ${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
};

// The tool runs in the root folder, since shims obey version files in the current one, which may hold submissions.
const runTool = async (language: Language, tool: string, args: readonly string[]): Promise<string> => {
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

/** The real program behind a shim, such as pyenv's or rustup's. */
const locateTool = async (language: Language, found: string): Promise<string> => {
  const printed = language.locate === undefined ? '' : await runTool(language, found, language.locate);
  const location = /^(?:\s*java\.home = )?(\/.*)$/m.exec(printed)?.[1] ?? found;
  const real = isFolder(location) ? join(location, 'bin', basename(found)) : location;
  const tool = isFile(real) ? real : found;
  // Programs such as clang++ are links whose behaviour depends on their name, so the link is kept.
  return language.locate === undefined ? tool : realpathSync(tool);
};

/** Asks the tool as it was found, since the real program behind a virtual environment knows nothing of it. */
const findPackageFolders = async (language: Language, found: string): Promise<string[]> => {
  const printed = language.packages === undefined ? '' : await runTool(language, found, language.packages);
  return printed.split('\n').filter((line) => line.startsWith('/'));
};

const staticLibrariesOf = ({ id }: Language): string[] =>
  id === 'c' ? ['libc.a', 'libm.a'] : ['libc.a', 'libm.a', 'libstdc++.a'];

const requireNewEnough = async (language: Language, tool: string, version: string): Promise<void> => {
  if (language.probe !== undefined) {
    await runTool(language, tool, language.probe).catch(() => {
      const message = `${tool} is too old for ${language.name}: it is ${version}. Install ${language.install}.`;
      throw new MissingToolchain('system', message);
    });
  }
};

const inspectTool = async (language: Language, found: string): Promise<ToolInfo> => {
  const tool = await locateTool(language, found);
  const archives = mentions(language.compile, 'static') ? staticLibrariesOf(language) : [];
  const [version, packageFolders, ...archivePaths] = await Promise.all([
    runTool(language, tool, language.version),
    findPackageFolders(language, found),
    ...archives.map((archive) => runTool(language, tool, [`-print-file-name=${archive}`])),
  ]);
  return {
    tool,
    stamp: fileStampOf(tool),
    version: printableLine(version.replace(/\n.*/s, '')),
    linksStatically: archivePaths.every((path) => path.startsWith('/')),
    packageFolders,
  };
};

export const esbuildPath = (): string => {
  const wrapper = createRequire(join(PACKAGE_ROOT, 'package.json')).resolve('esbuild');
  return createRequire(wrapper).resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
};

const expandWildcard = (path: string): string[] =>
  path.endsWith('*')
    ? listFolder(dirname(path))
        .map((name) => join(dirname(path), name))
        .filter((match) => match.startsWith(path.slice(0, -1)))
    : [path];

const toolchainOf = (language: Language, info: ToolInfo): Toolchain => {
  const { tool, stamp, version, linksStatically, packageFolders = [] } = info;
  const esbuild = mentions(language.compile, 'esbuild') ? [esbuildPath()] : [];
  const placeholders = {
    tool,
    prefix: dirname(dirname(realpathSync(tool))),
    packages: packageFolders.join(delimiter),
    static: linksStatically ? STATIC_FLAGS : [],
    esbuild,
  };
  const pathsOf = (templates: readonly string[]): string[] =>
    fillWords(templates, placeholders).flatMap(expandWildcard);
  const runPaths = [...pathsOf([...RUN_PATHS, ...(language.readable ?? [])]), ...packageFolders];
  return {
    version,
    identity: hashOf(stamp, version, placeholders.static.join(' '), ...esbuild.map(fileStampOf)),
    placeholders,
    runPaths,
    compilePaths: [...runPaths, ...pathsOf(COMPILE_PATHS), ...esbuild],
  };
};

const toolchainOfParts = async (language: Language, tool: string): Promise<Toolchain> => {
  const parts = await language.findParts?.(tool);
  if (parts === undefined) {
    const message = `${language.name} needs the compiler that comes with ${tool}, which is not there. Install it: ${language.install}`;
    throw new MissingToolchain('system', message);
  }
  const toolchain = toolchainOf(
    { ...language, readable: [...parts.readable, ...(language.readable ?? [])] },
    { tool, stamp: fileStampOf(tool), version: parts.version, linksStatically: false },
  );
  return { ...toolchain, placeholders: { ...toolchain.placeholders, ...parts.placeholders } };
};

const resolveToolchain = async (language: Language, refresh: boolean): Promise<Toolchain> => {
  const found = language.tool.map(findProgram).find((path) => path !== undefined);
  if (found === undefined) {
    throw new MissingToolchain(
      'system',
      `${language.name} needs ${language.tool[0]}, which is not installed. Install it: ${language.install}`,
    );
  }
  if (language.findParts !== undefined) {
    return toolchainOfParts(language, realpathSync(found));
  }
  const queries = [
    language.id,
    language.locate,
    language.packages,
    language.version,
    mentions(language.compile, 'static'),
  ];
  const key = hashOf(fileStampOf(found), JSON.stringify([queries, TOOL_VARIABLES.map((name) => process.env[name])]));
  let info = refresh ? undefined : readNote<ToolInfo>('toolchains', key);
  if (info === undefined || info.stamp !== fileStampOf(info.tool)) {
    info = await inspectTool(language, found);
    await requireNewEnough(language, info.tool, info.version);
    writeNote('toolchains', key, info);
  }
  return toolchainOf(language, info);
};

const resolved = new WeakMap<Language, Promise<Toolchain>>();

/** Finds a language's tool. The result is cached until the tool's file changes, or `refresh` is set. */
export const findToolchain = (language: Language, refresh = false): Promise<Toolchain> => {
  const toolchain = (refresh ? undefined : resolved.get(language)) ?? resolveToolchain(language, refresh);
  resolved.set(language, toolchain);
  toolchain.catch(() => resolved.delete(language));
  return toolchain;
};
