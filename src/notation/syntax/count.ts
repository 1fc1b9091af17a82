// Parses what follows the bracket of `count`.

import type { Int } from '../exact.js';
import { type Condition, type Expression, type Formula, isText, type Position } from '../field.js';
import { countCharacter, countOf, distinctCountOf } from '../formula/aggregates.js';
import { comparison, textComparison } from '../formula/conditions.js';
import { isArray, isCharacter, lengthOf, textAt } from '../formula/references.js';
import { withTally } from '../formula/tables.js';
import type { Values } from '../values.js';
import { finishNumber, hasSeveralArguments, parseLoop, unnamedLoop } from './aggregate.js';
import { eachElement, parseReference, requireNumber } from './reference.js';
import type { Grammar, Scope } from './scope.js';
import { inSameUnits } from './terms.js';
import { checkTexts, parseText } from './text.js';
import type { Token } from './tokens.js';

/** `a, 0` or `g, "S"`. One character is counted among the characters of strings, and a longer text among the strings. */
const parseOccurrences = (scope: Scope, grammar: Grammar, call: Token): Expression => {
  const { tokens } = scope;
  const name = tokens.peek().type === 'name' ? tokens.next() : tokens.expected('the name of an array or a string');
  const whole = parseReference(scope, grammar, name);
  tokens.expect(',');
  const place = tokens.peek();
  const unnamed: Position[] = [];
  const finish = (body: Condition, element: Formula<Int | string>, wanted: Formula<Int | string>): Expression => {
    tokens.expect(')');
    const loop = unnamedLoop(scope, unnamed, { ...body, source: whole.source }, name);
    const count = countOf(loop, body, tokens.since(call));
    const isRepeated = scope.positions !== undefined || scope.openRepeats.length > 0;
    return isRepeated && wanted.uses.length > 0 ? withTally(count, loop, element, wanted) : count;
  };
  if (!isText(whole.field)) {
    const each = requireNumber(scope, eachElement(whole, unnamed), name);
    const [element, wanted] = inSameUnits(tokens, place, each, grammar.number(scope));
    return finish(comparison(element, '==', wanted), element, wanted);
  }
  const wanted = parseText(scope, grammar);
  const { reference } = wanted;
  const isOneCharacter = reference === undefined ? wanted.evaluate({}).length === 1 : isCharacter(reference);
  const countsCharacters = !isArray(whole) || (isOneCharacter && whole.field.words === undefined);
  const element = textAt(eachElement(whole, unnamed, whole.lengths.length + Number(countsCharacters)));
  checkTexts(scope, [element, wanted], '==', place);
  const count = finish(textComparison(element, '==', wanted), element, wanted);
  return countsCharacters && reference === undefined
    ? { ...count, evaluate: (values: Values): Int => countCharacter(whole.evaluate(values), wanted.evaluate(values)) }
    : count;
};

/** `distinct a`: the different elements of an array, or the different characters of one string. */
const parseDistinct = (scope: Scope, grammar: Grammar, call: Token): Expression => {
  const { tokens } = scope;
  tokens.next();
  const name = tokens.next();
  const whole = parseReference(scope, grammar, name);
  const unnamed: Position[] = [];
  const isOneString = isText(whole.field) && !isArray(whole);
  const element = eachElement(whole, unnamed, whole.lengths.length + Number(isOneString));
  const term = isText(whole.field) ? lengthOf(element, whole.source) : requireNumber(scope, element, name);
  tokens.expect(')');
  return distinctCountOf(unnamedLoop(scope, unnamed, term, name), element, tokens.since(call));
};

export const parseCount = (scope: Scope, grammar: Grammar, name: Token): Expression => {
  if (scope.tokens.peek().text === 'distinct' && scope.tokens.peek(1).type === 'name') {
    return finishNumber(scope, name, parseDistinct(scope, grammar, name));
  }
  if (scope.tokens.peek(1).text === ')') {
    scope.tokens.fail('say what to count: count(a, 0), count(a > 0) or count(distinct a). The length is len(a).');
  }
  if (hasSeveralArguments(scope.tokens)) {
    return finishNumber(scope, name, parseOccurrences(scope, grammar, name));
  }
  const [loop, body] = parseLoop(scope, grammar, grammar.condition);
  return finishNumber(scope, name, countOf(loop, body, scope.tokens.since(name)));
};
