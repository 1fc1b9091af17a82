import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { describeEnd } from '../sandbox/describe.js';
import { type RunLimits, succeeded } from '../sandbox/run.js';
import { cachedFolder } from '../support/cache.js';
import { requireRoom } from '../support/disk.js';
import { AssizeError } from '../support/errors.js';
import { isFile, listFiles, writeAtomically } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { MIB } from '../support/units.js';
import { writeAssets } from './assets.js';
import { languageById } from './detect.js';
import { findMainClass, nameAfterClass } from './java.js';
import type { Language } from './language.js';
import { fillWords, memoryPlaceholders, mentions, type Placeholders } from './placeholders.js';
import { precompiledHeader } from './precompiled.js';
import { fillEnv, type Program, restoreNames } from './program.js';
import type { Runtime } from './runtime.js';
import { hashOfSource, isHeader, type Source, type SourceFile, sourceOfText } from './source.js';
import { isStaticExecutable } from './static.js';
import { findToolchain, type Toolchain } from './toolchain.js';

/** The source is at fault. */
export class CompileError extends Error {
  /** What the compiler printed: bounded and printable. */
  readonly output: string;

  constructor(message: string, output: string) {
    super(message);
    this.output = output;
  }
}

interface Build {
  source: Source;
  language: Language;
  toolchain: Toolchain;
  files: readonly SourceFile[];
  entry: string;
  placeholders: Placeholders;
}

const STATIC_PATHS = ['/dev/urandom'];
const NOTES = '.build.json';
const MAX_FILE_BYTES = 512 * MIB;

export const compileLimitsOf = ({ config }: Runtime): RunLimits => {
  const { timeMs, memoryBytes } = config.compileLimits;
  return { cpuMs: timeMs, wallMs: 2 * timeMs, memoryBytes, outputBytes: 16 * MIB, fileBytes: MAX_FILE_BYTES };
};

/** Returns the compiler's messages. */
const runCompiler = async (
  runtime: Runtime,
  build: Build,
  folder: string,
  words: readonly string[],
  readable: readonly string[] = [],
): Promise<Buffer> => {
  const { sandbox, signal } = runtime;
  const { language, toolchain } = build;
  const limits = compileLimitsOf(runtime);
  const values = {
    ...build.placeholders,
    ...memoryPlaceholders(limits.memoryBytes, sandbox.machine.maxStackBytes),
    dir: folder,
  };
  const args = fillWords(words, values);
  const command = { args, env: fillEnv(language, values), system: toolchain.compilePaths, readable, mayFork: true };
  const result = await sandbox.run({ ...command, cwd: folder, limits }, { signal });
  const messages = Buffer.concat([result.stdout.subarray(0, 8192), result.stderr]);
  if (succeeded(result)) {
    return messages;
  }
  if (/No space left on device|Disk quota exceeded|Disk Full/i.test(messages.toString('latin1'))) {
    requireRoom(folder, MAX_FILE_BYTES);
    requireRoom(sandbox.temporaryFolder, MAX_FILE_BYTES);
  }
  const message =
    result.exceeded === undefined ? 'It does not compile.' : `The compiler ${describeEnd(result, limits)}.`;
  throw new CompileError(message, restoreNames(messages, { ...build, directory: folder }));
};

const compileIn = async (runtime: Runtime, build: Build, folder: string, words: readonly string[]): Promise<Buffer> => {
  const header = await precompiledHeader(build.files, words, build.toolchain.identity, async (command, draft) => {
    await runCompiler(runtime, build, draft, command).catch((error: unknown) =>
      error instanceof CompileError ? undefined : Promise.reject(error),
    );
  });
  return header === undefined
    ? runCompiler(runtime, build, folder, words)
    : runCompiler(runtime, build, folder, words.toSpliced(1, 0, '-include', header), [dirname(header)]);
};

const fillFolder = async (runtime: Runtime, build: Build, folder: string): Promise<void> => {
  writeAssets(folder, build.source.assets);
  // Node looks up the folders for a package.json, and must stop here.
  for (const { path, text } of [{ path: 'package.json', text: '{}' }, ...build.files]) {
    writeAtomically(join(folder, path), text);
  }
  const messages = build.language.compile?.length
    ? await compileIn(runtime, build, folder, build.language.compile)
    : Buffer.alloc(0);
  const mainClass = mentions(build.language.run, 'mainClass') ? findMainClass(folder, build.entry) : '';
  if (mainClass === undefined) {
    const message = 'No class has a main method. Add `public static void main(String[] args)`.';
    throw new CompileError(message, message);
  }
  const [start = ''] = fillWords(build.language.run, { ...build.placeholders, dir: folder });
  if (start.startsWith(`${folder}/`) && !isFile(start)) {
    const message = 'It compiles, but not to a program. Submit a main program, not a unit or a library.';
    throw new CompileError(message, message);
  }
  // The sandbox lets no compiler change a file's mode.
  for (const file of listFiles(folder)) {
    chmodSync(join(folder, file), 0o755);
  }
  writeAtomically(join(folder, NOTES), JSON.stringify({ messages: messages.toString('latin1'), mainClass }));
};

const compileCached = async (runtime: Runtime, source: Source, language: Language): Promise<Program> => {
  const toolchain = await findToolchain(language);
  const files = source.files.map((file) =>
    extname(file.path).toLowerCase() === '.java' ? nameAfterClass(file) : file,
  );
  // A leading dash or @ would be read as an option.
  const sources = files
    .filter(({ path }) => !isHeader(path))
    .map(({ path }) => (/^\w/.test(path) ? path : `./${path}`));
  const placeholders = { ...toolchain.placeholders, source: sources[0]!, sources };
  const build = { source, language, toolchain, files, entry: files[0]!.path, placeholders };
  const recipe = JSON.stringify([language.compile, language.env, mentions(language.run, 'mainClass')]);
  // What was compiled with no isolation may hold files that it should never have read.
  const key = hashOf(hashOfSource(source), toolchain.identity, recipe, runtime.sandbox.machine.isolation);
  const directory = await cachedFolder('programs', key, (folder) => fillFolder(runtime, build, folder));
  // Marks it as in use: see pruneCache.
  utimesSync(directory, new Date(), new Date());
  const { messages, mainClass } = JSON.parse(readFileSync(join(directory, NOTES), 'utf8'));
  const place = { source, directory, entry: build.entry };
  return {
    ...place,
    language,
    placeholders: { ...placeholders, dir: directory, mainClass },
    // Each path is a rule to set up on every run, and a static program needs no libraries.
    system:
      language.run.join(' ') === '{dir}/main' && isStaticExecutable(join(directory, 'main'))
        ? STATIC_PATHS
        : toolchain.runPaths,
    compileOutput: restoreNames(Buffer.from(messages, 'latin1'), place),
  };
};

/** Compiles the language's self-test, so that a broken toolchain is never taken for a broken source. */
export const compileSelfTest = async (runtime: Runtime, language: Language): Promise<Program | undefined> => {
  try {
    const source = sourceOfText('self-test', language.selfTest ?? '', [language], language.id);
    return language.selfTest === undefined ? undefined : await compileCached(runtime, source, language);
  } catch (error) {
    if (error instanceof CompileError) {
      const cure = `Mend its row in the config file, or install it again: ${language.install}`;
      throw new AssizeError(
        'system',
        `The ${language.name} toolchain cannot compile a correct program. ${cure}\n${error.output || error.message}`,
      );
    }
    throw error;
  }
};

/** Compiles in the sandbox, or takes the result from the cache. Throws CompileError if the source is at fault. */
export const compile = async (runtime: Runtime, source: Source): Promise<Program> => {
  const language = languageById(runtime.config.languages, source.language);
  try {
    return await compileCached(runtime, source, language);
  } catch (error) {
    if (error instanceof CompileError) {
      await compileSelfTest(runtime, language);
    }
    throw error;
  }
};
