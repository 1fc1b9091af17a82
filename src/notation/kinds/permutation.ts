// `p[n]:perm`.
import { evaluateLength } from '../length.js';
import type { Chooser, Part } from '../notation.js';
import { declare, type Head, type Scope } from '../syntax/scope.js';
import type { Values } from '../values.js';
import { array, indexField } from './integer.js';

export const parsePermutation = (scope: Scope, head: Head): Part | undefined => {
  const { tokens } = scope;
  const word = scope.names.has('perm') ? undefined : tokens.accept('perm');
  if (word === undefined) {
    return undefined;
  }
  const length = head.length ?? tokens.fail('a permutation needs a length, as in p[n]:perm.', word);
  const field = indexField(head.name.text, tokens.since(head.name), length);
  declare(scope, head, field);
  return {
    ...array(field, length, { distinct: true, sorted: false }),
    layout: [{ kind: 'permutation', field, length }],
    draw(chooser: Chooser, values: Values): void {
      values[field.name] = chooser.permutation(field, evaluateLength(length, values));
    },
  };
};
