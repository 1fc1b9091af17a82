import { basename } from 'node:path';
import { findProgram } from '../support/find-program.js';
import { standardsOf } from './cpp-standards.js';
import { c } from './definitions/c.js';
import { cpp } from './definitions/cpp.js';
import { csharp } from './definitions/csharp.js';
import { go } from './definitions/go.js';
import { haskell } from './definitions/haskell.js';
import { java } from './definitions/java.js';
import { javascript } from './definitions/javascript.js';
import { kotlin } from './definitions/kotlin.js';
import { pascal } from './definitions/pascal.js';
import { pypy } from './definitions/pypy.js';
import { python } from './definitions/python.js';
import { ruby } from './definitions/ruby.js';
import { rust } from './definitions/rust.js';
import { typescript } from './definitions/typescript.js';
import type { Language } from './language.js';

/** The languages of Assize 0.1. A config file's entry for one of these always changes it, and never replaces it. */
export const FIRST_LANGUAGES: readonly Language[] = [
  c,
  cpp,
  python,
  pypy,
  java,
  javascript,
  typescript,
  rust,
  go,
  pascal,
];

/** Where two languages share an extension, the earlier one gets the file. */
export const BUILT_IN_LANGUAGES: readonly Language[] = [
  ...FIRST_LANGUAGES.flatMap((language) => (language === cpp ? [cpp, ...standardsOf(cpp)] : language)),
  kotlin,
  csharp,
  ruby,
  haskell,
];

/** A language as it works with the first of `tool` that is installed, or with the first of all if none is. */
export const forInstalledTool = (language: Language, tool = language.tool): Language => {
  if (language.changesByTool === undefined) {
    return language;
  }
  const name = basename(tool.find(findProgram) ?? tool[0] ?? '');
  return { ...language, ...language.changesByTool[name] };
};
