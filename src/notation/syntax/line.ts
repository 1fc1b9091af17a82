// Parses a line that may have several kinds: `"1" i:1..n x:0..9 | "2" l:1..n r:l..n`.
import { itemAt, required } from '../../support/required.js';
import { shorten } from '../../support/text.js';
import { greatest, least, only, power, type Range } from '../exact.js';
import type { Expression, Field } from '../field.js';
import { productRange } from '../formula/operators.js';
import type { Binding, Part } from '../notation.js';
import { lineKinds } from '../parts/line-kinds.js';
import { sequence } from '../parts/sequence.js';
import { fixedWord, quote, type WordField, wordField } from '../parts/words.js';
import { declare, type ParseState, unusedName } from './parse-state.js';
import { parseEmptyLine, parseFieldsBeforeWord, parseRestOfRow, parseRowAfterWord } from './row.js';
import type { Token, Tokens } from './tokens.js';
import { parseFixedWords, touchesField } from './words.js';

type BlockParser = (state: ParseState) => Part;

/** One kind of line, from its word on. */
interface Form {
  readonly first: Token;
  readonly word: string;
  readonly touchesNext: boolean;
  readonly part: Part;
  /** The names that it declares. */
  readonly names: ReadonlyMap<string, Binding>;
}

const parseForm = (state: ParseState, parseBlock: BlockParser): Form => {
  const { tokens, names } = state;
  const first = tokens.peek();
  if (first.type !== 'string') {
    tokens.expected('a word in quotes to start the next kind of line, as in "2" k:1..9 or "2" k:1..9 { more lines }');
  }
  const namesBefore = new Set(names.keys());
  const word = parseFixedWords(tokens);
  const touchesNext = touchesField(tokens);
  const { isInLineKind } = state;
  state.isInLineKind = true;
  const row = parseRowAfterWord(state);
  const part = sequence([
    fixedWord(word, touchesNext),
    row,
    ...(tokens.peek().text === '{' ? [parseBlock(state)] : []),
  ]);
  state.isInLineKind = isInLineKind;
  return { first, word, touchesNext, part, names: new Map([...names].filter(([name]) => !namesBefore.has(name))) };
};

/** Takes a `|`, which may end one line of notation or start the next. */
const acceptBar = (tokens: Tokens): boolean => {
  if (tokens.peek(tokens.afterBreaks()).text !== '|') {
    return false;
  }
  tokens.skipBreaks();
  tokens.next();
  tokens.skipBreaks();
  return true;
};

const rangeOfBoth = (a: Range, b: Range): Range => ({ min: least(a.min, b.min), max: greatest(a.max, b.max) });

/** Stands for the values of both fields. */
const mergeFields = (a: Field, b: Field): Field => {
  if (a.type === 'word') {
    return wordField(a.name, a.source, [...new Set([...(a as WordField).words, ...(b as WordField).words])]);
  }
  // Reals count in units of the last place, so the one with more places stands for both.
  const extraPlaces = (b.places ?? 0) - (a.places ?? 0);
  const [finer, other] = extraPlaces > 0 ? [b, a] : [a, b];
  const scaled = productRange(other.range, only(power(10, Math.abs(extraPlaces))));
  return { ...finer, range: rangeOfBoth(finer.range, scaled) };
};

/** What a name stands for once its line has ended. */
const mergeBindings = (tokens: Tokens, name: string, forms: readonly Form[]): Binding => {
  const owners = forms.filter((form) => form.names.has(name));
  const bindingIn = (form: Form): Binding => required(form.names.get(name), name);
  const shown = shorten(name, 30);
  let merged = bindingIn(itemAt(owners, 0));
  for (const form of owners.slice(1)) {
    const { field, lengths } = bindingIn(form);
    if (field.type !== merged.field.type || lengths.length !== merged.lengths.length) {
      tokens.fail(`${shown} has another type in an earlier kind of line. Give it another name here.`, form.first);
    }
    merged = {
      ...merged,
      field: mergeFields(merged.field, field),
      lengths: merged.lengths.map((length, depth) => widerLength(length, itemAt(lengths, depth))),
      unavailable: merged.unavailable ?? bindingIn(form).unavailable,
    };
  }
  const unavailable = `only some kinds of line have ${shown}. Use it within its kind, or after the repeat.`;
  return owners.length === forms.length ? merged : { ...merged, unavailable };
};

const widerLength = (a: Expression, b: Expression): Expression => ({
  source: a.source,
  uses: a.uses,
  evaluate: a.evaluate,
  range: rangeOfBoth(a.range, b.range),
});

const parseOtherForms = (state: ParseState, firstForm: Form, parseBlock: BlockParser): Form[] => {
  const forms = [firstForm];
  do {
    for (const name of itemAt(forms, forms.length - 1).names.keys()) {
      state.names.delete(name);
    }
    const isTight = !state.tokens.followsSpace() && itemAt(forms, forms.length - 1).names.size === 0;
    const form = parseForm(state, parseBlock);
    if (isTight && form.names.size > 0) {
      state.tokens.fail(
        'for either word before the same fields, name the choice: op:"A"|"B". For kinds of line, put spaces around "|".',
        form.first,
      );
    }
    if (forms.some(({ word }) => word === form.word)) {
      state.tokens.fail(`two kinds of line start with ${quote(form.word)}. Each needs a word of its own.`, form.first);
    }
    forms.push(form);
  } while (acceptBar(state.tokens));
  return forms;
};

const parseFromWord = (state: ParseState, parseBlock: BlockParser): Part => {
  const { tokens, names } = state;
  const firstForm = parseForm(state, parseBlock);
  const { first } = firstForm;
  if (!acceptBar(tokens)) {
    return firstForm.part;
  }
  if (state.openRepeats.length === 0) {
    tokens.fail(
      'kinds of line belong in a repeat. Start with "q times:", or for one line with "1 times:". A choice of words has a name, as in op:"A"|"B".',
      first,
    );
  }
  const forms = parseOtherForms(state, firstForm, parseBlock);
  for (const name of new Set(forms.flatMap((form) => [...form.names.keys()]))) {
    names.set(name, mergeBindings(tokens, name, forms));
  }
  const words = forms.map(({ word }) => word);
  const field = wordField(unusedName(state, 'kind'), tokens.since(first), words);
  declare(state, { name: { ...first, text: field.name }, length: undefined }, field);
  return lineKinds(
    field,
    forms.map(({ part }) => part),
    forms.filter(({ touchesNext }) => touchesNext).map(({ word }) => word),
  );
};

/** The fields before the first fixed word belong to every kind. `parseBlock` is passed in, as blocks hold lines. */
export const parseLine = (state: ParseState, parseBlock: BlockParser): Part => {
  if (state.tokens.peek(1).type === 'string') {
    state.tokens.accept('|');
  }
  const emptyLine = parseEmptyLine(state);
  if (emptyLine !== undefined) {
    return emptyLine;
  }
  const start = parseFieldsBeforeWord(state);
  const rest = state.tokens.peek().type === 'string' ? parseFromWord(state, parseBlock) : parseRestOfRow(state);
  return sequence([start, rest]);
};
