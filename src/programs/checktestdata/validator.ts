// A validator in checktestdata, the language of many ICPC packages. Like a notation, a script is interpreted in this
// process: it can only read the input that it is given.
import { basename } from 'node:path';
import { createContext, Script } from 'node:vm';
import { fillConstantsInBytes } from '../../languages/constants.js';
import { MAX_SOURCE_BYTES } from '../../languages/source.js';
import type { ProgramFiles } from '../../model/program.js';
import { InputError } from '../../notation/errors.js';
import { cleanData } from '../../support/decode.js';
import { AssizeError, codeOf } from '../../support/errors.js';
import { readBounded } from '../../support/files.js';
import { printableLine, shorten } from '../../support/text.js';
import { parseScript } from './commands.js';
import type { Command } from './reading.js';
import { State } from './state.js';
import { ScriptError, Tokens } from './tokens.js';
import { Rejection, Unsupported } from './values.js';

export const isChecktestdata = (path: string): boolean => /\.ctd$/i.test(path);

export const readChecktestdata = ({ path, constants }: ProgramFiles): Buffer => {
  const script = cleanData(readBounded(path, MAX_SOURCE_BYTES, 'problem'));
  return constants === undefined ? script : fillConstantsInBytes(script, constants);
};

/** A RangeError is a full stack, or a number that is too long. */
const describeLimit = (error: unknown): string | undefined => {
  if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
    return 'takes too long';
  }
  if (error instanceof RangeError) {
    return 'needs too much memory';
  }
  return error instanceof Unsupported ? error.message : undefined;
};

const asFault = (path: string, error: unknown): unknown => {
  if (error instanceof ScriptError) {
    const cause = shorten(printableLine(error.message), 100);
    return new AssizeError('problem', `${path}:${error.line}: ${cause}.`);
  }
  const limit = describeLimit(error);
  return limit === undefined ? error : new AssizeError('problem', `The validator ${path} ${limit}.`);
};

const parse = (program: ProgramFiles): Command => {
  try {
    return parseScript(new Tokens(readChecktestdata(program).toString('latin1')));
  } catch (error) {
    throw asFault(program.path, error);
  }
};

/** Why Assize cannot read a script. Undefined if it can. */
export const findScriptFault = (program: ProgramFiles): string | undefined => {
  try {
    parse(program);
    return undefined;
  } catch (error) {
    if (error instanceof AssizeError && error.fault === 'problem') {
      return error.message;
    }
    throw error;
  }
};

/** The result throws an InputError if an input is invalid. */
export const openChecktestdata = (program: ProgramFiles, timeoutMs: number): ((input: Buffer) => void) => {
  const { path } = program;
  const command = parse(program);
  // Only a Script's timeout can stop a pattern that backtracks.
  const call = new Script('command(state)');
  const context = createContext({ command });
  return (input) => {
    const state = new State(input);
    context.state = state;
    try {
      call.runInContext(context, { timeout: timeoutMs });
    } catch (error) {
      if (!(error instanceof Rejection)) {
        throw asFault(path, error);
      }
      const line = state.input.slice(0, state.position).split('\n').length;
      throw new InputError(`${error.message} (${basename(path)}:${state.scriptLine})`, line);
    } finally {
      context.state = undefined;
    }
  };
};
