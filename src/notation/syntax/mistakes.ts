// The cures for what people carry over from statements and from other languages.
import type { Tokens } from './tokens.js';

const SPELLINGS: readonly (readonly [mistakes: readonly string[], cure: string])[] = [
  [['=<', '≤', '⩽', '≦'], 'Write <=.'],
  [['=>', '≥', '⩾', '≧'], 'Write >=.'],
  [['<>', '≠', '!=='], 'Write !=.'],
  [['=', '==='], 'Write == to compare.'],
  [['**'], 'Write a power with ^, as in 10^9.'],
  [['//', '÷'], 'Write / to divide, and # to start a comment.'],
  [['<<', '>>'], 'Write a power of two, as in 2^k.'],
  [['·', '⋅', '×', '∗'], 'Write a product with *, as in 2*10^5.'],
  [['−', '–', '—'], 'Write the plain minus sign, -.'],
  [[...'⁰¹²³⁴⁵⁶⁷⁸⁹'], 'Write a power with ^, as in 10^9.'],
  [['“', '”', '‘', '’'], 'Write plain quotes, as in "S".'],
  [['\\'], 'LaTeX is not read: write <= for \\le, and * for \\cdot.'],
  [['∑', 'Σ'], 'Write sum(a).'],
  [['&', '∧'], 'Write "and".'],
  [['∨'], 'Write "or".'],
  [['…'], 'Write a range with two dots, as in 1..n.'],
];

const CURES = new Map(SPELLINGS.flatMap(([mistakes, cure]) => mistakes.map((text) => [text, cure] as const)));

/** Fails if the next token, alone or with the one that touches it, is a known misspelling of an operator. */
export const refuseMisspelling = (tokens: Tokens): void => {
  const first = tokens.peek();
  const second = tokens.peek(1);
  const pair = second.offset === first.offset + first.text.length ? first.text + second.text : first.text;
  const found = [pair, first.text].find((text) => CURES.has(text));
  if (found !== undefined) {
    tokens.fail(`"${found}" is not part of the notation. ${CURES.get(found)}`);
  }
};
