import type { Dialect } from './mask.js';

/** Puts `text` in the place of a stretch of one line. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Finds the changes of one kind in a masked line. */
export type Rule = (code: string, dialect: Dialect) => Edit[];

/** One edit for each match and each text offered for it. */
export const swap = (code: string, pattern: RegExp, offer: (found: string) => readonly string[] | undefined): Edit[] =>
  [...code.matchAll(pattern)].flatMap(({ 0: found, index }) =>
    (offer(found) ?? []).map((text) => ({ start: index, end: index + found.length, text })),
  );
