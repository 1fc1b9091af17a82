// `s:/\d\d:\d\d/`: text that matches a regular expression.
import { itemAt } from '../../../support/required.js';
import { printableLine, shorten } from '../../../support/text.js';
import { counted } from '../../../support/units.js';
import type { Field } from '../../field.js';
import type { Part, Sampler } from '../../notation.js';
import { parseTokenOrder } from '../../parts/order.js';
import { tokenField } from '../../parts/token-field.js';
import type { Random } from '../../random.js';
import type { Reader } from '../../reader.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../../syntax/parse-state.js';
import { constant } from '../../syntax/terms.js';
import { withPatterns } from '../edge-cases.js';
import { writeLine } from '../line.js';
import { endsRow } from '../options.js';
import { writeWord } from '../string.js';
import { rejectLetter } from '../text/alphabet.js';
import { lengthRange, textField } from '../text/length.js';
import { drawLetters, STRING_PATTERNS, spell } from '../text/letters.js';
import { Automaton, sizeOf } from './automaton.js';
import { lengthsOf, lettersOf, type Pattern, parsePattern } from './syntax.js';

const MAX_STATES = 500_000;

/** The greatest length of a pattern with `*` or `+`. */
const UNBOUNDED = constant(Number.MAX_SAFE_INTEGER, 'any length');

/** How many repetitions beyond the least are drawn for `*` and `+`. */
const OPEN_COUNT = 10;

/** Makes the choices in a pattern. */
interface Chooser {
  between(min: number, max: number): number;
  letters(length: number, alphabet: readonly string[]): string;
}

const draw = (pattern: Pattern, chooser: Chooser): string => {
  if (pattern.form === 'letters') {
    return chooser.letters(1, pattern.drawn);
  }
  if (pattern.form === 'repeat') {
    const { part, min, max } = pattern;
    const count = chooser.between(min, Number.isFinite(max) ? max : min + OPEN_COUNT);
    return part.form === 'letters'
      ? chooser.letters(count, part.drawn)
      : Array.from({ length: count }, () => draw(part, chooser)).join('');
  }
  const { form, parts } = pattern;
  return form === 'choice'
    ? draw(itemAt(parts, chooser.between(0, parts.length - 1)), chooser)
    : parts.map((part) => draw(part, chooser)).join('');
};

const samplerChooser = (sampler: Sampler, field: Field): Chooser => ({
  between: (min, max) => Number(sampler.integer(field, min, max)),
  letters: (length, alphabet) => drawLetters(sampler, field, length, alphabet),
});

const uniformChooser = (random: Random): Chooser => ({
  between: (min, max) => random.magnitude(min, max),
  letters: (length, alphabet) => spell(random.ints(length, 0, alphabet.length - 1), alphabet),
});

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
  const { min, max } = lengthsOf(pattern);
  const low = constant(min, `${min}`);
  const longest = Number.isFinite(max) ? constant(max, `${max}`) : UNBOUNDED;
  // Expressions count a `string` in 16-bit units, and any other text in whole characters.
  const type = lettersOf(pattern).some(({ has }) => has('\u{10000}')) ? 'pattern' : 'string';
  const field = { ...textField(name, source, lengthRange(low, min === max ? low : longest)), type };
  return withPatterns(field, STRING_PATTERNS);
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
    tokens.fail(`with its counts written out, this passes the limit of ${limit}. Use str or line, or + and *.`, token);
  }
  const takesLine = lettersOf(pattern).some(({ has }) => has(' '));
  const field = patternField(head.name.text, tokens.since(head.name), pattern);
  const order = parseTokenOrder(state, head, field, {
    count: () => Number.MAX_SAFE_INTEGER,
    drawOther: (random) => draw(pattern, uniformChooser(random)),
  });
  declare(state, head, field);
  const alphabet = [...new Set(lettersOf(pattern).flatMap(({ drawn }) => drawn))];
  let automaton: Automaton | undefined;
  return tokenField({
    layout: { kind: 'string', field, length: head.length, alphabet, shrink: {} },
    order,
    read(reader) {
      const text = takesLine ? reader.restOfLine(field) : reader.token(field);
      automaton ??= new Automaton(pattern);
      checkMatch(reader, field, automaton, text);
      return text;
    },
    write: (writer, value) => (takesLine ? writeLine : writeWord)(writer, field, value),
    draw: (sampler) => draw(pattern, samplerChooser(sampler, field)),
  });
};

export const patternKind: FieldKind = { parse };
