// Parses the checktestdata commands that read the input.
import { parseExpression, parseVariable, type Variable } from './expressions.js';
import { compilePattern, type Matcher } from './patterns.js';
import type { State } from './state.js';
import type { Tokens } from './tokens.js';
import { compare, parseFloatValue, Rejection, toText, type Value } from './values.js';

/** Throws a Rejection if the input is invalid. */
export type Command = (state: State) => void;

/** Parses what follows a command's name. */
export type Parse = (tokens: Tokens) => Command;

/** With no leading zero. */
const DIGITS = String.raw`(?:0|[1-9]\d*)(?!\d)`;
const MANTISSA = String.raw`-?${DIGITS}(?:\.\d+)?`;
const EXPONENT = `[eE][+-]?${DIGITS}`;

const INTEGER = new RegExp(`(?!-0)-?${DIGITS}`, 'y');
const FLOAT = new RegExp(`${MANTISSA}(?:${EXPONENT})?`, 'y');
const FIXED_FLOAT = new RegExp(MANTISSA, 'y');
const SCIENTIFIC_FLOAT = new RegExp(MANTISSA + EXPONENT, 'y');

export const need = (holds: boolean, reason: string): void => {
  if (!holds) {
    throw new Rejection(reason);
  }
};

const takeMatch = (state: State, match: string | undefined, reason: string): string => {
  if (match === undefined) {
    throw new Rejection(reason);
  }
  state.position += match.length;
  return match;
};

export const takeText = (state: State, text: string, reason: string): void => {
  takeMatch(state, state.input.startsWith(text, state.position) ? text : undefined, reason);
};

export const requireEnd: Command = (state) => need(state.isAtEnd, 'expected the end of the input');

type Range = (state: State, value: Value) => boolean;

const parseRange = (tokens: Tokens): Range => {
  const least = parseExpression(tokens);
  tokens.expect(',');
  const most = parseExpression(tokens);
  return (state, value) => compare(value, least(state)) >= 0 && compare(value, most(state)) <= 0;
};

const parseOptionalVariable = (tokens: Tokens): Variable | undefined =>
  tokens.accept(',') ? parseVariable(tokens) : undefined;

export const parseInteger: Parse = (tokens) => {
  const isInRange = parseRange(tokens);
  const variable = parseOptionalVariable(tokens);
  return (state) => {
    const value = BigInt(takeMatch(state, state.peek(INTEGER), 'expected an integer'));
    need(isInRange(state, value), 'an integer is out of range');
    variable?.set(state, value);
  };
};

const parseFloatForm = (tokens: Tokens): RegExp => {
  if (!tokens.accept(',')) {
    return FLOAT;
  }
  if (tokens.accept('SCIENTIFIC')) {
    return SCIENTIFIC_FLOAT;
  }
  tokens.expect('FIXED');
  return FIXED_FLOAT;
};

export const parseFloatCommand = (tokens: Tokens, limitsDecimals: boolean): Command => {
  const isInRange = parseRange(tokens);
  if (limitsDecimals) {
    tokens.expect(',');
  }
  const allowsDecimals = limitsDecimals ? parseRange(tokens) : undefined;
  const variable = parseOptionalVariable(tokens);
  const form = parseFloatForm(tokens);
  return (state) => {
    const text = takeMatch(state, state.peek(form), 'expected a float');
    if (allowsDecimals !== undefined) {
      need(allowsDecimals(state, BigInt(/\.(\d+)/.exec(text)?.[1]?.length ?? 0)), 'wrong number of decimals');
      need(!/e/i.test(text) || /^-?[1-9]\./.test(text), 'expected one digit from 1 to 9 before the point');
    }
    const value = parseFloatValue(text);
    need(isInRange(state, value), 'a float is out of range');
    variable?.set(state, value);
  };
};

export const parseString: Parse = (tokens) => {
  const text = parseExpression(tokens);
  return (state) => takeText(state, toText(text(state)), 'expected another text');
};

export const parseRegex: Parse = (tokens) => {
  const expression = parseExpression(tokens);
  const variable = parseOptionalVariable(tokens);
  let last: { pattern: string; match: Matcher } | undefined;
  return (state) => {
    const pattern = toText(expression(state));
    last = last?.pattern === pattern ? last : { pattern, match: compilePattern(pattern) };
    const text = takeMatch(state, last.match(state), 'the text does not match the pattern');
    variable?.set(state, text);
  };
};
