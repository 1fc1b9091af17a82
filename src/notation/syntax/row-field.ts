// Parses one field of a row: `x:1..9`, `a[n]:1..9`, `b[i of n]:1..a[i]` or `a[1..100]:1..9`.
import { shorten } from '../../support/text.js';
import type { Expression } from '../field.js';
import { parseInteger } from '../kinds/integer.js';
import { isRepeat } from '../layout.js';
import type { Part } from '../notation.js';
import { uncountedArray } from '../parts/no-count.js';
import { repeat } from '../parts/repeat.js';
import { sequence } from '../parts/sequence.js';
import { fixedWord } from '../parts/words.js';
import { parseLength } from './expression.js';
import { declare, type FieldHead, type ParseState, parseRepeated } from './parse-state.js';
import { parseCountRange, withPosition } from './rounds.js';
import { refuseSlipsInName, refuseSlipsInType } from './slips.js';
import { variable } from './terms.js';
import type { Token } from './tokens.js';
import { parseChoice, parseFixedWords } from './words.js';

/** From the colon on. */
const parseType = (state: ParseState, head: FieldHead, isAfterWord: boolean): Part => {
  const { tokens } = state;
  tokens.expect(':', '":" and a range, as in n:1..100');
  refuseSlipsInType(tokens);
  for (const kind of state.kinds.fields) {
    const part = kind.parse(state, head);
    if (part !== undefined) {
      return part;
    }
  }
  return parseChoice(state, head, isAfterWord) ?? parseInteger(state, head);
};

/** From the `i` of `b[i of n]` on. The array is a repeat whose rounds share a line. */
const parsePositionedArray = (state: ParseState, name: Token, isAfterWord: boolean): Part => {
  const { tokens } = state;
  const positionName = tokens.next();
  tokens.expect('of', `"of" and the length, as in ${shorten(name.text, 30)}[i of n]`);
  const length = parseLength(state);
  tokens.expect(']');
  return parseRepeated(state, length, () =>
    withPosition(state, positionName, length, (position) =>
      repeat(length, parseType(state, { name, length: undefined }, isAfterWord), { position, isInline: true }),
    ),
  );
};

/** How statements write the indexes of an array, and by how much its length then differs from `n`. */
const INDEX_RANGES = new Map([
  ['1..n', ''],
  ['0..n-1', ''],
  ['0..n', '+1'],
  ['2..n', '-1'],
  ['1..n-1', '-1'],
]);

/** A range of indexes would silently be read as a range of lengths. */
const refuseIndexRange = (
  { tokens, openRepeats }: ParseState,
  name: Token,
  low: Expression,
  high: Expression,
): void => {
  const [size] = high.uses;
  const length = INDEX_RANGES.get(`${low.source}..${high.source.replace(size?.name ?? '', 'n')}`.replaceAll(' ', ''));
  const isNeighbourList = openRepeats.some(({ source }) => source === size?.name);
  if (size !== undefined && !isNeighbourList && length !== undefined) {
    const [array, count, most] = [name.text, size.name + length, high.source].map((text) => shorten(text, 30));
    tokens.fail(
      `for ${count} elements, write ${array}[${count}]. For any number up to ${most}, write a constant range here, ` +
        `and "where len(${array}) <= ${most}".`,
      name,
    );
  }
};

const isOneWord = ({ layout }: Part): boolean =>
  layout.every(
    (item) =>
      !isRepeat(item) &&
      item.length === undefined &&
      !(item.kind === 'string' && item.alphabet.includes(' ')) &&
      !item.field.words?.some((word) => word.includes(' ')),
  );

/** What follows an array with no count, and how many words of the input that takes. Words that end the row are left to it. */
const parseAfterArray = (state: ParseState): { parts: Part[]; width: number } => {
  const { tokens } = state;
  const parts: Part[] = [];
  for (let width = 0; ; width++) {
    let ahead = 0;
    for (; tokens.peek(ahead).type === 'string' && tokens.followsSpace(ahead); ahead++) {
      width += tokens.peek(ahead).text.split(' ').length;
    }
    const next = tokens.peek(ahead);
    if (tokens.atLineEnd(ahead) || ['|', '{'].includes(next.text)) {
      return { parts, width };
    }
    const isApart = width > 0 && tokens.followsSpace(ahead);
    parts.push(...(isApart && ahead > 0 ? [fixedWord(parseFixedWords(tokens))] : []));
    const field = isApart ? parseField(state, true) : undefined;
    if (field === undefined || !isOneWord(field)) {
      return tokens.fail(
        'an array with no count takes the rest of its line: only fixed words may follow, after a space, and then fields of one word, as in a[0..9]:1..9 "->" b:1..9.',
        next,
      );
    }
    parts.push(field);
  }
};

/** From the `..` of `a[1..100]` on. */
const parseUncountedArray = (state: ParseState, name: Token, low: Expression, isAfterWord: boolean): Part => {
  const { tokens } = state;
  const count = parseCountRange(state, `len(${name.text})`, name, low);
  refuseIndexRange(state, name, low, count.high);
  tokens.expect(']');
  declare(state, { name: { ...name, text: count.name }, length: undefined }, count);
  const array = parseType(state, { name, length: variable(count) }, isAfterWord);
  const { parts, width } = parseAfterArray(state);
  return sequence([uncountedArray(count, array, width), ...parts]);
};

/** `isAfterWord` says that the row has had a fixed word. */
export const parseField = (state: ParseState, isAfterWord: boolean): Part => {
  const { tokens } = state;
  refuseSlipsInName(state);
  const name = tokens.peek().type === 'name' ? tokens.next() : tokens.expected('a field like n:1..100');
  if (!tokens.accept('[')) {
    return parseType(state, { name, length: undefined }, isAfterWord);
  }
  if (tokens.peek().type === 'name' && ['of', 'in', ':', '='].includes(tokens.peek(1).text)) {
    return parsePositionedArray(state, name, isAfterWord);
  }
  if ([']', '*', '..'].includes(tokens.peek().text)) {
    tokens.expected('a length, as in a[n], or a range if the input has no count, as in a[1..100]');
  }
  const length = parseLength(state);
  if (tokens.peek().text === '..') {
    return parseUncountedArray(state, name, length, isAfterWord);
  }
  tokens.expect(']');
  if (tokens.peek().text === '[') {
    tokens.fail(
      'an array has one length. For n lines of m numbers, write "n times: a[m]:1..9" or "matrix(n, m, 1..9)".',
    );
  }
  return parseType(state, { name, length }, isAfterWord);
};
