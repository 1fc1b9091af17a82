// A problem's program that is a folder with a `build` script, a `run` script, or both.

import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Asset, bytesOfAsset, listPlainFiles, readAssets, writeAssets } from '../languages/assets.js';
import { runBuildStep } from '../languages/build-step.js';
import { CompileError, compileLimitsOf } from '../languages/compiler.js';
import type { Language } from '../languages/language.js';
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import { hashOfSource, type Source } from '../languages/source.js';
import { findToolchain, MissingToolchain, SHELL_PATHS, type Toolchain } from '../languages/toolchain.js';
import type { Constants } from '../model/program.js';
import { describeEnd, showMessages } from '../sandbox/describe.js';
import { succeeded } from '../sandbox/run.js';
import { cachedEntry, cacheRoot } from '../support/cache.js';
import { withIntactFiles } from '../support/file-guard.js';
import { isFile, writeAtomically } from '../support/files.js';
import { hashOf } from '../support/hash.js';

/** The language id of such a program. */
export const SCRIPTS = 'scripts';

const SCRIPT_NAMES = ['build', 'run'];
/** Scripts may always use these languages. Another is available only to a script that names its tool. */
const DEFAULT_LANGUAGES = ['python', 'c', 'cpp'];
/** Scripts are started through the shell, so that one with no `#!` line runs too. */
const THROUGH_SHELL = ['/bin/sh', '-c', 'exec "$0" "$@"'];

export const hasScripts = (path: string): boolean => SCRIPT_NAMES.some((name) => isFile(join(path, name)));

/** A script saved on Windows would otherwise ask for the interpreter "sh\r". */
const withUnixLines = (asset: Asset): Asset => {
  const text = bytesOfAsset(asset).toString('latin1');
  const isScript = text.startsWith('#!') || (SCRIPT_NAMES.includes(asset.path) && !text.includes('\0'));
  return isScript
    ? { ...asset, base64: Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1').toString('base64') }
    : asset;
};

export const readScripts = (folder: string, constants: Constants | undefined): Source => ({
  name: folder,
  language: SCRIPTS,
  files: [],
  assets: readAssets(folder, constants).map(withUnixLines),
});

const toolchainsFor = async ({ config }: Runtime, { assets = [] }: Source): Promise<Toolchain[]> => {
  const scripts = assets
    .filter(({ path }) => SCRIPT_NAMES.includes(path))
    .map((asset) => bytesOfAsset(asset).toString());
  const words = new Set(scripts.join(' ').split(/[^\w+]+/));
  const wanted = config.languages.filter(
    ({ id, tool }) => DEFAULT_LANGUAGES.includes(id) || [id, ...tool].some((name) => words.has(name)),
  );
  const found = wanted.map((language) =>
    findToolchain(language).catch((error: unknown) => (error instanceof MissingToolchain ? [] : Promise.reject(error))),
  );
  return (await Promise.all(found)).flat();
};

const makeExecutable = (folder: string): void => {
  for (const file of listPlainFiles(folder)) {
    chmodSync(join(folder, file), 0o755);
  }
};

const build = async (runtime: Runtime, program: Omit<Program, 'guards'>, draft: string): Promise<void> => {
  writeAssets(draft, program.source.assets);
  makeExecutable(draft);
  if (!isFile(join(draft, 'build'))) {
    return;
  }
  const limits = compileLimitsOf(runtime);
  const command = { args: [...THROUGH_SHELL, './build'], env: program.language.env ?? {}, system: program.system };
  const result = await runBuildStep(runtime, { ...command, cwd: draft, limits });
  if (!succeeded(result)) {
    const message = `Its build script ${describeEnd(result, limits)}.`;
    throw new CompileError(message, `${message}\n${showMessages(result.stderr)}`.trimEnd());
  }
  const run = join(draft, 'run');
  if (!isFile(run)) {
    throw new CompileError('Its build script left no file named run.', '');
  }
  // The folder is about to move, and `build` may have written its path into `run`.
  const bytes = listPlainFiles(draft).includes('run') ? readFileSync(run) : Buffer.alloc(0);
  if (bytes.includes(draft) && !bytes.includes(0)) {
    writeAtomically(run, bytes.toString().split(draft).join(program.directory));
  }
  // A `chmod` in the sandbox succeeds but changes nothing, so the modes are set here.
  makeExecutable(draft);
};

export const buildScripts = async (runtime: Runtime, source: Source): Promise<Program> => {
  const toolchains = await toolchainsFor(runtime, source);
  const toolFolders = toolchains.map(({ placeholders }) => dirname(String(placeholders.tool)));
  const path = new Set([...toolFolders.filter((folder) => folder !== '/usr/bin'), '/usr/bin', '/bin']);
  const language: Language = {
    id: SCRIPTS,
    name: 'Scripts',
    extensions: [],
    tool: ['sh'],
    install: '',
    version: [],
    timeFactor: 1,
    run: [...THROUGH_SHELL, '{dir}/run'],
    env: { PATH: [...path].join(':'), PYTHONDONTWRITEBYTECODE: '1' },
  };
  const identities = toolchains.map(({ identity }) => identity);
  const key = hashOf(hashOfSource(source), ...identities, runtime.sandbox.machine.isolation);
  const directory = join(cacheRoot(), 'programs', key);
  const program = {
    source,
    language,
    directory,
    entry: 'run',
    placeholders: { dir: directory },
    system: [...new Set([...SHELL_PATHS, ...toolchains.flatMap(({ compilePaths }) => compilePaths)])],
    compileOutput: '',
    extras: { mayFork: true, mayPairSockets: true, readable: [directory] },
  };
  const { guard } = await cachedEntry('programs', key, (draft) => build(runtime, program, draft));
  // Marks it as in use: see pruneCache.
  await withIntactFiles([guard], async () => utimesSync(directory, new Date(), new Date()));
  return { ...program, guards: [guard] };
};
