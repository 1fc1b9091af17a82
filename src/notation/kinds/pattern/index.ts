// `s:/\d\d:\d\d/`: text that matches a regular expression.
import { printableLine, shorten } from '../../../support/text.js';
import { counted } from '../../../support/units.js';
import type { Field } from '../../field.js';
import type { StatedRange } from '../../layout.js';
import type { Part } from '../../notation.js';
import { parseTokenOrder } from '../../parts/order.js';
import { type TokenField, tokenField } from '../../parts/token-field.js';
import type { Reader } from '../../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../../syntax/parse-state.js';
import { constant } from '../../syntax/terms.js';
import { writeLine } from '../line.js';
import { endsRow } from '../options.js';
import { rangeOfLengths } from '../stated-ranges.js';
import { writeWord } from '../string.js';
import { rejectLetter } from '../text/alphabet.js';
import { charactersOf, drawLength, lengthRange, textField } from '../text/length.js';
import { withPool, withStringPatterns } from '../text/pool.js';
import { Automaton, sizeOf } from './automaton.js';
import { drawMatch, isLong, samplerChooser, uniformChooser } from './draw.js';
import { lettersOf, type Pattern, parsePattern } from './syntax.js';

const MAX_STATES = 500_000;

/** The greatest length of a pattern with `*` or `+`. */
const UNBOUNDED = constant(Number.MAX_SAFE_INTEGER, 'any length');

/** No fewer than the texts that match. */
const countMatches = (pattern: Pattern): number => {
  if (pattern.form === 'letters') {
    return pattern.drawn.length;
  }
  if (pattern.form === 'repeat') {
    const counts = pattern.max - pattern.min + 1;
    return Number.isFinite(counts) ? counts * countMatches(pattern.part) ** pattern.max : counts;
  }
  const each = pattern.parts.map(countMatches);
  return pattern.form === 'choice' ? each.reduce((a, b) => a + b) : each.reduce((a, b) => a * b, 1);
};

const checkMatch = (reader: Reader, field: Field, automaton: Automaton, text: string): void => {
  const index = automaton.findMismatch(text);
  if (index === undefined) {
    return;
  }
  const letter = [...text][index];
  if (letter !== undefined) {
    rejectLetter(reader, field, index, letter, 'which does not fit the pattern');
  }
  const shown = printableLine(shorten(text, 30));
  reader.fail(`${reader.label(field)} = "${shown}" ends before its pattern does (${field.source})`);
};

const patternField = (name: string, source: string, pattern: Pattern): Field => {
  const { min, max } = pattern.lengths;
  const low = constant(min, `${min}`);
  const longest = Number.isSafeInteger(max) ? constant(max, `${max}`) : UNBOUNDED;
  // Expressions count a `string` in 16-bit units, and any other text in whole characters.
  const type = lettersOf(pattern).some(({ has }) => has('\u{10000}')) ? 'pattern' : 'string';
  return { ...textField(name, source, lengthRange(low, min === max ? low : longest)), type };
};

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  if (tokens.peek().text === '/') {
    tokens.fail('expected a pattern that ends with "/" on this line, with every "[" closed.');
  }
  if (tokens.peek().type !== 'pattern') {
    return undefined;
  }
  const token = tokens.next();
  const pattern = parsePattern(tokens, token, endsRow(tokens, head));
  if (sizeOf(pattern) > MAX_STATES) {
    const limit = counted(MAX_STATES, 'part');
    tokens.fail(
      `with the counts of its groups written out, this passes the limit of ${limit}. Use str or line, or + and *.`,
      token,
    );
  }
  const takesLine = lettersOf(pattern).some(({ has }) => has(' '));
  const field = withStringPatterns(state, head, patternField(head.name.text, tokens.since(head.name), pattern));
  const lengthIfLong = (find: () => number): number | undefined => (isLong(pattern) ? find() : undefined);
  const order = parseTokenOrder(state, head, field, {
    count: () => Math.min(countMatches(pattern), Number.MAX_SAFE_INTEGER),
    drawOther: (random, _values, taken) =>
      drawMatch(
        pattern,
        uniformChooser(random),
        lengthIfLong(() => (taken as string).length + random.int(0, 4)),
      ),
  });
  declare(state, head, field);
  const alphabet = [...new Set(lettersOf(pattern).flatMap(({ drawn }) => drawn))];
  const ranges: StatedRange[] = [{ ...rangeOfLengths(field), only: field.high === UNBOUNDED ? 'low' : undefined }];
  let automaton: Automaton | undefined;
  const single: TokenField = {
    layout: { kind: 'string', field, length: head.length, alphabet, ranges, shrink: {} },
    characters: isLong(pattern) ? charactersOf(field) : constant(pattern.lengths.min, 'the least length'),
    order,
    read(reader) {
      const text = takesLine ? reader.restOfLine(field) : reader.token(field);
      automaton ??= new Automaton(pattern);
      checkMatch(reader, field, automaton, text);
      return text;
    },
    write: (writer, value) => (takesLine ? writeLine : writeWord)(writer, field, value),
    draw: (sampler, values) =>
      drawMatch(
        pattern,
        samplerChooser(sampler, field),
        lengthIfLong(() => drawLength(sampler, field, values)),
      ),
  };
  return tokenField(withPool(single, `${takesLine} ${token.text}`, true));
};

export const patternKind: FieldKind = { parse };
