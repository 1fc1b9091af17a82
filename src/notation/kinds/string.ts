// `s:str(n, "a-z")` and `w[n]:str(1..50, ".#")`.

import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { greatest } from '../exact.js';
import type { Field } from '../field.js';
import { evaluateLength, parseLength } from '../length.js';
import type { Chooser, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { declare, type Head, type Scope } from '../syntax/scope.js';
import { variable } from '../syntax/terms.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Values } from '../values.js';
import type { Writer } from '../writer.js';
import { words } from './words.js';

/** Blanks part words, and U+FFFD stands for bytes that are not UTF-8. */
const UNFIT = /[\s\p{Cc}\p{Cs}\ufffd]/u;

const parseAlphabet = (tokens: Tokens): string[] => {
  const token = tokens.peek().type === 'string' ? tokens.next() : tokens.expected('characters in quotes, like "a-z"');
  const letters = new Set<string>();
  for (const [, first, last = first] of token.text.slice(1, -1).matchAll(/(.)(?:-(.))?/gs)) {
    if (last! < first!) {
      tokens.fail('a range here runs backward. For the character "-" itself, put it first or last.', token);
    }
    for (let code = first!.charCodeAt(0); code <= last!.charCodeAt(0); code++) {
      letters.add(String.fromCharCode(code));
    }
  }
  if (letters.size === 0 || [...letters].some((letter) => UNFIT.test(letter))) {
    tokens.fail('expected one or more visible characters up to U+FFFC, and no space.', token);
  }
  return [...letters];
};

const readString = (reader: Reader, field: Field, allowed: ReadonlySet<string>, values: Values): string => {
  const text = reader.word(field);
  for (let index = 0; index < text.length; index++) {
    if (!allowed.has(text[index]!)) {
      const letter = printableLine(String.fromCodePoint(text.codePointAt(index)!));
      reader.fail(
        `character ${index + 1} of ${reader.label(field)} is "${letter}", which is not allowed (${field.source})`,
      );
    }
  }
  const [min, max] = [field.low.evaluate(values), field.high.evaluate(values)];
  if (text.length < min || text.length > max) {
    const rule = min === max ? min : text.length < min ? `at least ${min}` : `at most ${max}`;
    reader.fail(
      `${reader.label(field)} has ${counted(text.length, 'character')}, but must have ${rule} (${field.source})`,
    );
  }
  return text;
};

export const parseString = (scope: Scope, head: Head): Part | undefined => {
  const { tokens } = scope;
  if (!tokens.acceptCall('str')) {
    return undefined;
  }
  const first = tokens.peek();
  const low = parseLength(scope);
  const high = tokens.accept('..') ? parseLength(scope) : low;
  const range = { min: greatest(0, low.range.min), max: high.range.max };
  if (range.min > range.max) {
    tokens.fail('this range is empty: expected the lower bound first.', first);
  }
  tokens.expect(',', '"," and the characters, as in str(n, "a-z")');
  const alphabet = parseAlphabet(tokens);
  tokens.expect(')');
  const field: Field = { name: head.name.text, source: tokens.since(head.name), type: 'string', range, low, high };
  declare(scope, head, field);
  const allowed = new Set(alphabet);
  const draw = (chooser: Chooser, values: Values): string => {
    const length =
      low === high
        ? evaluateLength(low, values)
        : Number(chooser.integer(field, greatest(0, low.evaluate(values)), high.evaluate(values)));
    return chooser
      .letters(field, length, alphabet.length)
      .map((letter) => alphabet[letter])
      .join('');
  };
  return words(
    {
      field,
      layout: { kind: 'string', field, length: head.length, alphabet },
      size: low === high ? low : variable(field),
      read: (reader: Reader, values: Values): string => readString(reader, field, allowed, values),
      write: (writer: Writer, value: unknown): void => writer.string(field, value),
      draw,
    },
    head.length,
  );
};
