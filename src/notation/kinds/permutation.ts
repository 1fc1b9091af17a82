// `p[n]:perm`.
import { flatten } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Order, Part } from '../notation.js';
import { declare, type FieldHead, type FieldKind, type ParseState } from '../syntax/parse-state.js';
import { indexField, integerArray } from './integer.js';

const DISTINCT: Order = { distinct: true, sorted: false };

/** Each pattern gives the number at an index. */
const PATTERNS = new Map<string, (index: number, length: number) => number>([
  ['identity-permutation', (index) => index + 1],
  ['reversed-permutation', (index, length) => length - index],
  ['cyclic-permutation', (index, length) => ((index + 1) % length) + 1],
]);

const parse = (state: ParseState, head: FieldHead): Part | undefined => {
  const { tokens } = state;
  const word = state.names.has('perm') ? undefined : tokens.accept('perm');
  if (word === undefined) {
    return undefined;
  }
  const length = head.length ?? tokens.fail('a permutation needs a length, as in p[n]:perm.', word);
  const field = indexField(head.name.text, tokens.since(head.name), length);
  declare(state, head, field);
  return {
    ...integerArray(field, length, DISTINCT),
    layout: [{ kind: 'permutation', field, length }],
    draw(sampler, values) {
      const count = evaluateLength(length, values);
      const pattern = PATTERNS.get(sampler.family);
      if (pattern === undefined) {
        values[field.name] = sampler.integers(field, count, 1, Math.max(1, count), DISTINCT);
      } else {
        sampler.reserve(count);
        values[field.name] = Array.from({ length: count }, (_, index) => pattern(index, count));
      }
    },
  };
};

export const permutationKind: FieldKind = {
  parse,
  patternsFor: ({ body }) =>
    flatten(body.layout).some(({ kind }) => kind === 'permutation') ? [...PATTERNS.keys()] : [],
};
