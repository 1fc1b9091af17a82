// Parses a name with its indexes.
import { shorten } from '../../support/text.js';
import { type Expression, isText, type Position, type Reference } from '../field.js';
import {
  createPosition,
  createReference,
  isArray,
  isCharacter,
  numberAt,
  positionValue,
  sizeOf,
} from '../formula/references.js';
import { lookUp } from './parse-state.js';
import type { Grammar, Scope } from './scope.js';
import type { Token } from './tokens.js';

export const findPosition = ({ positions }: Scope, name: Token): Position | undefined =>
  positions?.findLast((position) => position.name === name.text);

/** The cure for an unknown name that is `a_i` or `ai` for an element of `a`. */
const refuseSubscript = ({ tokens, names }: Scope, name: Token): void => {
  const [, array = '', index] = /^(.+)_([\p{L}\d]*)$/u.exec(name.text) ?? /^(.+)([ij])$/.exec(name.text) ?? [];
  if (!names.has(name.text) && names.get(array)?.lengths.length) {
    const element = shorten(`${array}[${index || 'i'}]`, 30);
    tokens.fail(
      `unknown name ${shorten(name.text, 30)}. Write an element as ${element}, as in all(i: a[i] > 0).`,
      name,
    );
  }
};

const parseIndex = (scope: Scope, grammar: Grammar, container: Reference): Expression => {
  const { tokens, names } = scope;
  const { source, field } = container;
  if (!isArray(container) && (!isText(field) || isCharacter(container))) {
    tokens.fail(`${source} is a single ${isText(field) ? 'character' : 'number'} here, so it has no elements.`);
  }
  tokens.next();
  const first = tokens.peek();
  if (/^[ij]$/.test(first.text) && !names.has(first.text) && findPosition(scope, first) === undefined) {
    const i = first.text;
    tokens.fail(`unknown name ${i}. Give it its positions with all(${i}: ...), or in a field with b[${i} of n].`);
  }
  const index = tokens.nested(() => grammar.expression(scope));
  if (index.range.max < 1) {
    tokens.fail(`positions count from 1: the first is ${source}[1], and the last is ${source}[len(${source})].`, first);
  }
  if (index.range.min > sizeOf(container).max) {
    tokens.fail(
      `${source} is never this long: its length is at most ${shorten(`${sizeOf(container).max}`, 30)}.`,
      first,
    );
  }
  if (['..', ':'].includes(tokens.peek().text)) {
    tokens.fail('expected "]". For a part of an array, write sum(i in 1..k: a[i]).');
  }
  tokens.expect(']', tokens.peek().text === ',' ? '"]", as in g[i][j]' : '"]"');
  return index;
};

/** `name` has just been taken. */
export const parseReference = (scope: Scope, grammar: Grammar, name: Token): Reference => {
  const { tokens } = scope;
  refuseSubscript(scope, name);
  let reference = createReference(lookUp(scope, name), [], tokens.since(name));
  while (tokens.peek().text === '[') {
    const index = parseIndex(scope, grammar, reference);
    reference = createReference(reference, [...reference.indexes, index], tokens.since(name));
  }
  return reference;
};

/** Adds unnamed positions to a reference until it has `levels` indexes. Those that `unnamed` lacks are added to it. */
export const eachElement = (
  reference: Reference,
  unnamed: Position[],
  levels = reference.lengths.length,
): Reference => {
  const missing = Math.max(0, levels - reference.indexes.length);
  while (unnamed.length < missing) {
    unnamed.push(createPosition(''));
  }
  const indexes = [...reference.indexes, ...unnamed.slice(0, missing).map(positionValue)];
  return createReference(reference, indexes, reference.source);
};

/** One number or string. In an aggregate that names no position, an array stands for each of its elements. */
export const parseSingle = (scope: Scope, grammar: Grammar, name: Token): Reference => {
  const reference = parseReference(scope, grammar, name);
  if (!isArray(reference)) {
    return reference;
  }
  if (scope.unnamed !== undefined) {
    return eachElement(reference, scope.unnamed);
  }
  const { source, field } = reference;
  const index = scope.positions?.at(-1)?.name || '1';
  const cure = isText(field) ? 'any, count or len' : 'sum, min, max or len';
  return scope.tokens.fail(
    `expected one value, but ${source} holds many here. Use ${source}[${index}], ${cure}. ` +
      'For a rule on each value, put all(...) around the condition.',
    name,
  );
};

export const requireNumber = ({ tokens }: Scope, reference: Reference, name: Token): Expression => {
  const { field, source } = reference;
  if (isText(field)) {
    tokens.fail(
      `expected an integer, but ${source} is a ${isCharacter(reference) ? 'character' : field.type}. ` +
        `Use len(${source}), or compare it with text in quotes.`,
      name,
    );
  }
  return numberAt(reference);
};
