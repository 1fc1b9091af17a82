import { extname } from 'node:path';
import { AssizeError } from '../support/errors.js';
import { suggest } from '../support/suggest.js';
import { foreignLanguageById, missingLanguage } from './foreign.js';
import type { Language } from './language.js';

const ALIASES: Readonly<Record<string, string>> = {
  python3: 'python',
  pypy3: 'pypy',
  node: 'javascript',
  golang: 'go',
};

/** By id, or else by name or extension, in any letter case. */
export const languageById = (languages: readonly Language[], id: string): Language => {
  const typed = id.toLowerCase();
  const language =
    languages.find((row) => row.id.toLowerCase() === typed) ??
    languages.find(
      (row) => row.id === ALIASES[typed] || row.name.toLowerCase() === typed || row.extensions.includes(`.${typed}`),
    );
  const foreign = language === undefined ? foreignLanguageById(typed) : undefined;
  if (foreign !== undefined) {
    throw missingLanguage(foreign);
  }
  if (language === undefined) {
    throw new AssizeError(
      'usage',
      `Unknown language "${id}". ${suggest(
        id,
        languages.map((row) => row.id),
      )}`,
    );
  }
  return language;
};

/** `text` settles what the name cannot: `.C` is C++ on Unix and C on Windows, and `#!` may ask for PyPy. */
export const languageOfFile = (languages: readonly Language[], path: string, text = ''): Language | undefined => {
  const isCpp = extname(path) === '.C' && /^\s*#\s*include\s*<(\w+|bits\/[^>]+)>/m.test(text);
  const extension = isCpp ? '.cpp' : extname(path).toLowerCase();
  const rows = languages.filter((row) => row.extensions.includes(extension));
  const interpreter = /^#!.*/.exec(text)?.[0].split(/[\s/]/) ?? [];
  return rows.find((row) => row.tool.some((tool) => interpreter.includes(tool))) ?? rows[0];
};
