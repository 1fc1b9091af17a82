// What one file of a project offers and needs, as far as a search of its code can tell.
import { basename, extname } from 'node:path';
import type { Language } from './language.js';
import { codeOf, type Syntax, syntaxOf, withLiterals } from './syntax.js';

export interface Outline {
  /** Relative, with forward slashes. */
  path: string;
  /** The file's name in lower case, without its extension. */
  stem: string;
  syntax: Syntax | undefined;
  /** Without comments, and without code that is not compiled. */
  text: string;
  /** The same, without literals too. */
  code: string;
  /** It has a main function, or what stands for one in its language. */
  hasMain: boolean;
  /** The paths in its `#include` lines, as they are written. */
  includes: readonly string[];
  /** The names by which it may refer to other files. */
  mentions: ReadonlySet<string>;
  /** The names by which other files may refer to it. */
  names: ReadonlySet<string>;
}

const MAIN_FUNCTION = /(?<![\w.])main\s*\(/;
/** Not a call, a prototype or a class's method. */
const C_MAIN = /(?<![\w.:>])main\s*\([^()]{0,200}\)(?!\s*;)/;
const MAIN: Partial<Record<Syntax, RegExp>> = {
  c: C_MAIN,
  cpp: C_MAIN,
  // A Main method, or else top-level statements, which come before any declaration.
  cs: /(?<![\w.]|new )Main\s*\(|^(?:\s*(?:global )?using [\w. =]+;)*\s*(?:Console\.|(?:var|int|long|double|string|for|foreach|while|if)\b)/,
  go: /\bfunc main\s*\(/,
  hs: /^main\b/m,
  js: /(?<![\w.])main\s*\(|\brequire\.main\b/,
  // A program needs no heading, but a unit does.
  pas: /^(?!\s*(?:unit|library)\b)[\s\S]*\bend\s*\.|^\s*program\s/i,
  py: /(?<![\w.])main\s*\(|__name__\s*==/,
  rb: /(?<![\w.])main\s*\(|__FILE__\s*==|==\s*__FILE__/,
};

/** In these a file without `main` cannot be a whole program. Elsewhere any file can be run. */
const NEED_MAIN: readonly (Syntax | undefined)[] = ['c', 'cpp', 'cs', 'go', 'hs', 'java', 'kt', 'rs'];
/** These need no import for a file beside them. */
const SHARE_NAMES: readonly (Syntax | undefined)[] = ['cs', 'go', 'java', 'kt'];

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm;
/** A comment to all but the compiler, so it is sought in the whole text. */
const PASCAL_INCLUDE = /\{\$(?:i|include)[ \t]+'?([^'}\n]{1,200})/gi;
const IMPORT =
  /^[ \t]*(?:import|from|(?:pub(?:\(\w+\))? )?mod|#[ \t]*include)\b.*|\buses\s[\w\s,.]{1,500}|\b(?:require\w*[ (]|include!|import\(|load[ (]['"]|from ['"]).*/gim;
const DECLARATION =
  /\b(?:class|interface|enum|record|struct|object|type)\s+([\p{L}_][\p{L}\d_]*)|^(?:fun|func) (\w+)/gmu;

const INPUT =
  /\b(?:input\s*\(|stdin|getchar|f?gets\b|cin\b|f?scanf?(?:_s)?\b|System\.`?in\b|Console\.(?:Read|In\b|OpenStandardInput)|read(?:ln|_?line)|get(?:Line|Contents)|interact\b|ARGF|(?:open|read|readFileSync)\(0\b)/i;

const capturesOf = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, first, second]) => (first ?? second ?? '').trim());

const wordsOf = (text: string): string[] => text.match(/[\p{L}\d_]+/gu) ?? [];

const importedNamesOf = (text: string, whole: string): string[] => {
  const lines = [...(text.match(IMPORT) ?? []), ...capturesOf(whole, PASCAL_INCLUDE)].join('\n');
  // A name in angle brackets is the system's, like <set> beside set.cpp.
  const own = lines.replace(/ as \w+|<[^<>\n]*>/g, '');
  return own.toLowerCase().match(/[\p{L}\d_-]+/gu) ?? [];
};

/** `language` is undefined for a header, which is read as C++. */
export const outlineOf = ({ path, text: whole }: { path: string; text: string }, language?: Language): Outline => {
  const syntax = language === undefined ? 'cpp' : syntaxOf(language);
  const code = syntax === undefined ? whole : codeOf(whole, syntax);
  const text = withLiterals(code, whole);
  const name = basename(path, extname(path));
  const outline = {
    path,
    stem: name.toLowerCase(),
    syntax,
    text,
    code,
    hasMain: language !== undefined && ((syntax && MAIN[syntax]) ?? MAIN_FUNCTION).test(code),
    includes: capturesOf(text, INCLUDE),
  };
  if (!SHARE_NAMES.includes(syntax)) {
    const mentions = new Set(importedNamesOf(text, whole));
    return { ...outline, mentions, names: new Set([outline.stem]) };
  }
  const names = new Set([name, ...capturesOf(code, DECLARATION), 'main']);
  const mentions = new Set(wordsOf(code).filter((word) => !names.has(word)));
  return { ...outline, mentions, names };
};

export const needsMain = ({ syntax }: Outline): boolean => NEED_MAIN.includes(syntax);

export const readsInput = ({ code, syntax }: Outline): boolean =>
  INPUT.test(code) || (syntax === 'pas' && /\bread\s*\(/i.test(code)) || (syntax === 'go' && /\bScanln\b/.test(code));

/** Whether `user` imports, includes or names `used`. */
export const uses = (user: Outline, used: Outline): boolean =>
  user.stem !== used.stem && [...used.names].some((name) => user.mentions.has(name));
