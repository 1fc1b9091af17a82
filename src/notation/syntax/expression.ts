// Parses integer expressions by recursive descent.
import { suggest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import type { Expression, Field } from '../field.js';
import { KEYWORDS, lookUp, type ParseState } from './parse-state.js';
import { absoluteOf, aggregate, arrayLength, combine, constant, isAggregate, literal, variable } from './terms.js';
import type { Token } from './tokens.js';

const FUNCTIONS = ['min', 'max', 'abs', 'sum', 'len'];

const requireInteger = ({ tokens }: ParseState, { type }: Field, name: Token): void => {
  if (type !== 'integer') {
    const shown = shorten(name.text, 30);
    const hint = type === 'string' ? ` Use len(${shown}), or sum(len(${shown})) for many.` : '';
    tokens.fail(`expected an integer, but ${shown} is a ${type}.${hint}`, name);
  }
};

/** `sum(len(s))`, and the same with `min` and `max`. */
const parseAggregateOfLengths = (state: ParseState, name: Token): Expression | undefined => {
  const { tokens } = state;
  const binding = state.names.get(tokens.peek(2).text);
  const pattern = [0, 1, 3, 4].map((ahead) => tokens.peek(ahead).text).join('');
  if (
    !isAggregate(name.text) ||
    pattern !== 'len())' ||
    binding?.field.type !== 'string' ||
    binding.lengths.length === 0
  ) {
    return undefined;
  }
  for (let taken = 0; taken < 5; taken++) {
    tokens.next();
  }
  return aggregate(name.text, binding, tokens.since(name));
};

/** A function of an array or a string, like `sum(a)` or `len(s)`. Undefined for a function of numbers. */
const parseArrayFunction = (state: ParseState, name: Token): Expression | undefined => {
  const { tokens, names } = state;
  const argument = tokens.peek();
  const isArray = Boolean(names.get(argument.text)?.lengths.length);
  const isLength = name.text === 'len';
  const isExtremeOfArray = name.text !== 'abs' && isArray && tokens.peek(1).text === ')';
  if (name.text !== 'sum' && !isLength && !isExtremeOfArray) {
    return undefined;
  }
  const isCall = tokens.peek(1).text === '(';
  const binding = argument.type === 'name' && !isCall ? lookUp(state, argument) : undefined;
  if (binding === undefined || !(isArray || (isLength && binding.field.type === 'string'))) {
    const hint = state.openRepeats.length > 0 ? ' (a sum across rounds goes after the block)' : '';
    return tokens.expected(`the name of an array or of a repeated field${hint}`);
  }
  if (!isLength) {
    requireInteger(state, binding.field, argument);
  }
  tokens.next();
  tokens.expect(')');
  const source = tokens.since(name);
  if (isAggregate(name.text)) {
    return aggregate(name.text, binding, source);
  }
  return isArray ? arrayLength(binding, source) : { ...variable(binding.field), source };
};

/** `abs(x)`, `min(x, y, ...)` or `max(x, y, ...)`. */
const parseNumberFunction = (state: ParseState, name: Token): Expression => {
  const { tokens } = state;
  const first = parseExpression(state);
  if (name.text === 'abs') {
    tokens.expect(')');
    return absoluteOf(first, tokens.since(name));
  }
  tokens.expect(',', `"," (${name.text} takes one array, or two or more numbers)`);
  const others: Expression[] = [];
  do {
    others.push(parseExpression(state));
  } while (tokens.accept(','));
  tokens.expect(')');
  return others.reduce((a, b) => combine(tokens, name, name, a, b), first);
};

const parseName = (state: ParseState): Expression => {
  const { tokens } = state;
  const name = tokens.next();
  const shown = shorten(name.text, 30);
  if (tokens.accept('(')) {
    if (!FUNCTIONS.includes(name.text)) {
      tokens.fail(`unknown function ${shown}. ${suggest(name.text, FUNCTIONS)}`, name);
    }
    return (
      parseAggregateOfLengths(state, name) ??
      parseArrayFunction(state, name) ??
      tokens.nested(() => parseNumberFunction(state, name))
    );
  }
  const { field, lengths } = lookUp(state, name);
  requireInteger(state, field, name);
  if (lengths.length > 0) {
    tokens.fail(`expected one number, but ${shown} holds many here. Use sum, min, max or len of it.`, name);
  }
  return variable(field);
};

const parseAtom = (state: ParseState): Expression => {
  const { tokens } = state;
  const token = tokens.peek();
  if (tokens.accept('(')) {
    const inner = tokens.nested(() => parseExpression(state));
    tokens.expect(')');
    return inner;
  }
  if (token.type === 'number') {
    return literal(tokens, tokens.next());
  }
  return token.type === 'name' && !KEYWORDS.has(token.text)
    ? parseName(state)
    : tokens.expected('a number, an earlier name or "("');
};

/** A power binds tighter than a sign, and to the right: -2^2^3 is -(2^(2^3)). */
const parseFactor = (state: ParseState): Expression => {
  const { tokens } = state;
  const first = tokens.peek();
  const left = first.text === '-' ? constant(0, '0') : parseAtom(state);
  const operator = tokens.accept(first.text === '-' ? '-' : '^');
  if (operator === undefined) {
    return left;
  }
  const right = tokens.nested(() => parseFactor(state));
  return combine(tokens, first, operator, left, right);
};

const parseChain = (
  state: ParseState,
  operators: string[],
  parseOperand: (state: ParseState) => Expression,
): Expression => {
  const { tokens } = state;
  const first = tokens.peek();
  let result = parseOperand(state);
  while (operators.includes(tokens.peek().text)) {
    result = combine(tokens, first, tokens.next(), result, parseOperand(state));
  }
  return result;
};

const parseProduct = (state: ParseState): Expression => parseChain(state, ['*', '/', '%'], parseFactor);

export const parseExpression = (state: ParseState): Expression => parseChain(state, ['+', '-'], parseProduct);

/** An array's or a string's length, or a repeat's count. */
export const parseLength = (state: ParseState): Expression => {
  const first = state.tokens.peek();
  const length = parseExpression(state);
  return length.range.max < 0 ? state.tokens.fail('expected a length, but this is always negative.', first) : length;
};
