// Validators, as folders with the `build` and `run` scripts that both versions of the format allow.

import { extname } from 'node:path';
import { compiledPathsOf } from '../../languages/compiled-files.js';
import { cpp } from '../../languages/definitions/cpp.js';
import type { Runtime } from '../../languages/runtime.js';
import type { Source } from '../../languages/source.js';
import { bytesOfFile, type SourceFile } from '../../languages/source-file.js';
import type { ProgramSpec } from '../../model/program.js';
import { isChecktestdata, readChecktestdata } from '../../programs/checktestdata/validator.js';
import { readJuryProgram } from '../../programs/read-program.js';
import { itemAt } from '../../support/required.js';
import { shellQuote } from '../../support/text.js';
import { cannotExport, legalName, type PackageFile } from './package-file.js';

/** OPENSSL_CONF is set because Node does not start if a judge's sandbox denies it OpenSSL's config file. */
const NODE = {
  build: 'command -v node || command -v nodejs',
  start: 'env OPENSSL_CONF=/dev/null "$(command -v node || command -v nodejs)"',
};

const scripts = (folder: string, build: string, run: readonly string[]): PackageFile[] => [
  { path: `${folder}/build`, text: `#!/bin/sh\n${build}`, executable: true },
  { path: `${folder}/run`, text: ['#!/bin/sh', 'here=$(dirname "$0")', ...run].join('\n'), executable: true },
];

export const nodeProgram = (folder: string, text: string): PackageFile[] => [
  { path: `${folder}/main.cjs`, text },
  { path: `${folder}/README`, text: 'This program needs Node 20 or later, as node or nodejs on the search path.' },
  ...scripts(folder, NODE.build, [`exec ${NODE.start} "$here/main.cjs" "$@"`]),
];

/** A source keeps the encoding that it is compiled in. */
export const packageFileOf = (file: SourceFile): PackageFile =>
  file.base64 === undefined ? file : { path: file.path, read: () => bytesOfFile(file) };

/** A program's files under their own names, which cannot be changed because the files refer to each other. */
export const sourceFiles = (folder: string, { name, files }: Source): PackageFile[] =>
  files.map(({ path, ...content }) =>
    path.split('/').every((part) => part === legalName(part))
      ? packageFileOf({ path: `${folder}/${path}`, ...content })
      : cannotExport(`the file ${path} of ${name}`, 'Name it with Latin letters, digits, dots and dashes.'),
  );

const commandsOf = ({ name, language, files }: Source): { build: string; start: string } => {
  const units = compiledPathsOf(files, cpp)
    .filter((path) => extname(path) !== '')
    .map(shellQuote);
  const main = `"$here"/${shellQuote(itemAt(files, 0).path)}`;
  const python = { build: 'command -v python3', start: `python3 ${main}` };
  const cppIn = (standards: readonly string[]): { build: string; start: string } => ({
    build: standards.map((standard) => `c++ -O2 -std=gnu++${standard} -I. -o program ${units.join(' ')}`).join(' || '),
    start: '"$here/program"',
  });
  const commands: Record<string, { build: string; start: string }> = {
    c: { build: `cc -O2 -I. -o program ${units.join(' ')} -lm`, start: '"$here/program"' },
    cpp: cppIn(['20', '17']),
    cpp23: cppIn(['2b']),
    python,
    pypy: python,
    javascript: { build: NODE.build, start: `${NODE.start} ${main}` },
  };
  return (
    commands[language] ??
    cannotExport(
      `${name}, which is in ${language}`,
      'Write it in C, C++, Python or JavaScript, or as a TypeScript module.',
    )
  );
};

export const wrapValidator = (runtime: Runtime, folder: string, code: ProgramSpec): PackageFile[] => {
  if (isChecktestdata(code.path)) {
    return [{ path: `${folder}.ctd`, read: () => readChecktestdata(code) }];
  }
  const source = readJuryProgram(runtime, code);
  const { build, start } = commandsOf(source);
  const run = [
    [start, ...(code.args ?? []).map(shellQuote)].join(' '),
    'case $? in 0 | 42) exit 42 ;; esac',
    'exit 43',
  ];
  return [...sourceFiles(folder, source), ...scripts(folder, build, run)];
};

/** Turns a testlib checker's arguments and exit codes into the format's. */
export const wrapChecker = (runtime: Runtime, folder: string, code: ProgramSpec): PackageFile[] => {
  const source = readJuryProgram(runtime, code);
  if (
    source.files.some(({ path, text }) => !path.endsWith('testlib.h') && /\b(quitp\w*|_pc)\s*\(|\b_points\b/.test(text))
  ) {
    cannotExport(`the partial scores of the checker ${source.name}`, 'Use a checker that only accepts or rejects.');
  }
  const { build, start } = commandsOf(source);
  const run = [
    'cat > "$3/output" || exit 1',
    `${start} "$1" "$3/output" "$2" > "$3/judgemessage.txt" 2>&1`,
    'status=$?',
    'rm -f "$3/output"',
    '[ $status = 0 ] && exit 42',
    '# Python and Node exit with 1 when they crash, which is no wrong answer.',
    `grep -Eq '^(Traceback \\(most recent call last\\)|Node\\.js v[0-9])' "$3/judgemessage.txt" && exit 1`,
    'case $status in 1 | 2 | 4 | 8) exit 43 ;; esac',
    'exit 1',
  ];
  return [...sourceFiles(folder, source), ...scripts(folder, build, run)];
};
