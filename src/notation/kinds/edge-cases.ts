// Ties a kind's table of patterns to its fields, so that a notation gets the patterns of just the kinds that it has.
import type { Field } from '../field.js';
import type { Notation } from '../notation.js';

type PatternTable = ReadonlyMap<string, unknown>;

export const withPatterns = <Base extends Field>(field: Base, patterns: PatternTable): Base => ({ ...field, patterns });

/** Makes a kind's `patternsFor`. */
export const patternsIn =
  (...tables: PatternTable[]) =>
  ({ body }: Notation): string[] =>
    tables
      .filter((table) => body.fields.some((field) => 'patterns' in field && field.patterns === table))
      .flatMap((table) => [...table.keys()]);
