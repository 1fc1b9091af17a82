// Changes a date, a time or a long integer of a draft so that a comparison holds. These do not compare as text does.
import { clamp } from '../exact.js';
import type { Sign, Text } from '../field.js';
import { COMPARISONS } from '../formula/operators.js';
import { between } from '../generate/distributions.js';
import type { EncodedLayout } from '../layout.js';
import type { Cell } from './draft.js';
import type { Pass } from './pass.js';

const RANDOM_TRIES = 8;

/** Random values, then `other` if it is within the bounds, and then those. */
function* momentsToTry({ random }: Pass, { field, encode, decode }: EncodedLayout, other: string): Generator<string> {
  const { min, max } = field.range;
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    yield decode(between(random, min, max)) as string;
  }
  const near = field.sortKey?.(other) === undefined ? [] : [clamp(encode(other), min, max)];
  yield* [...near, min, max].map((code) => decode(code) as string);
}

/** Random integers about as long as `other`, then `other` if it may stand here, and then the least positive one. */
function* integersToTry(
  { draft, random }: Pass,
  cell: Cell,
  signs: readonly string[],
  other: string,
): Generator<string> {
  const { min, max } = draft.boundsOf(cell);
  const { length } = other.replace('-', '');
  const restOf = (wanted: number): number => Number(clamp(wanted, min, max)) - 1;
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    yield random.pick(signs) + random.int(1, 9) + random.ints(restOf(length + random.int(-1, 1)), 0, 9).join('');
  }
  if (length >= min && length <= max && other !== '0' && (signs.includes('-') || !other.startsWith('-'))) {
    yield other;
  }
  yield `1${'0'.repeat(restOf(1))}`;
}

export const moveOrderedText = (pass: Pass, cell: Cell, sign: Sign, other: Text): boolean => {
  const { layout } = cell.slot;
  const { sortKey } = layout.field;
  const otherText = other.evaluate(pass.draft.values);
  const otherKey = (other.reference?.field.sortKey ?? sortKey)?.(otherText) ?? otherText;
  const signs = layout.kind === 'string' && layout.alphabet.includes('-') ? ['', '-'] : [''];
  const texts =
    layout.kind === 'encoded' ? momentsToTry(pass, layout, otherText) : integersToTry(pass, cell, signs, otherText);
  for (const text of texts) {
    const key = sortKey?.(text);
    if (key !== undefined && COMPARISONS[sign](key, otherKey)) {
      pass.draft.set(cell, text);
      return true;
    }
  }
  return false;
};
