// Parses the lines of a notation, or of a block in it.
import { counted } from '../../support/units.js';
import { clampLength } from '../length.js';
import { MAX_GENERATED } from '../limits.js';
import type { Part } from '../notation.js';
import { sequence } from '../parts/sequence.js';
import type { ParseState } from './parse-state.js';
import { parseRow } from './row.js';

const parseStatement = (state: ParseState): Part => {
  for (const kind of state.kinds.statements) {
    const part = kind.parse(state);
    if (part !== undefined) {
      return part;
    }
  }
  return parseRow(state);
};

/** Stops at the end of the text or before a `}`. */
export const parseStatements = (state: ParseState): Part => {
  const { tokens } = state;
  const parts: Part[] = [];
  let fewestItems = 0;
  for (tokens.skipBreaks(); tokens.peek().type !== 'end' && tokens.peek().text !== '}'; tokens.skipBreaks()) {
    const first = tokens.peek();
    const part = parseStatement(state);
    if (!tokens.atLineEnd()) {
      tokens.expected('the end of the line');
    }
    fewestItems += part.countItems(({ range }) => clampLength(range.min));
    if (fewestItems > MAX_GENERATED) {
      tokens.fail(
        `even the smallest input passes the limit of ${counted(MAX_GENERATED, 'number')}, characters and lines.`,
        first,
      );
    }
    parts.push(part);
  }
  const body = sequence(parts);
  return body.fields.length === 0 ? tokens.expected('a field like n:1..100') : body;
};
