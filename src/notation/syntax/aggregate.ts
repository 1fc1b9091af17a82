// Parses what follows the bracket of `all`, `any`, `sum`, `min` and `max`.
import { counted } from '../../support/units.js';
import { unlessInvalid } from '../errors.js';
import { maxAbsolute } from '../exact.js';
import type { Condition, Expression, Loop, Position, Span } from '../field.js';
import { aggregate, remembered } from '../formula/aggregates.js';
import { constant, isConstant } from '../formula/arithmetic.js';
import { quantified } from '../formula/conditions.js';
import { findCostly } from '../formula/cost.js';
import { spanBetween, spanOverElements } from '../formula/loops.js';
import { isSign } from '../formula/operators.js';
import { createPosition } from '../formula/references.js';
import { withPrefixSums } from '../formula/tables.js';
import type { Term } from '../formula/tree.js';
import { MAX_STEPS } from '../limits.js';
import { findPosition } from './reference.js';
import { type Grammar, openPositions, type Scope } from './scope.js';
import type { Token, Tokens } from './tokens.js';

/** A character of a string in an array inside the deepest block has this many indexes. */
const MAX_POSITIONS = 7;

/** Whether `i:`, `i in` or `i, j:` comes next. */
const namesPositions = (tokens: Tokens): boolean => {
  let ahead = 0;
  while (tokens.peek(ahead).type === 'name' && tokens.peek(ahead + 1).text === ',') {
    ahead += 2;
  }
  return tokens.peek(ahead).type === 'name' && [':', 'in'].includes(tokens.peek(ahead + 1).text);
};

/** Whether the call that is open has several arguments, as `max(x, y)` and `count(s, "a")` do. */
export const hasSeveralArguments = (tokens: Tokens): boolean => {
  let depth = namesPositions(tokens) ? 0 : 1;
  for (let ahead = 0; depth > 0 && tokens.peek(ahead).type !== 'end'; ahead++) {
    const { text } = tokens.peek(ahead);
    if (text === ',' && depth === 1) {
      return true;
    }
    depth += Number(text === '(' || text === '[') - Number(text === ')' || text === ']');
  }
  return false;
};

/** A position, with its span if that is written out. */
type Declared = readonly [position: Position, place: Token, span?: Span];

const parsePosition = (scope: Scope, grammar: Grammar): Declared => {
  const { tokens } = scope;
  const name = tokens.peek().type === 'name' ? tokens.next() : tokens.expected('the name of a position');
  if (!tokens.accept('in')) {
    return [createPosition(name.text), name];
  }
  const first = grammar.expression(scope);
  tokens.expect('..', `".." and the last position, as in all(i in 2..n: a[i] > 0)`);
  const last = grammar.expression(scope);
  const range = { min: first.range.min, max: last.range.max };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', name);
  }
  if (maxAbsolute(range) > Number.MAX_SAFE_INTEGER) {
    tokens.fail('a position must stay below 2^53.', name);
  }
  const position = createPosition(name.text, range);
  return [position, name, spanBetween(position, first, last)];
};

const loopOver = (scope: Scope, declared: readonly Declared[], body: Term): Loop =>
  declared.map(([position, place, span], level) => {
    const outer = [...openPositions(scope), ...declared.slice(0, level).map(([earlier]) => earlier)];
    const i = place.text;
    return (
      span ??
      spanOverElements(position, body, outer) ??
      scope.tokens.fail(`no element like a[${i}] tells where ${i} runs. Give it a range: ${i} in 1..n.`, place)
    );
  });

export const unnamedLoop = (scope: Scope, unnamed: readonly Position[], body: Term, place: Token): Loop => {
  if (unnamed.length === 0) {
    const hint = scope.openRepeats.length > 0 ? ' (a sum across rounds goes after the block)' : '';
    scope.tokens.fail(
      `expected the name of an array or of a repeated field${hint}, but ${body.source} is one value.`,
      place,
    );
  }
  return loopOver(
    scope,
    unnamed.map((position) => [position, place]),
    body,
  );
};

/** The positions, if any are named, then the body and the closing bracket. */
export const parseLoop = <Body extends Term>(
  scope: Scope,
  grammar: Grammar,
  parseBody: (scope: Scope) => Body,
): [Loop, Body] => {
  const { tokens } = scope;
  const first = tokens.peek();
  const positions = openPositions(scope);
  const isUnknown = first.type === 'name' && !scope.names.has(first.text) && !findPosition(scope, first);
  if (isUnknown && ['=', '<', '<=', '!='].includes(tokens.peek(1).text) && tokens.firstOnLine(':')) {
    tokens.fail('name positions as in all(i in 1..n: ...), or for pairs all(i in 1..n, j in i+1..n: ...).');
  }
  const unnamed: Position[] | undefined = namesPositions(tokens) ? undefined : [];
  const inner = { ...scope, positions, unnamed };
  const declared: Declared[] = [];
  if (unnamed === undefined) {
    do {
      const one = parsePosition(inner, grammar);
      declared.push(one);
      positions.push(one[0]);
    } while (declared.length < MAX_POSITIONS && tokens.accept(','));
    tokens.expect(':', '":" after the positions, as in all(i in 2..n: a[i] > 0)');
  }
  const body = parseBody(inner);
  if ('range' in body && isSign(tokens.peek().text)) {
    tokens.fail('expected ")". To count where a condition holds, write count(i: a[i] > 0).');
  }
  tokens.expect(')', tokens.peek().text === 'for' ? '")". The position comes first, as in all(i: a[i] > 0)' : '")"');
  return [unnamed === undefined ? loopOver(scope, declared, body) : unnamedLoop(scope, unnamed, body, first), body];
};

/** Refuses an aggregate that takes too long, and keeps the result of one that is evaluated again and again. */
const limitCost = <Result extends Term>(scope: Scope, name: Token, term: Result): Result => {
  const { tokens, names, openRepeats } = scope;
  const isNested = scope.positions !== undefined;
  const costly = isNested
    ? undefined
    : findCostly(term, {
        repeats: openRepeats,
        depthOf: (field) => names.get(field.name)?.depth ?? 0,
      });
  if (costly !== undefined) {
    tokens.fail(
      `${costly.source} is not linear in the input, and can pass the limit of ${counted(MAX_STEPS, 'step')}. ` +
        'Use distinct, sorted or count(a, x), compare neighbours, or leave it to a validator.',
      name,
    );
  }
  if (openRepeats.length > 0) {
    return remembered(term);
  }
  return isNested ? remembered(term, openPositions(scope)[0]) : term;
};

/** Other code takes an expression that reads no field for a constant. */
export const finishNumber = (scope: Scope, name: Token, term: Expression): Expression => {
  const limited = limitCost(scope, name, withPrefixSums(term, openPositions(scope)));
  if (!isConstant(term)) {
    return limited;
  }
  const isQuick = findCostly(term, { repeats: [], depthOf: () => 0 }) === undefined;
  const value = isQuick ? unlessInvalid(() => term.evaluate({})) : undefined;
  return value === undefined
    ? scope.tokens.fail('this reads no field and has no value. Write a number.', name)
    : { ...constant(value, term.source), places: term.places };
};

export const parseQuantifier = (scope: Scope, grammar: Grammar, name: Token): Condition => {
  const [loop, body] = parseLoop(scope, grammar, grammar.condition);
  return limitCost(scope, name, quantified(name.text === 'all' ? 'all' : 'any', loop, body, scope.tokens.since(name)));
};

export const parseAggregate = (
  scope: Scope,
  grammar: Grammar,
  name: Token,
  kind: 'sum' | 'min' | 'max',
): Expression => {
  const [loop, body] = parseLoop(scope, grammar, grammar.number);
  return finishNumber(scope, name, aggregate(kind, loop, body, scope.tokens.since(name)));
};
