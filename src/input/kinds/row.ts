// One line of fields.
import { parseLength } from '../length.js';
import type { Part } from '../notation.js';
import type { Reader } from '../reader.js';
import type { FieldKind, Head, Scope } from '../syntax/scope.js';
import type { Writer } from '../writer.js';
import { parseInteger } from './integer.js';
import { sequence } from './sequence.js';

/** Tried in order. An integer starts with no word of its own, so it comes last. */
const FIELD_KINDS: readonly FieldKind[] = [parseInteger];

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

export const parseRow = (scope: Scope): Part => {
  const { tokens } = scope;
  const parts: Part[] = [];
  do {
    const head = parseHead(scope);
    parts.push(firstOf(FIELD_KINDS, (kind) => kind(scope, head))!);
  } while (!tokens.atLineEnd() && tokens.peek().text !== 'where');
  return sequence([...parts, LINE_END]);
};
