// Carries out a statement's own definitions, conditions and \input, in text and in maths alike.

import { readTextFile } from '../../formats/text-file.js';
import { quoted } from '../../support/text.js';
import type { Source } from '../source.js';
import { Conditions } from './conditions.js';
import { tokenise } from './parse.js';
import { readQuantity } from './quantities.js';
import { Reader } from './reader.js';
import { isCommand, sourceOf, type Token } from './tokens.js';

const MAX_TOKENS = 2_000_000;
const MAX_INPUTS = 100;

/** Environments that are drawings. Their content is a language of its own. */
export const DRAWINGS = ['tikzpicture', 'picture', 'pspicture', 'asy', 'forest', 'circuitikz', 'tikzcd'];

/** Some classes print these only in the jury's booklet. */
const EDITORIALS = /^(solutions?|soluzione|tutorial|editorial)$/i;
const NOTES = /^\\(solution|tutorial|editorial|todo)$/;

/** Follows the tokens of an included file. No command that an author types has a space in its name. */
const END_OF_FILE = '\\end of file';

interface Macro {
  count: number;
  /** Makes the first argument optional. */
  fallback?: Token[] | undefined;
  body: Token[];
  /** From `\let`: the body is a command that is not the author's, and keeps that meaning. */
  isAlias?: boolean;
}

const substitute = (body: readonly Token[], values: readonly Token[][]): Token[] => {
  const reader = new Reader(body);
  const parts: Token[][] = [];
  for (let token = reader.next(); token !== undefined; token = reader.next()) {
    const number = token === '#' && !reader.accept('#') ? reader.match(/^[1-9]/) : undefined;
    const value = number === undefined ? undefined : values[Number(number) - 1];
    parts.push(value ?? [Array.isArray(token) ? substitute(token, values) : token, ...(number ?? '')]);
  }
  return parts.flat();
};

/** Whether its end was found. */
const skipEnvironment = (reader: Reader, name: string): boolean =>
  reader.until(
    (token, ahead) => ahead > 0 && reader.peek(ahead - 1) === '\\end' && sourceOf([token]) === `{${name}}`,
  ) !== undefined;

const skipRestOfFile = (reader: Reader): void => {
  if (reader.until((token) => token === END_OF_FILE) === undefined) {
    reader.rest();
  }
};

const readMacro = (reader: Reader): Macro => ({
  count: Math.min(9, Number(sourceOf(reader.option())) || 0),
  fallback: reader.option(),
  body: reader.argument(),
});

class Expander {
  readonly #source: Source;
  /** The outermost first. Environments are under the names `begin NAME` and `end NAME`. */
  readonly #scopes = [new Map<string, Macro>()];
  readonly #conditions: Conditions;
  /** The environments that the statement defines so as to hide their content. */
  readonly #hidden = new Set<string>();
  #budget = MAX_TOKENS;
  #inputs = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#conditions = new Conditions(source.warn, (name) => this.#find(name) !== undefined);
  }

  expand(tokens: readonly Token[]): Token[] {
    const depth = this.#scopes.length;
    const reader = new Reader(tokens);
    const parts: Token[][] = [];
    this.#scopes.push(new Map());
    for (let token = reader.next(); token !== undefined; token = reader.next()) {
      this.#spend(1);
      parts.push(isCommand(token) ? this.#command(token, reader) : [Array.isArray(token) ? this.expand(token) : token]);
    }
    this.#scopes.length = depth;
    return parts.flat();
  }

  #spend(tokens: number): void {
    this.#budget -= tokens;
    if (this.#budget < 0) {
      throw new Error('a macro in it expands without end');
    }
  }

  #find(name: string): Macro | undefined {
    return this.#scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  #define(name: string, macro: Macro, isGlobal = false): void {
    this.#scopes.at(isGlobal ? 0 : -1)?.set(name, macro);
  }

  #insert(reader: Reader, tokens: readonly Token[]): [] {
    this.#spend(tokens.length);
    reader.putBack(tokens);
    return [];
  }

  #call({ count, fallback, body, isAlias }: Macro, reader: Reader): Token[] {
    const values = Array.from({ length: count }, (_, index) =>
      index === 0 && fallback !== undefined ? (reader.option() ?? fallback) : reader.argument(),
    );
    return isAlias ? body : this.#insert(reader, substitute(body, values));
  }

  /** Returns the tokens that are final. Those that may expand further go back to the reader. */
  #command(name: string, reader: Reader): Token[] {
    const macro = this.#find(name);
    if (macro !== undefined) {
      return this.#call(macro, reader);
    }
    if (name === '\\begin' || name === '\\end') {
      return this.#environment(name, reader);
    }
    if (name === '\\endinput') {
      skipRestOfFile(reader);
      return [];
    }
    if (NOTES.test(name) && (reader.peek() === '[' || Array.isArray(reader.peek()))) {
      reader.skip('om');
      return [];
    }
    if (name === END_OF_FILE || this.#definition(name, reader)) {
      return [];
    }
    const quantity = readQuantity(name, reader, (tokens) => this.expand(tokens));
    if (quantity !== undefined) {
      return ['\\ensuremath', tokenise(quantity)];
    }
    return this.#conditions.carryOut(name, reader) ?? this.#inclusion(name, reader);
  }

  #environment(command: string, reader: Reader): Token[] {
    const argument = reader.argument();
    const name = sourceOf(argument);
    if (command === '\\begin' && (EDITORIALS.test(name) || this.#hidden.has(name))) {
      if (!skipEnvironment(reader, name)) {
        throw new Error(`its \\begin{${name}} has no \\end`);
      }
      return [];
    }
    // TeX reads nothing after the document's end, so authors keep notes there.
    if (name === 'document') {
      if (command === '\\end') {
        skipRestOfFile(reader);
      }
      return [];
    }
    const macro = this.#find(`${command.slice(1)} ${name}`);
    if (macro !== undefined) {
      return this.#call(macro, reader);
    }
    if (command === '\\begin' && DRAWINGS.includes(name) && skipEnvironment(reader, name)) {
      return [{ kind: 'environment', name, body: [] }];
    }
    if (command === '\\begin') {
      this.#scopes.push(new Map());
    } else if (this.#scopes.length > 2) {
      this.#scopes.pop();
    }
    return [command, argument];
  }

  #definition(command: string, reader: Reader): boolean {
    if (/^\\((re)?new|provide|DeclareRobust)(command|environment)$/i.test(command)) {
      reader.accept('*');
      const [name, macro] = [reader.word(), readMacro(reader)];
      if (command.endsWith('environment') && /^ ?\\(comment|iffalse) ?$/.test(sourceOf(macro.body))) {
        reader.argument();
        this.#hidden.add(name);
      } else if (command.endsWith('environment')) {
        // An environment that the author defines is a group, which the ends of a macro cannot open and close.
        this.#define(`begin ${name}`, { ...macro, body: ['\\begingroup', ...macro.body] });
        this.#define(`end ${name}`, { count: 0, body: [...reader.argument(), '\\endgroup'] });
      } else if (command !== '\\providecommand' || this.#find(name) === undefined) {
        this.#define(name, macro);
      }
    } else if (/^\\[gex]?def$/.test(command)) {
      const name = reader.word();
      const parameters = reader.match(/^(#\d)*(?=\{)/);
      if (parameters === undefined) {
        // One with delimiters between its arguments. It is shown as unknown.
        reader.putBack(tokenise(name));
        return false;
      }
      const body = /[ex]def/.test(command) ? this.expand(reader.argument()) : reader.argument();
      this.#define(name, { count: parameters.length / 2, body }, /[gx]def/.test(command));
    } else if (command === '\\let') {
      const name = reader.word();
      reader.accept('=');
      const body = reader.argument();
      if (!this.#conditions.copy(name, sourceOf(body))) {
        this.#define(name, this.#find(sourceOf(body)) ?? { count: 0, body, isAlias: true });
      }
    } else if (command === '\\excludecomment' || command === '\\excludeversion') {
      this.#hidden.add(reader.word());
    } else if (command === '\\NewEnviron') {
      const [name, { body }] = [reader.word(), readMacro(reader)];
      if (!sourceOf(body).includes('\\BODY')) {
        this.#hidden.add(name);
      }
    } else if (command === '\\createsection') {
      this.#define(reader.word(), { count: 0, body: ['\\section', reader.argument()] });
    } else if (command === '\\DeclareMathOperator') {
      const star = reader.accept('*') ? ['*'] : [];
      this.#define(reader.word(), { count: 0, body: ['\\operatorname', ...star, reader.argument()] });
    } else {
      return false;
    }
    return true;
  }

  #inclusion(command: string, reader: Reader): Token[] {
    const { constants = {}, files, warn } = this.#source;
    if (!['\\constant', '\\input', '\\include'].includes(command)) {
      return [command];
    }
    const argument = this.expand(reader.argument());
    const name = sourceOf(argument).trim();
    if (command === '\\constant') {
      const value = Object.hasOwn(constants, name) ? constants[name] : undefined;
      if (value !== undefined) {
        return this.#insert(reader, tokenise(value));
      }
      warn(`There is no constant ${quoted(name)}. Add it to problem.yaml.`);
      return [command, argument];
    }
    this.#inputs += 1;
    if (this.#inputs > MAX_INPUTS) {
      throw new Error(`it includes more than ${MAX_INPUTS} files, or includes itself`);
    }
    const path = files.find(name, ['.tex', '']);
    return path === undefined
      ? [command, argument]
      : this.#insert(reader, [...tokenise(readTextFile(path)), END_OF_FILE]);
  }
}

export const expand = (tokens: readonly Token[], source: Source): Token[] => new Expander(source).expand(tokens);
