import type { Dialect } from './mask.js';

/** Replaces the characters of one line from `start` up to `end` with `text`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Finds the changes of one kind in a line that `maskCode` has masked. */
export type Rule = (code: string, dialect: Dialect) => Edit[];

/** One edit for each match and each of its replacements. */
export const replaceEach = (
  code: string,
  pattern: RegExp,
  replacementsOf: (found: string) => readonly string[] | undefined,
): Edit[] =>
  [...code.matchAll(pattern)].flatMap(({ 0: found, index }) =>
    (replacementsOf(found) ?? []).map((text) => ({ start: index, end: index + found.length, text })),
  );
