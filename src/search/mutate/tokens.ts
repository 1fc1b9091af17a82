// New tokens that may be valid where the given ones are.
import type { Random } from '../../notation/random.js';
import { isInteger } from './lines.js';

const DECIMAL = /^(-?\d{1,9})\.(\d{1,9})$/;

/** Limits such as 10^9 are powers of ten, or one less. */
const roundLimit = (random: Random): bigint => 10n ** BigInt(random.int(1, random.pick([3, 9, 18])));

/** A number near `value`, near a likely limit, or among its `neighbours`. */
const changeInteger = (value: bigint, neighbours: readonly bigint[], random: Random): bigint => {
  const other = neighbours.length > 0 ? random.pick(neighbours) : value;
  const [low, high] = value < other ? [value, other] : [other, value];
  return random.pick([
    () => value + 1n,
    () => value - 1n,
    () => value + BigInt(random.int(-5, 5)),
    () => BigInt(random.int(0, 3)),
    () => other,
    () => other + BigInt(random.int(-1, 1)),
    () => random.bigint(low - 1n, high + 1n),
    () => random.pick([value * 2n, value / 2n, -value]),
    () => roundLimit(random) - BigInt(random.int(0, 1)),
    () => random.bigint(1n, roundLimit(random)),
  ])();
};

/** Changes the number as if it had no point, so that it keeps its number of decimals. */
const changeDecimal = (token: string, random: Random): string => {
  const decimals = token.length - token.indexOf('.') - 1;
  const scaled = changeInteger(BigInt(token.replace('.', '')), [0n], random);
  const digits = String(scaled < 0n ? -scaled : scaled).padStart(decimals + 1, '0');
  return `${scaled < 0n ? '-' : ''}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
};

/** Changes, drops or adds a character. New ones come from `alphabet`. */
const changeWord = (word: string, alphabet: string, random: Random): string => {
  const at = random.int(0, Math.max(0, word.length - 1));
  const character = alphabet.charAt(random.int(0, Math.max(0, alphabet.length - 1)));
  const next = String.fromCharCode(word.charCodeAt(at) + random.pick([-1, 1]));
  const neighbour = /\w/.test(next) ? next : character;
  const replacement = random.pick([character, character, character, neighbour, '', character + word.charAt(at)]);
  return word.slice(0, at) + replacement + word.slice(at + 1);
};

/** `neighbours` are the tokens that likely obey the same rules. */
export const changeToken = (token: string, neighbours: readonly string[], random: Random): string => {
  if (DECIMAL.test(token)) {
    return changeDecimal(token, random);
  }
  // Digits may be a word too, as in a grid of 0 and 1.
  if (isInteger(token) && (token.length < 3 || random.chance(0.8))) {
    return String(changeInteger(BigInt(token), neighbours.filter(isInteger).map(BigInt), random));
  }
  return random.chance(0.2) ? random.pick(neighbours) : changeWord(token, random.pick(neighbours) + token, random);
};

/** As many new tokens as there are `tokens`: the same in another order, a few of them repeated, or numbers in a range. */
export const redrawTokens = (tokens: readonly string[], random: Random): readonly string[] => {
  const numbers = tokens.every(isInteger) ? tokens.map(BigInt).sort((a, b) => Number(a - b)) : [];
  const [least, most] = [numbers[0], numbers.at(-1)];
  const few = Array.from({ length: random.int(1, 3) }, () => random.pick(tokens));
  const anyKind = [
    () => random.shuffle(tokens),
    () => tokens.toReversed(),
    () => tokens.map(() => random.pick(few)),
    () => tokens.map(() => random.pick(tokens)),
  ];
  if (least === undefined || most === undefined) {
    return random.pick(anyKind)();
  }
  const between = (low: bigint, high: bigint): string[] => tokens.map(() => String(random.bigint(low, high)));
  const limit = roundLimit(random);
  return random.pick([
    ...anyKind,
    () => numbers.map(String),
    () => between(least, most),
    () => between(1n, BigInt(random.int(2, 9))),
    () => between(random.pick([1n, limit - 2n]), limit),
  ])();
};
