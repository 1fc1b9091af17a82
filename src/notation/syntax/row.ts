// Parses one line of fields.
import { parseInteger } from '../kinds/integer.js';
import type { Part } from '../notation.js';
import { EMPTY_PART, sequence } from '../parts/sequence.js';
import { parseLength } from './expression.js';
import type { FieldHead, ParseState } from './parse-state.js';

const LINE_END: Part = {
  ...EMPTY_PART,
  countItems: () => 1,
  read: (reader) => reader.endLine(),
  write: (writer) => writer.endLine(),
};

const parseHead = (state: ParseState): FieldHead => {
  const { tokens } = state;
  const name = tokens.peek().type === 'name' ? tokens.next() : tokens.expected('a field like n:1..100');
  const length = tokens.accept('[') && parseLength(state);
  if (length !== undefined) {
    tokens.expect(']');
  }
  tokens.expect(':', '":" and a range, as in n:1..100');
  return { name, length };
};

const parseField = (state: ParseState): Part => {
  const head = parseHead(state);
  for (const kind of state.kinds.fields) {
    const part = kind.parse(state, head);
    if (part !== undefined) {
      return part;
    }
  }
  return parseInteger(state, head);
};

/** Any further fields, and the end of the line. */
export const parseRestOfRow = (state: ParseState): Part => {
  const parts: Part[] = [];
  while (!state.tokens.atLineEnd()) {
    parts.push(parseField(state));
  }
  return sequence([...parts, LINE_END]);
};

export const parseRow = (state: ParseState): Part => sequence([parseField(state), parseRestOfRow(state)]);
