// A header, module or package that the judge does not have.
import type { HintRule, ProgramFacts } from '../rule.js';
import { quoted } from '../search-source.js';
import { importsOutsideStandardLibrary } from '../standard-libraries.js';

/** What compilers say. Each captures the name. */
const NOT_FOUND = [
  /fatal error: (\S{1,100}): No such file or directory/,
  /fatal error: '(\S{1,100})' file not found/,
  /error: package (\S{1,100}) does not exist/,
  /cannot find package "(\S{1,100})"/,
  /package (\S{1,100}) is not in (?:GOROOT|std)/,
  /(?:unresolved import|can't find crate for|undeclared crate or module|unlinked crate) `(?!std\b)(\w{1,100})/,
  /Could not resolve "(\S{1,100})"/,
  /Can't find unit (\w{1,100})/,
  /Could not (?:find|load) module \W{1,4}([\w.]{1,100})/,
  /error: unresolved reference\W{1,3}\w{1,100}.{0,3}\nimport ([\w.]{0,100}\w)/i,
  /error CS02(?:34|46): The type or namespace name \W(\w{1,100})/,
];

const NOT_FOUND_AT_RUN = /ModuleNotFoundError|No module named|Cannot find (?:module|package) |cannot load such file/;

const CURES: readonly [name: RegExp, cure: string][] = [
  [/^conio\.h$/i, 'It is only on Windows. Remove it, with any `getch()` and `clrscr()`.'],
  [
    /^(?:windows|dos|tchar|io|direct|process|intrin)(?:\.h)?$/i,
    'It is only on Windows. Remove it, with the calls that need it.',
  ],
  [/^(?:stdafx|pch)\.h$/i, 'Visual Studio adds it to its projects. Remove that line.'],
  [/^(?:iostream|iomanip|fstream)\.h$/, 'Leave out the ".h", and add `using namespace std;`.'],
  [/^system$/, 'Write `System` with a capital S.'],
];

const USUAL_CURE =
  "Check its spelling. Only the language's standard library is sure to be there, so do without anything else.";

const nameFromCompiler = ({ syntax, code, compileOutput }: ProgramFacts): string | undefined => {
  const name = NOT_FOUND.map((pattern) => pattern.exec(compileOutput)?.[1]).find((found) => found !== undefined);
  // C# says the same of a misspelt type.
  const isImported = syntax !== 'cs' || code.match(/^using [\w.]+/gm)?.some((line) => line.includes(name ?? ''));
  return isImported ? name : undefined;
};

const cureFor = (name: string, { syntax }: ProgramFacts): string => {
  if (syntax === 'c' && /^(?:iostream|vector|string|algorithm|cstdio|bits\/stdc\+\+\.h)$/.test(name)) {
    return 'It belongs to C++, and this was judged as C. Submit it as C++, in a .cpp file.';
  }
  return CURES.find(([pattern]) => pattern.test(name))?.[1] ?? USUAL_CURE;
};

export const missingModule: HintRule = {
  id: 'missing-module',
  verdicts: ['CE', 'RTE'],
  inProgram: (program, verdict) => verdict === 'CE' && nameFromCompiler(program) !== undefined,
  inRun: ({ stderr }) => NOT_FOUND_AT_RUN.test(stderr),
  message: (program) => {
    const name = nameFromCompiler(program);
    if (name !== undefined) {
      const kind = ['c', 'cpp'].includes(program.syntax) ? 'header' : 'package or module';
      return `The ${kind} ${quoted(name)} is not installed on the judge. ${cureFor(name, program)}`;
    }
    // The name in standard error could be a piece of a secret test, so the source is asked instead.
    const names = importsOutsideStandardLibrary(program).slice(0, 3).map(quoted).join(' or ');
    return `A module that the program imports is not installed on the judge${names === '' ? '' : `: ${names}`}. ${USUAL_CURE}`;
  },
};
