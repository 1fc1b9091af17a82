// Parses expressions by recursive descent.

import { itemAt } from '../../support/required.js';
import { suggest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import { type Expression, isText } from '../field.js';
import { absoluteOf, constant } from '../formula/arithmetic.js';
import { isArray, isCharacter, lengthOf, positionValue } from '../formula/references.js';
import { hasSeveralArguments, parseAggregate } from './aggregate.js';
import { parseCount } from './count.js';
import { parseLogic } from './logic.js';
import { cureForFunction, refuseMisspelling } from './mistakes.js';
import { KEYWORDS } from './parse-state.js';
import { eachElement, findPosition, parseReference, parseSingle, requireNumber } from './reference.js';
import type { Grammar, Scope } from './scope.js';
import { combine, parseLiteral } from './terms.js';
import type { Token } from './tokens.js';

const FUNCTIONS = ['min', 'max', 'abs', 'gcd', 'sum', 'len', 'count', 'all', 'any'];

const parseLen = (scope: Scope, name: Token): Expression => {
  const { tokens, unnamed } = scope;
  const wanted = 'the name of an array or a string';
  const isName = tokens.peek().type === 'name' && tokens.peek(1).text !== '(';
  const argument = isName ? tokens.next() : tokens.expected(wanted);
  const written = parseReference(scope, GRAMMAR, argument);
  const { field, lengths } = written;
  if (!isArray(written) && (!isText(field) || isCharacter(written))) {
    tokens.fail(`expected ${wanted}, but ${written.source} is one value.`, argument);
  }
  tokens.expect(')');
  const source = tokens.since(name);
  // In `sum(len(w))` it is the length of each string, or of each innermost array of numbers.
  const reference = unnamed ? eachElement(written, unnamed, lengths.length - Number(!isText(field))) : written;
  // What depends on the count and not on the array lets the shrinker change the two together.
  return isArray(reference) && reference.indexes.length === 0
    ? { ...itemAt(lengths, 0), source }
    : lengthOf(reference, source);
};

/** `min(x, y, ...)`, `max(x, y, ...)` or `gcd(x, y, ...)`. */
const parseNumberFunction = (scope: Scope, name: Token): Expression => {
  const { tokens } = scope;
  const first = parseNumber(scope);
  tokens.expect(',', `"," (${name.text} takes two or more numbers)`);
  const others: Expression[] = [];
  do {
    others.push(parseNumber(scope));
  } while (tokens.accept(','));
  tokens.expect(')');
  return others.reduce((a, b) => combine(tokens, name, name, a, b), first);
};

const parseCall = (scope: Scope, name: Token): Expression => {
  const { tokens } = scope;
  switch (name.text) {
    case 'len':
      return parseLen(scope, name);
    case 'count':
      return parseCount(scope, GRAMMAR, name);
    case 'sum':
      return parseAggregate(scope, GRAMMAR, name, name.text);
    case 'min':
    case 'max':
      return hasSeveralArguments(tokens)
        ? parseNumberFunction(scope, name)
        : parseAggregate(scope, GRAMMAR, name, name.text);
    case 'gcd':
      return parseNumberFunction(scope, name);
    case 'abs': {
      const inner = parseNumber(scope);
      tokens.expect(')');
      return absoluteOf(inner, tokens.since(name));
    }
    case 'all':
    case 'any':
      return tokens.fail(
        `expected a number, but ${name.text}(...) is a condition. For a number, use count(...).`,
        name,
      );
    default: {
      const shown = shorten(name.text, 30);
      const cure = scope.names.has(name.text)
        ? `Write ${shown}[...] or ${shown} * (...).`
        : (cureForFunction(name.text) ?? suggest(name.text, FUNCTIONS));
      return tokens.fail(`unknown function ${shown}. ${cure}`, name);
    }
  }
};

const parseName = (scope: Scope): Expression => {
  const { tokens } = scope;
  const name = tokens.next();
  if (tokens.accept('(')) {
    return tokens.nested(() => parseCall(scope, name));
  }
  const position = findPosition(scope, name);
  if (position === undefined && FUNCTIONS.includes(name.text) && !scope.names.has(name.text)) {
    tokens.fail(`${name.text} is a function. Write ${name.text}(...).`, name);
  }
  return position === undefined
    ? requireNumber(scope, parseSingle(scope, GRAMMAR, name), name)
    : positionValue(position);
};

const parseAtom = (scope: Scope): Expression => {
  const { tokens } = scope;
  const token = tokens.peek();
  refuseMisspelling(tokens);
  if (tokens.accept('(')) {
    const inner = tokens.nested(() => parseNumber(scope));
    tokens.expect(')');
    return inner;
  }
  if (token.type === 'number') {
    return parseLiteral(tokens);
  }
  if (token.text === '|' || token.text === '{') {
    tokens.fail(
      token.text === '|' ? 'write abs(x) for |x|, or len(s) for |s|.' : 'group with round brackets, as in 10^(n+1).',
    );
  }
  return token.type === 'name' && !KEYWORDS.has(token.text)
    ? parseName(scope)
    : tokens.expected('a number, an earlier name or "("');
};

/** A power binds tighter than a sign, and to the right: -2^2^3 is -(2^(2^3)). */
const parseFactor = (scope: Scope): Expression => {
  const { tokens } = scope;
  const first = tokens.peek();
  const left = first.text === '-' ? constant(0, '0') : parseAtom(scope);
  refuseMisspelling(tokens);
  const operator = tokens.accept(first.text === '-' ? '-' : '^');
  if (operator === undefined) {
    return left;
  }
  const right = tokens.nested(() => parseFactor(scope));
  return combine(tokens, first, operator, left, right);
};

const parseChain = (scope: Scope, operators: string[], parseOperand: (scope: Scope) => Expression): Expression => {
  const { tokens } = scope;
  const first = tokens.peek();
  let result = parseOperand(scope);
  while (operators.includes(tokens.peek().text)) {
    result = combine(tokens, first, tokens.next(), result, parseOperand(scope));
  }
  return result;
};

const parseProduct = (scope: Scope): Expression => parseChain(scope, ['*', '/', '%'], parseFactor);

const parseNumber = (scope: Scope): Expression => parseChain(scope, ['+', '-'], parseProduct);

/** An integer, as a bound, a length or an index must be. */
export const parseExpression = (scope: Scope): Expression => {
  const { tokens } = scope;
  const first = tokens.peek();
  const expression = parseNumber(scope);
  if (expression.places === undefined) {
    return expression;
  }
  const real = expression.uses.find(({ type }) => type === 'real');
  return tokens.fail(
    real === undefined
      ? 'expected a whole number. Declare a decimal as x:real(0..1, 6), and write n/2 for 0.5*n.'
      : `expected an integer, but ${shorten(real.name, 30)} is a real. Compare the two in a "where".`,
    first,
  );
};

export const GRAMMAR: Grammar = {
  expression: parseExpression,
  number: parseNumber,
  condition: (scope) => parseLogic(scope, GRAMMAR),
};

/** An array's or a string's length, or a repeat's count. */
export const parseLength = (scope: Scope): Expression => {
  const first = scope.tokens.peek();
  const length = parseExpression(scope);
  return length.range.max < 0
    ? scope.tokens.fail('expected a length, but this is always negative.', first)
    : { ...length, offset: first.offset };
};
