// Recognises likely slips in a row, to give the cure instead of what the parser expected. None of them is valid notation.
import { shorten } from '../../support/text.js';
import { isSign } from '../formula/operators.js';
import { isRoundNumber } from '../layout.js';
import type { ParseState } from './parse-state.js';
import type { Tokens } from './tokens.js';

/** The message for the coming tokens, if they are this slip. */
type Slip = (tokens: Tokens) => string | false;

const textAt = (tokens: Tokens, ahead: number): string => tokens.peek(ahead).text;

const unquotedWord: Slip = (tokens) => {
  const { type, text } = tokens.peek();
  const standsAlone = tokens.atLineEnd(1) || textAt(tokens, 1) === '|' || tokens.peek(1).type === 'name';
  return (
    standsAlone &&
    (type === 'number' || /^\p{Lu}{2,}$/u.test(text)) &&
    `expected a field like n:1..100. A fixed word goes in quotes, as in "${shorten(text, 30)}".`
  );
};

const groupedDigits: Slip = (tokens) =>
  tokens.peek(-1).type === 'number' &&
  /^\d{3}$/.test(textAt(tokens, textAt(tokens, 0) === ',' ? 1 : 0)) &&
  'write a number with no commas or spaces, as in 100_000 or 1e5.';

const otherSeparator: Slip = (tokens) =>
  [',', '||', 'or', '/'].includes(textAt(tokens, 0)) &&
  `expected a field like n:1..100, but found "${textAt(tokens, 0)}". Put spaces between fields, and "|" between kinds of line.`;

const bracketedKinds: Slip = (tokens) =>
  textAt(tokens, 0) === '(' &&
  tokens.peek(1).type === 'string' &&
  'kinds of line take no brackets, and a choice of words needs a name, as in op:("+" | "-").';

const bracketedFields: Slip = (tokens) =>
  textAt(tokens, 0) === '(' &&
  textAt(tokens, 2) === ':' &&
  'fields take no brackets. For rounds that differ in some of them, write "n times distinct(x, y):".';

const OWN_RANGE = 'each field needs a range of its own, as in n:1..100 m:1..100.';

const listedNames: Slip = (tokens) => tokens.peek().type === 'name' && textAt(tokens, 1) === ',' && OWN_RANGE;

const typeBeforeName: Slip = (tokens) =>
  ['int', 'long', 'll', 'string'].includes(textAt(tokens, 0)) &&
  tokens.peek(1).type === 'name' &&
  /^[:[]$/.test(textAt(tokens, 2)) &&
  'a field has no type before its name, as in n:1..100 or s:str(1..9, "a-z").';

const sharedRange: Slip = (tokens) =>
  tokens.peek().type === 'name' && tokens.peek(1).type === 'name' && textAt(tokens, 2) === ':' && OWN_RANGE;

const inequality: Slip = (tokens) =>
  tokens.peek().type === 'number' &&
  /^(<=?|[≤⩽])$/.test(textAt(tokens, 1)) &&
  'write the bounds of a field as a range, as in n:1..100. Any other condition starts with "where".';

const repeatInLine: Slip = (tokens) =>
  (textAt(tokens, 1) === 'times' || (tokens.peek().type === 'name' && textAt(tokens, 1) === '(')) &&
  textAt(tokens, -1) === ':' &&
  'only fields and words can follow "times:". Put a repeat or a structure in a block, as in "t times { tree(n) }".';

const namedCount: Slip = (tokens) =>
  textAt(tokens, 0) === 'times' &&
  /^[:{]$/.test(textAt(tokens, 1)) &&
  'a repeat starts a line of its own, as in "t:1..100; t times { ... }".';

const missingWhere: Slip = (tokens) =>
  (isSign(textAt(tokens, 1)) ||
    /^[≤≥≠]$/.test(textAt(tokens, 1)) ||
    (textAt(tokens, 0) === 'if' && tokens.peek(1).type === 'name')) &&
  'a condition starts with "where", as in u:1..n v:1..n where u != v.';

const forLoop: Slip = (tokens) =>
  ((['for', 'repeat'].includes(textAt(tokens, 0)) &&
    ['name', 'number'].includes(tokens.peek(1).type) &&
    textAt(tokens, 1) !== 'times') ||
    (textAt(tokens, 1) === 'in' && textAt(tokens, 3) === '..')) &&
  'write a loop as "n times:", or as "n times i:" to name the round\'s number.';

const orderAfterColon: Slip = (tokens) =>
  ['distinct', 'sorted'].includes(textAt(tokens, 0)) &&
  tokens.peek(1).type === 'name' &&
  `${textAt(tokens, 0)} goes after a field's range, or for whole rounds before the colon: "n times ${textAt(tokens, 0)}:".`;

const CONDITION_ON_NEIGHBOURS = 'add "where all(i: a[i] > a[i+1])", or the same with >=.';
const ON_AN_ARRAY = 'after an array of integers. For other fields,';

/** What statements say of a field, and how the notation says it. */
const QUALITIES = new Map([
  ['prime', 'write p:prime(2..1e9).'],
  ['even', 'add "where n % 2 == 0", or for an array "where all(a % 2 == 0)".'],
  ['odd', 'add "where n % 2 != 0", or for an array "where all(a % 2 != 0)".'],
  ['nonzero', 'add "where x != 0", or for an array "where all(a != 0)".'],
  ['unique', 'write distinct.'],
  ['increasing', 'write "distinct sorted", or sorted alone if equal values may follow each other.'],
  ['ascending', 'write sorted.'],
  ['nondecreasing', 'write sorted.'],
  ['decreasing', `write "distinct descending" ${ON_AN_ARRAY} ${CONDITION_ON_NEIGHBOURS}`],
  ['descending', CONDITION_ON_NEIGHBOURS],
  ['nonincreasing', `write descending ${ON_AN_ARRAY} ${CONDITION_ON_NEIGHBOURS}`],
  ['symmetric', 'write matrix(n, 0..9, symmetric), on a line of its own.'],
  ['distinct', 'add "where count(distinct s) == n".'],
  ['sorted', 'add "where all(i: s[i] <= s[i+1])".'],
]);

const qualityAfterField: Slip = (tokens) => {
  const { text } = tokens.peek();
  const cure = QUALITIES.get(text);
  const followsField = /^(number|name|pattern)$/.test(tokens.peek(-1).type) || /^[)\]]$/.test(textAt(tokens, -1));
  return (
    cure !== undefined &&
    followsField &&
    !/^[:[]$/.test(textAt(tokens, 1)) &&
    `${text} cannot follow this field. Instead, ${cure}`
  );
};

const unquotedChoice: Slip = (tokens) => {
  const start = textAt(tokens, 0) === '-' && tokens.peek(1).type === 'number' ? 1 : 0;
  const { type } = tokens.peek(start);
  // A name with a space after it may be a whole type, as in `p[n]:perm | "2"`.
  const endsType = type === 'name' && (tokens.followsSpace(start + 1) || tokens.peek(start + 2).type === 'string');
  return (
    textAt(tokens, start + 1) === '|' &&
    (type === 'name' || type === 'number' || type === 'symbol') &&
    !endsType &&
    'the words of a choice go in quotes, as in op:"+"|"-". Numbers in a row are a range, as in t:0..1.'
  );
};

const listedChoice: Slip = (tokens) =>
  ((textAt(tokens, 0) === '[' && tokens.peek(1).type === 'string') || textAt(tokens, 0) === '{') &&
  'write a choice of words as "+"|"-", and a range as 1..100.';

const typeName: Slip = (tokens) =>
  ['int', 'integer', 'long'].includes(textAt(tokens, 0)) &&
  (tokens.atLineEnd(1) || textAt(tokens, 1) === '(') &&
  'an integer is written as its range, as in n:1..100.';

const refuse = (tokens: Tokens, slips: readonly Slip[]): void => {
  for (const slip of slips) {
    const message = slip(tokens);
    if (message !== false) {
      tokens.fail(message);
    }
  }
};

/** Call where a line starts. */
export const refuseSlipsInLine = (tokens: Tokens): void => refuse(tokens, [inequality, forLoop, listedNames]);

/** Call where a field's name is due. */
export const refuseSlipsInName = ({ tokens, names }: ParseState): void => {
  const { text } = tokens.peek();
  const field = names.get(text)?.field;
  if (field !== undefined && isRoundNumber(field) && !/^[:[]$/.test(textAt(tokens, 1))) {
    tokens.fail(`where the input holds the round's number, write a field like k:${text}..${text}.`);
  }
  refuse(tokens, [
    groupedDigits,
    repeatInLine,
    namedCount,
    qualityAfterField,
    unquotedWord,
    otherSeparator,
    bracketedKinds,
    bracketedFields,
    missingWhere,
    forLoop,
    orderAfterColon,
    listedNames,
    typeBeforeName,
    sharedRange,
  ]);
};

/** Call after a field's colon. */
export const refuseSlipsInType = (tokens: Tokens): void => refuse(tokens, [unquotedChoice, listedChoice, typeName]);
