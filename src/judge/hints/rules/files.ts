import { type OpenedFile, openedFiles } from '../opened-files.js';
import type { HintRule, ProgramFacts } from '../rule.js';
import { printedNothing } from '../search-output.js';
import { quoted, READS_INPUT } from '../search-source.js';

const NO_SUCH_FILE =
  /FileNotFound|NoSuchFile|[Nn]o such file or directory|ENOENT|DirectoryNotFound|Runtime error [23] |File not found/;

/** The files that the judge neither gives nor reads. One that is both written and read is the program's own business. */
const strayFiles = (program: ProgramFacts): OpenedFile[] => {
  const { inputFile, outputFile } = program.problem.io;
  const files = openedFiles(program);
  const isReadBack = ({ name, isWritten }: OpenedFile): boolean =>
    name !== undefined && files.some((other) => other.name === name && other.isWritten !== isWritten);
  return files.filter((file) => {
    const expected = file.isWritten ? outputFile : inputFile;
    const mayBeExpected = expected !== undefined && (file.name?.replace(/^\.\//, '') ?? expected) === expected;
    return !mayBeExpected && !isReadBack(file);
  });
};

const namesOf = (files: readonly OpenedFile[]): string => {
  const names = [...new Set(files.flatMap(({ name }) => name ?? []))].slice(0, 2);
  return names.length === 0 ? 'a file' : names.map(quoted).join(' and ');
};

const hasFiles = ({ problem: { io } }: ProgramFacts): boolean =>
  io.inputFile !== undefined || io.outputFile !== undefined;

const usesStrayFile: Pick<Required<HintRule>, 'inProgram' | 'inRun'> = {
  inProgram: (program) =>
    strayFiles(program).some(
      ({ isAlwaysOpened, isRedirect, isWritten }) =>
        isAlwaysOpened && (isRedirect || (!isWritten && !READS_INPUT.test(program.code))),
    ),
  inRun: (run, program) => {
    if (NO_SUCH_FILE.test(run.stderr)) {
      return strayFiles(program).length > 0;
    }
    // A C program that goes on with a file that it failed to open crashes, or gives up with an exit code.
    const isSilent = printedNothing(run) && run.stderr === '' && !program.problem.isInteractive;
    const fits = (file: OpenedFile): boolean => (run.verdict === 'WA' ? file.isWritten : !file.isWritten);
    return (
      isSilent &&
      strayFiles(program).some((file) => fits(file) && (file.isAlwaysOpened || run.ending?.signal === undefined))
    );
  },
};

export const unexpectedFile: HintRule = {
  id: 'unexpected-file',
  verdicts: ['WA', 'RTE', 'TLE', 'MLE', 'OLE'],
  inProgram: (program, verdict) => !hasFiles(program) && usesStrayFile.inProgram(program, verdict),
  inRun: (run, program) => !hasFiles(program) && usesStrayFile.inRun(run, program),
  message: (program) => {
    const cure = /\bfreopen/.test(program.code)
      ? 'Remove the freopen lines, or put them between `#ifndef ONLINE_JUDGE` and `#endif`.'
      : 'Remove the lines that open files.';
    return `The program opens ${namesOf(strayFiles(program))}, but this problem has no files. Read from standard input (the keyboard) and print to standard output (the screen). ${cure}`;
  },
};

export const wrongFileName: HintRule = {
  id: 'wrong-file-name',
  verdicts: unexpectedFile.verdicts,
  inProgram: (program, verdict) => hasFiles(program) && usesStrayFile.inProgram(program, verdict),
  inRun: (run, program) => hasFiles(program) && usesStrayFile.inRun(run, program),
  message: (program) => {
    const { inputFile, outputFile } = program.problem.io;
    const input = inputFile === undefined ? 'standard input' : quoted(inputFile);
    const output = outputFile === undefined ? 'standard output' : quoted(outputFile);
    return `The program opens ${namesOf(strayFiles(program))}, but this problem reads from ${input} and writes to ${output}. Spell a file's name exactly, in the same letter case and with no folder.`;
  },
};

export const emptyOutputFile: HintRule = {
  id: 'empty-output-file',
  verdicts: ['WA'],
  inRun: (run, program) => {
    const { outputFile } = program.problem.io;
    return (
      outputFile !== undefined && printedNothing(run) && openedFiles(program).some(({ name }) => name === outputFile)
    );
  },
  message: ({ problem }) =>
    `The program creates ${quoted(problem.io.outputFile ?? '')} but leaves it empty. Once that file exists, the judge reads it and not standard output (the screen). Write the answer to the file, and close it at the end.`,
};
