// `p[n]:perm` and `p[n]:perm from 0`.
import { flatten } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Order, Part } from '../notation.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import { integerArray } from './integer.js';
import { numberingField, parseFirstNumber } from './numbering.js';
import { acceptKindName, acceptTrailingWord } from './options.js';

const DISTINCT: Order = { distinct: true, sorted: false };

/** Each pattern gives the number at an index, both from 0. */
const PATTERNS = new Map<string, (index: number, length: number) => number>([
  ['identity-permutation', (index) => index],
  ['reversed-permutation', (index, length) => length - 1 - index],
  ['cyclic-permutation', (index, length) => (index + 1) % length],
]);

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = acceptKindName(state, 'perm');
  if (word === undefined) {
    return undefined;
  }
  if (tokens.peek().text === '(' || tokens.peek().type === 'number') {
    tokens.fail('a permutation is written p[n]:perm, or p[n]:perm from 0.');
  }
  const length = head.length ?? tokens.fail('a permutation needs a length, as in p[n]:perm.', word);
  const first = acceptTrailingWord(tokens, 'from') ? parseFirstNumber(tokens) : 1;
  const field = numberingField(head.name.text, tokens.since(head.name), length, first);
  declare(state, head, field);
  return {
    ...integerArray(field, length, DISTINCT),
    layout: [{ kind: 'permutation', field, length }],
    draw(sampler, values) {
      const count = evaluateLength(length, values);
      const pattern = sampler.pattern(PATTERNS);
      if (pattern === undefined) {
        values[field.name] = sampler.integers(field, count, first, first + Math.max(0, count - 1), DISTINCT);
      } else {
        sampler.reserve(count);
        values[field.name] = Array.from({ length: count }, (_, index) => first + pattern(index, count));
      }
    },
  };
};

export const permutationKind: FieldKind = {
  parse,
  patternsFor: ({ body }) =>
    flatten(body.layout).some(({ kind }) => kind === 'permutation') ? [...PATTERNS.keys()] : [],
};
