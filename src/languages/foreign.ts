// Languages that problem packages use and that have no built-in row. Their programs are never run as something else.
import { extname } from 'node:path';
import { MissingToolchain } from './toolchain.js';

/** Each is a Kattis language code, a name, and extensions. */
const FOREIGN = `ada:Ada:adb algol68:Algol 68:a68 apl:APL:apl bash:Bash:sh cobol:COBOL:cob crystal:Crystal:cr
  csharp:C#:cs d:D:d dart:Dart:dart elixir:Elixir:ex erlang:Erlang:erl forth:Forth:fth,4th,forth,frt
  fortran:Fortran:f90 fsharp:F#:fs gerbil:Gerbil:ss haskell:Haskell:hs julia:Julia:jl kotlin:Kotlin:kt
  lisp:Common Lisp:lisp,cl lua:Lua:lua modula2:Modula-2:mod nim:Nim:nim objectivec:Objective-C:m ocaml:OCaml:ml
  octave:Octave:m odin:Odin:odin php:PHP:php prolog:Prolog:pl perl:Perl:pm python2:Python 2:py2 racket:Racket:rkt
  ruby:Ruby:rb scala:Scala:scala simula:Simula:sim smalltalk:Smalltalk:st snobol:Snobol:sno swift:Swift:swift
  visualbasic:Visual Basic:vb zig:Zig:zig cgmp:C with GMP:c cppgmp:C++ with GMP:cpp javaalgs4:Java with Algs4:java
  python3numpy:Python 3 with NumPy:py checktestdata:checktestdata:ctd viva:VIVA:viva`;

const ROWS = [...FOREIGN.matchAll(/(\w+):([^:]+):(\S+)/g)].map(([, id, name, extensions]) => ({
  id,
  name,
  extensions: extensions!.split(','),
}));

/** Our id for a Kattis language code. */
export const idOfCode = (code: string): string => (code === 'python3' ? 'python' : code);

/** The name of a file's language. Ask only about a file that no row of the language table takes. */
export const foreignLanguageOf = (path: string): string | undefined =>
  ROWS.find(({ extensions }) => extensions.includes(extname(path).slice(1).toLowerCase()))?.name;

export const foreignLanguageById = (id: string): string | undefined => ROWS.find((row) => row.id === id)?.name;

export const missingLanguage = (name: string): MissingToolchain =>
  new MissingToolchain('usage', `The toolchain for ${name} is missing. Add a row for it to the config file.`);

export const asksForPython2 = (text: string): boolean => /^#!.*(python|pypy)2/.test(text);

const STRINGS_AND_COMMENTS = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;
const PRINT_STATEMENT = /(^|[:;])[ \t]*print[ \t]+(?!if\b|and\b|or\b)[\w"[>-]|(^|[:;])[ \t]*print"/m;

/** By its `#!` line, or else by what only Python 2 can run. */
export const isPython2 = (text: string): boolean => {
  if (/^#!.*(python|pypy)[23]/.test(text)) {
    return asksForPython2(text);
  }
  const code = text.replace(STRINGS_AND_COMMENTS, (found) => (found.startsWith('#') ? '' : '""'));
  const callsOld = (name: string): boolean =>
    RegExp(`(?<![\\w.])${name}\\(`).test(code) && !RegExp(`\\b${name}\\s*=|(def|as) ${name}\\b`).test(code);
  return PRINT_STATEMENT.test(code) || ['raw_input', 'xrange'].some(callsOld);
};
