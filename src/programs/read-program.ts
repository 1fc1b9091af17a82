// Reads the sources of a problem's own programs and example solutions.
import { dirname, join, normalize } from 'node:path';
import { readAssets } from '../languages/assets.js';
import { fillConstantsInBytes } from '../languages/constants.js';
import { includedFor, readIncluded } from '../languages/included.js';
import type { Runtime } from '../languages/runtime.js';
import { MAX_SOURCE_BYTES, type Source, sourceOf } from '../languages/source.js';
import { bytesOfFile, decodeFile, decodeSource } from '../languages/source-file.js';
import { readSubmission } from '../languages/submission.js';
import type { ProgramFiles, ProgramSpec } from '../model/program.js';
import type { Submission, SubmissionFile } from '../model/submission.js';
import { isFile, isFolder, readBounded } from '../support/files.js';
import { hasScripts, readScripts } from './scripts.js';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([\w./+-]+\.h(?:pp|h)?)[">]/gm;

const includesOf = ({ content }: SubmissionFile): string[] =>
  [...decodeSource(content).matchAll(INCLUDE)]
    .map(([, name = '']) => normalize(name))
    .filter((name) => !/^(\.\.|\/)/.test(name));

/** The headers that `files` include, directly or not, and that lie beside the program, such as testlib.h. */
const findHeaders = (
  { path, headerFolders = [] }: ProgramFiles,
  files: readonly SubmissionFile[],
): SubmissionFile[] => {
  const folders = [isFolder(path) ? path : dirname(path), ...headerFolders];
  const all = [...files];
  // The loop also visits the headers that it adds.
  for (const file of all) {
    for (const name of includesOf(file)) {
      const header = folders.map((folder) => join(folder, name)).find(isFile);
      if (header !== undefined && !all.some((known) => known.name === name)) {
        all.push({ name, content: readBounded(header, MAX_SOURCE_BYTES, 'problem') });
      }
    }
  }
  return all.slice(files.length);
};

const withConstants = ({ constants }: ProgramFiles, file: SubmissionFile): SubmissionFile =>
  constants === undefined ? file : { ...file, content: fillConstantsInBytes(bytesOfFile(decodeFile(file)), constants) };

const readOwnFiles = ({ config }: Runtime, program: ProgramFiles): Submission => {
  const { language, files } = readSubmission(program.path, config.languages, program);
  const [entry, ...others] = files;
  return { language, files: [withConstants(program, entry), ...others.map((file) => withConstants(program, file))] };
};

const readHeaders = (program: ProgramFiles, files: readonly SubmissionFile[]): SubmissionFile[] =>
  findHeaders(program, files).map((header) => withConstants(program, header));

/** An example solution as a submission, read as its package says: with its language, constants and headers. */
export const readSolution = (runtime: Runtime, solution: ProgramFiles): Submission => {
  const { language, files } = readOwnFiles(runtime, solution);
  return { language, files: [...files, ...readHeaders(solution, files)] };
};

const readOneProgram = (runtime: Runtime, program: ProgramSpec): Source => {
  const { path, wholeFolder, constants, included } = program;
  if (wholeFolder && hasScripts(path)) {
    return readScripts(path, constants);
  }
  const own = readOwnFiles(runtime, program);
  const source = sourceOf(own, runtime.config.languages, includedFor(readIncluded(included), own.language));
  const headers = readHeaders(program, own.files).filter(
    ({ name }) => !source.files.some((file) => file.path === name),
  );
  return {
    ...source,
    name: path,
    files: [...source.files, ...headers.map(decodeFile)],
    ...(wholeFolder && isFolder(path) && { assets: readAssets(path, constants) }),
  };
};

/** The source of a checker, interactor, validator, generator or reference. */
export const readJuryProgram = (runtime: Runtime, program: ProgramSpec): Source => {
  const extraCheckers = program.extraCheckers?.map((other) => readOneProgram(runtime, other)) ?? [];
  return { ...readOneProgram(runtime, program), ...(extraCheckers.length > 0 && { extraCheckers }) };
};
