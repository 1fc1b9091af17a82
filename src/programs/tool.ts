// A problem's own programs: references, generators, validators and checkers. They are sandboxed like submissions.
import { dirname, join, normalize } from 'node:path';
import { readAssets } from '../languages/assets.js';
import { compile } from '../languages/compile.js';
import { CompileError } from '../languages/compiler.js';
import { type Constants, fillConstants } from '../languages/constants.js';
import { type Included, withIncluded } from '../languages/included.js';
import { commandOf, type Program, restoreNames, workFilesOf } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import { decodeSource, MAX_SOURCE_BYTES, readSource, type Source, type SourceFile } from '../languages/source.js';
import { describeEnd } from '../sandbox/describe.js';
import type { RunLimits, RunRequest, RunResult } from '../sandbox/run.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, readBounded } from '../support/files.js';
import { GIB, MIB } from '../support/units.js';
import { chainValidators } from './chain.js';
import { buildScripts, hasScripts, readScripts, SCRIPTS } from './scripts.js';

export const TOOL_LIMITS: RunLimits = { cpuMs: 10_000, wallMs: 20_000, memoryBytes: 2 * GIB, outputBytes: 256 * MIB };

const includesOf = ({ text }: SourceFile): string[] =>
  [...text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([\w./+-]+\.h(?:pp|h)?)[">]/gm)].map((match) =>
    normalize(match[1]!),
  );

/** Where a problem's program is, and how to read it. */
export interface ToolFile {
  /** A file, or a folder that holds one program. */
  path: string;
  /** Its text, where that was read elsewhere. `path` is then only a name. */
  source?: Source | undefined;
  /** A language's id, if the file's name does not tell. */
  language?: string | undefined;
  /** Where to look for headers that are not beside it. */
  headerFolders?: readonly string[] | undefined;
  /** What `{{name}}` in its text stands for. */
  constants?: Constants | undefined;
  /** The file or class where it starts, if its files do not tell. */
  entry?: string | undefined;
  /** Files to add to it, as to a submission. */
  included?: Included | undefined;
  /** A folder is taken with all its files, and its `build` and `run` scripts are obeyed. */
  whole?: boolean | undefined;
  /** Kattis output validators that must also accept what this one does. */
  followers?: readonly ToolFile[] | undefined;
}

const readWithHeaders = (
  runtime: Runtime,
  { path, language, entry, headerFolders = [], constants }: ToolFile,
): Source => {
  const source = readSource(path, runtime.config.languages, language, entry);
  const folders = [isFolder(path) ? path : dirname(path), ...headerFolders];
  const files = [...source.files];
  // The loop also visits the files that it adds.
  for (const file of files) {
    for (const name of includesOf(file).filter((include) => !/^(\.\.|\/)/.test(include))) {
      const header = folders.map((folder) => join(folder, name)).find(isFile);
      if (header !== undefined && !files.some((known) => known.path === name)) {
        files.push({ path: name, text: decodeSource(readBounded(header, MAX_SOURCE_BYTES, 'problem')) });
      }
    }
  }
  return { ...source, files: files.map((file) => ({ ...file, text: fillConstants(file.text, constants) })) };
};

const readOne = (runtime: Runtime, tool: ToolFile): Source => {
  const { path, whole, constants, included } = tool;
  if (whole && hasScripts(path)) {
    return readScripts(path, constants);
  }
  const source = withIncluded(readWithHeaders(runtime, tool), included, runtime.config.languages);
  return whole && isFolder(path) ? { ...source, assets: readAssets(path, constants) } : source;
};

/** Reads a problem's program together with the headers beside it that it includes, such as testlib.h. */
export const readTool = (runtime: Runtime, tool: ToolFile): Source => {
  if (tool.source !== undefined) {
    return tool.source;
  }
  const followers = tool.followers?.map((follower) => readOne(runtime, follower)) ?? [];
  return { ...readOne(runtime, tool), ...(followers.length > 0 && { followers }) };
};

/** `role` names the program in errors, as in "reference". */
export const compileTool = async (runtime: Runtime, source: Source, role: string): Promise<Program> => {
  const { followers, ...first } = source;
  if (followers !== undefined) {
    const programs = await Promise.all([first, ...followers].map((each) => compileTool(runtime, each, role)));
    return chainValidators(runtime, dirname(source.name), programs, TOOL_LIMITS);
  }
  try {
    return await (source.language === SCRIPTS ? buildScripts : compile)(runtime, source);
  } catch (error) {
    if (!(error instanceof CompileError)) {
      throw error;
    }
    const cure = /testlib\.h.*(No such file|not found)/.test(error.output)
      ? 'It includes testlib.h, which Assize does not ship: put a copy beside it.'
      : 'Mend it and try again.';
    throw new AssizeError(
      'problem',
      `The ${role} ${source.name} does not compile. ${cure}\n${error.output || error.message}`,
    );
  }
};

export interface ToolRun
  extends Partial<Pick<RunRequest, 'stdin' | 'cwd' | 'limits' | 'readable' | 'inputFile' | 'outputFile' | 'files'>> {
  args?: readonly string[];
}

export const toolRequest = (
  runtime: Runtime,
  program: Program,
  { args = [], readable = [], limits = TOOL_LIMITS, ...rest }: ToolRun,
): RunRequest => {
  const command = commandOf(runtime, program, limits);
  return {
    ...command,
    ...rest,
    files: { ...(rest.cwd === undefined && workFilesOf(program)), ...rest.files },
    limits,
    args: [...command.args, ...args],
    readable: [...(command.readable ?? []), ...readable],
  };
};

export const runTool = (runtime: Runtime, program: Program, run: ToolRun): Promise<RunResult> =>
  runtime.sandbox.run(toolRequest(runtime, program, run), { signal: runtime.signal });

/** How a tool failed and what it said, as the rest of a sentence about it. */
export const describeToolFailure = (program: Program, result: RunResult, limits: RunLimits = TOOL_LIMITS): string =>
  `${describeEnd(result, limits)}.\n${restoreNames(result.stderr, program)}`.trimEnd();
