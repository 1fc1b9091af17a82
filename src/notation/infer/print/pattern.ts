// `/[A-Z][a-z]{1,9}/`: the pattern of words whose digits, letters and signs keep their order.
import type { WordCounts } from '../fields/words.js';
import { likelyCharacters, MIN_REPEATS } from './alphabet.js';

/** More words than this are shorter as their characters. */
const MAX_PIECE_CHOICES = 4;

const escaped = (text: string): string => text.replace(/[\\/^$.|?*+()[\]{}]/g, '\\$&');

const times = (least: number, most: number): string => {
  if (least === most) {
    return least === 1 ? '' : `{${least}}`;
  }
  return least === 0 && most === 1 ? '?' : `{${least},${most}}`;
};

const printPiece = ({ count, shortest, longest, hasZero, hasLeadingZero, characters, choices }: WordCounts): string => {
  const words = [...(choices ?? [])].sort().map(escaped);
  const isChoice = words.length > 0 && words.length <= MAX_PIECE_CHOICES && count >= MIN_REPEATS * words.length;
  if (isChoice && (words.length === 1 || (longest > 1 && !/\d/.test(words.join(''))))) {
    return words.length === 1 ? words.join('') : `(${words.join('|')})`;
  }
  const letters = likelyCharacters(characters).replace(/[\\/^[\]]/g, '\\$&');
  if (/^\d/.test(letters) && longest > 1 && !hasLeadingZero) {
    const positive = `[1-9]\\d${times(shortest - 1, longest - 1)}`;
    return hasZero ? `(0|${positive})` : positive;
  }
  const set = letters.length === 1 ? escaped(letters) : `[${letters}]`;
  return `${set === '[0-9]' ? '\\d' : set}${times(shortest, longest)}`;
};

/** Undefined unless the words have several pieces or several outlines, and each outline keeps recurring. */
export const printPattern = (outlines: ReadonlyMap<string, readonly WordCounts[]>): string | undefined => {
  const alternatives = [...outlines.values()];
  const count = alternatives.reduce((sum, [first]) => sum + (first?.count ?? 0), 0);
  return alternatives.flat().length > 1 && count >= MIN_REPEATS * alternatives.length ** 2
    ? `/${alternatives.map((pieces) => pieces.map(printPiece).join('')).join('|')}/`
    : undefined;
};
