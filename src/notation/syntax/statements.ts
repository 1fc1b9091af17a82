// Parses the lines of a notation, or of a block in it.
import { counted } from '../../support/units.js';
import { clampLength } from '../length.js';
import { MAX_BLOCK_NESTING, MAX_GENERATED } from '../limits.js';
import type { Part } from '../notation.js';
import { sequence } from '../parts/sequence.js';
import { parseLine } from './line.js';
import type { ParseState } from './parse-state.js';

const parseStatement = (state: ParseState): Part => {
  for (const kind of state.kinds.statements) {
    const part = kind.parse(state);
    if (part !== undefined) {
      return part;
    }
  }
  return parseLine(state, parseBlock);
};

/** Stops at the end of the text or before a `}`. */
export const parseStatements = (state: ParseState): Part => {
  const { tokens } = state;
  const parts: Part[] = [];
  let fewestItems = 0;
  for (tokens.skipBreaks(); tokens.peek().type !== 'end' && tokens.peek().text !== '}'; tokens.skipBreaks()) {
    const first = tokens.peek();
    if (state.hasEnded && first.text !== 'where') {
      tokens.fail('no line can follow "until end". End the rounds with a line instead, as in until "0 0".');
    }
    const part = parseStatement(state);
    if (tokens.peek().text === '|') {
      tokens.fail(
        'each kind of line starts with a word of its own, in quotes and with no name, as in q times: "1" x:1..9 | "2" y:1..9.',
      );
    }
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

/** From a `{` to its `}`. */
export const parseBlock = (state: ParseState): Part => {
  const { tokens } = state;
  if (++state.openBlocks > MAX_BLOCK_NESTING) {
    tokens.fail(`blocks nest deeper than the limit of ${MAX_BLOCK_NESTING} levels.`);
  }
  tokens.next();
  const body = parseStatements(state);
  tokens.expect('}');
  state.openBlocks--;
  return body;
};
