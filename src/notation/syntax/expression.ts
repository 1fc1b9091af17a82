import { suggest } from '../../support/suggest.js';
import { shorten } from '../../support/text.js';
import type { Expression, Field } from '../field.js';
import { KEYWORDS, lookUp, type Scope } from './scope.js';
import { absoluteOf, aggregate, combine, constant, literal, variable } from './terms.js';
import type { Token } from './tokens.js';

const FUNCTIONS = ['min', 'max', 'abs', 'sum', 'len'];

const refuseUnlessInteger = ({ tokens }: Scope, { type }: Field, name: Token): void => {
  if (type !== 'integer') {
    const shown = shorten(name.text, 30);
    const cure = type === 'string' ? ` Use len(${shown}), or sum(len(${shown})) for many.` : '';
    tokens.fail(`expected an integer, but ${shown} is a ${type}.${cure}`, name);
  }
};

/** `sum(len(s))`, and the same with `min` and `max`. */
const parseOverLengths = (scope: Scope, name: Token): Expression | undefined => {
  const { tokens } = scope;
  const binding = scope.names.get(tokens.peek(2).text);
  const pattern = [0, 1, 3, 4].map((ahead) => tokens.peek(ahead).text).join('');
  if (pattern !== 'len())' || binding?.field.type !== 'string' || binding.lengths.length === 0) {
    return undefined;
  }
  for (let taken = 0; taken < 5; taken++) {
    tokens.next();
  }
  return aggregate(name.text, binding, tokens.since(name));
};

const parseAggregate = (scope: Scope, name: Token): Expression | undefined => {
  const { tokens, names } = scope;
  const argument = tokens.peek();
  const isArray = Boolean(names.get(argument.text)?.lengths.length);
  const isLength = name.text === 'len';
  if (name.text !== 'sum' && !isLength && (name.text === 'abs' || !isArray || tokens.peek(1).text !== ')')) {
    return undefined;
  }
  const isCall = tokens.peek(1).text === '(';
  const binding = argument.type === 'name' && !isCall ? lookUp(scope, argument) : undefined;
  if (binding === undefined || !(isArray || (isLength && binding.field.type === 'string'))) {
    const cure = scope.rounds.length > 0 ? ' (a sum across rounds goes after the block)' : '';
    return tokens.expected(`the name of an array or of a repeated field${cure}`);
  }
  if (!isLength) {
    refuseUnlessInteger(scope, binding.field, argument);
  }
  tokens.next();
  tokens.expect(')');
  const source = tokens.since(name);
  return isArray ? aggregate(name.text, binding, source) : { ...variable(binding.field), source };
};

const parseArguments = (scope: Scope, name: Token): Expression => {
  const { tokens } = scope;
  const terms = [parseExpression(scope)];
  if (name.text !== 'abs') {
    tokens.expect(',', `"," (${name.text} takes one array, or two or more numbers)`);
    do {
      terms.push(parseExpression(scope));
    } while (tokens.accept(','));
  }
  tokens.expect(')');
  return name.text === 'abs'
    ? absoluteOf(terms[0]!, tokens.since(name))
    : terms.reduce((a, b) => combine(tokens, name, name, a, b));
};

const parseName = (scope: Scope): Expression => {
  const { tokens } = scope;
  const name = tokens.next();
  const shown = shorten(name.text, 30);
  if (tokens.accept('(')) {
    if (!FUNCTIONS.includes(name.text)) {
      tokens.fail(`unknown function ${shown}. ${suggest(name.text, FUNCTIONS)}`, name);
    }
    const overLengths = ['sum', 'min', 'max'].includes(name.text) ? parseOverLengths(scope, name) : undefined;
    return overLengths ?? parseAggregate(scope, name) ?? tokens.nested(() => parseArguments(scope, name));
  }
  const { field, lengths } = lookUp(scope, name);
  refuseUnlessInteger(scope, field, name);
  if (lengths.length > 0) {
    tokens.fail(`expected one number, but ${shown} holds many here. Use sum, min, max or len of it.`, name);
  }
  return variable(field);
};

const parseAtom = (scope: Scope): Expression => {
  const { tokens } = scope;
  const token = tokens.peek();
  if (tokens.accept('(')) {
    const inner = tokens.nested(() => parseExpression(scope));
    tokens.expect(')');
    return inner;
  }
  if (token.type === 'number') {
    return literal(tokens, tokens.next());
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

export const parseExpression = (scope: Scope): Expression => parseChain(scope, ['+', '-'], parseProduct);
