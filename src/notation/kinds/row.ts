// One line of fields.
import { parseLength } from '../length.js';
import type { Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { FieldKind, Head, Scope } from '../syntax/scope.js';
import type { Writer } from '../writer.js';
import { parseInteger } from './integer.js';
import { parsePermutation } from './permutation.js';
import { parseReal } from './real.js';
import { sequence } from './sequence.js';
import { parseString } from './string.js';

/** Tried in order. An integer starts with no word of its own, so it comes last. */
const FIELD_KINDS: readonly FieldKind[] = [parsePermutation, parseString, parseReal, parseInteger];

const LINE_END: Part = {
  ...sequence([]),
  weigh: (): number => 1,
  read: (reader: Reader): void => reader.endLine(),
  write: (writer: Writer): void => writer.endLine(),
};

/** The first kind that takes the text, or else undefined. */
export const firstOf = <Kind>(kinds: readonly Kind[], parse: (kind: Kind) => Part | undefined): Part | undefined =>
  kinds.reduce<Part | undefined>((part, kind) => part ?? parse(kind), undefined);

const parseHead = (scope: Scope): Head => {
  const { tokens } = scope;
  const name = tokens.peek().type === 'name' ? tokens.next() : tokens.expected('a field like n:1..100');
  const length = tokens.accept('[') && parseLength(scope);
  if (length !== undefined) {
    tokens.expect(']');
  }
  tokens.expect(':', '":" and a range, as in n:1..100');
  return { name, length };
};

const parseField = (scope: Scope): Part => {
  const head = parseHead(scope);
  return firstOf(FIELD_KINDS, (kind) => kind(scope, head))!;
};

/** Any further fields, and the end of the line. */
export const parseRestOfRow = (scope: Scope): Part => {
  const parts: Part[] = [];
  while (!scope.tokens.atLineEnd()) {
    parts.push(parseField(scope));
  }
  return sequence([...parts, LINE_END]);
};

export const parseRow = (scope: Scope): Part => sequence([parseField(scope), parseRestOfRow(scope)]);
