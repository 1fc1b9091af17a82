// The cures for what people carry over from statements and from other languages.
import type { Tokens } from './tokens.js';

type Cures = readonly (readonly [mistakes: readonly string[], cure: string])[];

export const IMPLICATION = 'Write "if A then B" as: not A or B.';

const SPELLINGS: Cures = [
  [['=<', '≤', '⩽', '≦'], 'Write <=.'],
  [['=>'], `Write >= to compare. ${IMPLICATION}`],
  [['->', '→', '⇒'], IMPLICATION],
  [['≥', '⩾', '≧'], 'Write >=.'],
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

const FUNCTIONS: Cures = [
  [
    ['distinct', 'unique'],
    'Write it in the declaration: a[n]:1..9 distinct, or n times distinct(x, y): for rounds. ' +
      'The number of different values is count(distinct a).',
  ],
  [['sorted'], 'Write it in the declaration: a[n]:1..9 sorted.'],
  [['prime', 'isprime', 'is_prime'], 'Write it in the declaration: p:prime(2..1e9).'],
  [['even', 'odd', 'mod'], 'Write a remainder with %, as in n % 2 == 0.'],
  [['pow', 'sqrt', 'log', 'log2'], 'Write it with ^, as in k^2 <= n or 2^k <= n.'],
  [['floor', 'ceil'], 'Write a / b, which rounds toward zero, or (a + b - 1) / b to round up.'],
  [['lcm'], 'Write a * b / gcd(a, b).'],
  [['length', 'size'], 'Write len.'],
  [['forall', 'every'], 'Write all(i: a[i] > 0).'],
  [['exists', 'some'], 'Write any(i: a[i] > 0).'],
];

const byMistake = (cures: Cures): Map<string, string> =>
  new Map(cures.flatMap(([mistakes, cure]) => mistakes.map((text) => [text, cure] as const)));

const CURES = byMistake(SPELLINGS);
const FUNCTION_CURES = byMistake(FUNCTIONS);

export const cureForFunction = (name: string): string | undefined => FUNCTION_CURES.get(name);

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

/** What may stand in place of a comparison's sign. */
const SIGN_CURES = byMistake([
  [['in', '∈'], 'Write a range as 1 <= x <= 9, and a choice as x == 1 or x == 5.'],
  [['mod', 'is', 'divides', '|'], 'Write a remainder with %, as in n % 2 == 0.'],
]);

export const cureForSign = (text: string): string | undefined => SIGN_CURES.get(text);

/** What may follow a whole condition. */
const ENDING_CURES = byMistake([
  [[','], 'join conditions with "and", and write a number with no commas, as in 100_000.'],
  [['for'], 'for a condition on every element, write all(i: a[i] > 0).'],
  [['AND', 'OR'], 'write "and" and "or" in lower case.'],
  [['implies', 'if', 'then', 'when', 'unless'], `expected the end of the condition. ${IMPLICATION}`],
]);

export const cureForEnding = (text: string): string | undefined => ENDING_CURES.get(text);
