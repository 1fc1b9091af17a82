// Parses a checktestdata script into a function.
import { type Expression, parseExpression, parseVariable } from './expressions.js';
import {
  type Command,
  need,
  type Parse,
  parseFloatCommand,
  parseInteger,
  parseRegex,
  parseString,
  requireEnd,
  takeText,
} from './reading.js';
import type { State } from './state.js';
import type { Tokens } from './tokens.js';
import { toBoolean, toInteger } from './values.js';

const parseAssert: Parse = (tokens) => {
  const condition = parseExpression(tokens);
  return (state) => need(toBoolean(condition(state)), 'an assertion fails');
};

const inSequence =
  (commands: readonly Command[]): Command =>
  (state) => {
    for (const command of commands) {
      command(state);
    }
  };

const parseAssignment: Parse = (tokens) => {
  const variable = parseVariable(tokens);
  tokens.expect('=');
  const value = parseExpression(tokens);
  return (state) => variable.set(state, value(state));
};

const parseUnset: Parse = (tokens) => {
  const name = tokens.name();
  return (state) => state.unset(name);
};

const parseBlock: Parse = (tokens) => {
  const commands: Command[] = [];
  while (!['END', 'ELSE', ''].includes(tokens.peek().text)) {
    commands.push(parseCommand(tokens));
  }
  return inSequence(commands);
};

/** Gives the test of whether a loop has another round. A count is evaluated once, and a condition every time. */
type StartLoop = (expression: Expression, state: State) => (round: bigint) => boolean;

const byCount: StartLoop = (expression, state) => {
  const count = toInteger(expression(state));
  need(count >= 0n, 'a count is negative');
  return (round) => round < count;
};

const byCondition: StartLoop = (expression, state) => () => toBoolean(expression(state));

const parseLoop = (tokens: Tokens, start: StartLoop, hasCounter: boolean): Command => {
  tokens.expect('(');
  const counter = hasCounter ? parseVariable(tokens) : undefined;
  if (hasCounter) {
    tokens.expect(',');
  }
  const expression = parseExpression(tokens);
  const separator = tokens.accept(',') ? parseCommand(tokens) : undefined;
  tokens.expect(')');
  const body = parseBlock(tokens);
  tokens.expect('END');
  return (state) => {
    const goesOn = start(expression, state);
    counter?.set(state, 0n);
    for (let round = 0n; goesOn(round); round++) {
      if (round > 0n) {
        separator?.(state);
      }
      body(state);
      counter?.set(state, round + 1n);
    }
  };
};

const parseIf: Parse = (tokens) => {
  const condition = tokens.inParentheses(() => parseExpression(tokens));
  const ifTrue = parseBlock(tokens);
  const ifFalse = tokens.accept('ELSE') ? parseBlock(tokens) : undefined;
  tokens.expect('END');
  return (state) => (toBoolean(condition(state)) ? ifTrue : ifFalse)?.(state);
};

const withArguments =
  (parse: Parse): Parse =>
  (tokens) =>
    tokens.inParentheses(() => parse(tokens));

const withList = (parse: Parse): Parse => withArguments((tokens) => inSequence(tokens.list(() => parse(tokens))));

const COMMANDS = new Map<string, Parse>([
  ['SPACE', () => (state) => takeText(state, ' ', 'expected a space')],
  ['NEWLINE', () => (state) => takeText(state, '\n', 'expected a line end')],
  ['EOF', () => requireEnd],
  ['INT', withArguments(parseInteger)],
  ['FLOAT', withArguments((tokens) => parseFloatCommand(tokens, false))],
  ['FLOATP', withArguments((tokens) => parseFloatCommand(tokens, true))],
  ['STRING', withArguments(parseString)],
  ['REGEX', withArguments(parseRegex)],
  ['ASSERT', withArguments(parseAssert)],
  ['SET', withList(parseAssignment)],
  ['UNSET', withList(parseUnset)],
  ['REP', (tokens) => parseLoop(tokens, byCount, false)],
  ['REPI', (tokens) => parseLoop(tokens, byCount, true)],
  ['WHILE', (tokens) => parseLoop(tokens, byCondition, false)],
  ['WHILEI', (tokens) => parseLoop(tokens, byCondition, true)],
  ['IF', parseIf],
]);

const parseCommand: Parse = (tokens) => {
  const { text, line } = tokens.peek();
  const parse = COMMANDS.get(text);
  if (parse === undefined) {
    throw tokens.unexpected('a command');
  }
  tokens.take();
  const command = parse(tokens);
  return (state) => {
    state.scriptLine = line;
    command(state);
  };
};

export const parseScript: Parse = (tokens) => {
  const block = parseBlock(tokens);
  if (tokens.peek().kind !== 'end') {
    throw tokens.unexpected('a command');
  }
  return inSequence([block, requireEnd]);
};
