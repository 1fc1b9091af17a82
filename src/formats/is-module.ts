import { extname } from 'node:path';
import { AssizeError } from '../support/errors.js';
import { isFile } from '../support/files.js';
import { readTextFile } from './text-file.js';

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g;
const DEFAULT_EXPORT = /\bexport\s+default\b|\bexport\s*\{[^}]*\bdefault\s*[,}]/;
const OTHER_EXPORT = /\bexport\s+(?:const|let|var|async|function)\b|\bexport\s*(?:=|\{\s*\w)|\bmodule\.exports\b/;

/**
 * A TypeScript file is a module if it has a default export, and else a program. A file that only looks like a module
 * is refused: as a program it would do nothing and exit with 0, which from a checker accepts every output.
 */
export const isModule = (path: string): boolean => {
  if (!/^\.[cm]?[jt]s$/i.test(extname(path)) || !isFile(path)) {
    return false;
  }
  const text = readTextFile(path);
  const code = text.replace(COMMENTS_AND_STRINGS, ' ');
  const hasDefault = DEFAULT_EXPORT.test(code);
  if (hasDefault && /\.m?ts$/i.test(path)) {
    return true;
  }
  if (hasDefault || OTHER_EXPORT.test(code) || /^import\b[^;]*['"]assize['"]/m.test(text)) {
    throw new AssizeError(
      'problem',
      `${path} looks like a module, but a module must be a .ts file with \`export default\`. Make it one, or, to run it as a program, remove its exports and its imports from 'assize'.`,
    );
  }
  return false;
};
