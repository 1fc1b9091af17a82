// `cpp17` and its like are `cpp` with one standard chosen, so they follow whatever the config file changes in `cpp`.
import type { Language } from './language.js';

/** `flag` is the spelling that the oldest of those compilers takes. Unlike `cpp`, none falls back to an older standard. */
const STANDARDS = [
  { year: 11, flag: '-std=gnu++11', gcc: 5, clang: 4 },
  { year: 14, flag: '-std=gnu++14', gcc: 5, clang: 4 },
  { year: 17, flag: '-std=gnu++17', gcc: 7, clang: 5 },
  { year: 20, flag: '-std=gnu++2a', gcc: 8, clang: 6 },
  { year: 23, flag: '-std=gnu++2b', gcc: 11, clang: 13 },
];

const withFlag = (compile: readonly string[], flag: string): string[] =>
  compile.some((word) => word.startsWith('-std='))
    ? compile.map((word) => (word.startsWith('-std=') ? flag : word))
    : [...compile, flag];

export const standardsOf = (cpp: Language): Language[] =>
  STANDARDS.map(({ year, flag, gcc, clang }) => ({
    ...cpp,
    id: `cpp${year}`,
    name: `C++${year}`,
    aliases: [`gnu++${year}`, `g++${year}`, `cxx${year}`],
    install: `g++ ${gcc} or later, or clang++ ${clang} or later`,
    probe: [flag, '-fsyntax-only', '-x', 'c++', '/dev/null'],
    compile: withFlag(cpp.compile ?? [], flag),
  }));

/** `cpp` for the id of a standard, and any other id as it is. */
export const withoutStandard = (id: string): string => (STANDARDS.some(({ year }) => id === `cpp${year}`) ? 'cpp' : id);
