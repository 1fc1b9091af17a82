// Ties a kind's table of patterns to its fields, so that a notation gets the patterns of just the kinds that it has.
import type { Field } from '../field.js';
import type { Notation } from '../notation.js';

type PatternTable = ReadonlyMap<string, unknown>;

interface FieldWithPatterns extends Field {
  readonly patterns?: PatternTable;
}

export const withPatterns = <Base extends Field>(field: Base, patterns: PatternTable): Base => ({ ...field, patterns });

/** Makes a kind's `patternsFor`: those of the patterns in `tables` that some field has. */
export const patternsIn =
  (...tables: PatternTable[]) =>
  ({ body }: Notation): string[] =>
    tables
      .flatMap((table) => [...table])
      .filter(([name, pattern]) =>
        body.fields.some(({ patterns }: FieldWithPatterns) => patterns?.get(name) === pattern),
      )
      .map(([name]) => name);
