// Statements like `tree(n)` and `polygon(n, ...)`: lines whose first fields are drawn and checked all together.
import { itemAt } from '../../support/required.js';
import { InputError } from '../errors.js';
import type { Expression } from '../field.js';
import type { RepeatLayout, ShrinkRules, StatedRange } from '../layout.js';
import type { Part, Sampler } from '../notation.js';
import { repeat } from '../parts/repeat.js';
import { sequence } from '../parts/sequence.js';
import { declare, type ParseState, parseRepeated } from '../syntax/parse-state.js';
import { parseRestOfRow } from '../syntax/row.js';
import type { Token } from '../syntax/tokens.js';
import type { Value, Values } from '../values.js';

export interface Violation {
  reason: string;
  /** The index of the first line that breaks the rule, if one line does. */
  row?: number;
}

export interface Rows {
  /** The statement's first word. */
  readonly word: Token;
  /** The statement as written, safe to quote in a message. */
  readonly source: string;
  readonly count: Expression;
  /** The kind's own fields on one line. */
  readonly own: Part;
  readonly shrink?: ShrinkRules;
  /** Set if the bounds to reach are not those of the kind's own fields. */
  readonly ranges?: readonly StatedRange[];
  /** Runs once every line is read and within its bounds. */
  findViolation(values: Values): Violation | undefined;
  /** For each of the kind's own fields, its value on every line. */
  drawColumns(sampler: Sampler, values: Values): Value[][];
}

export interface RowsPart extends Part {
  readonly layout: readonly [RepeatLayout];
}

/** What to put after `names` so that none is taken: nothing, or else 2, 3 and so on. */
export const freeSuffix = (state: ParseState, ...names: string[]): string => {
  let suffix = '';
  for (let number = 2; names.some((name) => state.names.has(name + suffix)); number++) {
    suffix = `${number}`;
  }
  return suffix;
};

const declareOwnFields = (state: ParseState, { word, own }: Rows): void => {
  for (const layout of own.layout) {
    if ('field' in layout) {
      declare(state, { name: { ...word, text: layout.field.name }, length: layout.length }, layout.field);
    }
  }
};

/** Declares the kind's own fields, and parses the setter's that follow them on each line, such as a weight. */
export const parseRows = (state: ParseState, rows: Rows): RowsPart => {
  const { source, count, own, shrink, ranges } = rows;
  let rest = own;
  const line = parseRepeated(state, count, () => {
    declareOwnFields(state, rows);
    rest = parseRestOfRow(state);
    return sequence([own, rest]);
  });
  const lines = repeat(count, line);
  const body = line.layout.map((layout) =>
    ranges && own.layout.includes(layout) ? { ...layout, ranges: [] } : layout,
  );
  return {
    ...lines,
    layout: [{ kind: 'repeat', count, fields: line.fields, body, shrink, ranges }],
    read(reader, values) {
      const firstLine = reader.line;
      lines.read(reader, values);
      const violation = rows.findViolation(values);
      if (violation !== undefined) {
        throw new InputError(`${violation.reason} (${source})`, firstLine + (violation.row ?? 0));
      }
    },
    draw(sampler, values) {
      const columns = rows.drawColumns(sampler, values);
      // A round that meets a dead end runs again with the same values of the kind's own fields.
      const draw = (): void => {
        own.fields.forEach(({ name }, index) => {
          values[name] = itemAt(itemAt(columns, index), sampler.rounds.round);
        });
        rest.draw(sampler, values);
      };
      repeat(count, { ...line, draw }).draw(sampler, values);
    },
  };
};
