// TeX's conditions, with which authors hide notes and solutions. In doubt, a branch is left out.
import type { Source } from '../source.js';
import type { Reader } from './reader.js';
import { isCommand, type Token } from './tokens.js';

/** These take their branches as arguments, and have no `\fi`. By the number of arguments before the branches. */
const WITH_ARGUMENTS = [
  [/^\\if(thenelse|bool|boolexpr|toggle|blank|def|undef|defempty|strempty)$/, 1],
  [/^\\if(strequal|defstring|numequal|numgreater|numless)$/, 2],
] as const;

const testArgumentsOf = (command: string): number | undefined =>
  WITH_ARGUMENTS.find(([names]) => names.test(command))?.[1];

const endsInFi = (token: Token): boolean =>
  isCommand(token) && /^\\if(?!f$)/.test(token) && testArgumentsOf(token) === undefined;

/** Leaves the branch that `holds` picks at the front. Returns false, and takes nothing, if there is no `\fi`. */
const takeBranch = (reader: Reader, holds: boolean): boolean => {
  let depth = 0;
  let elseAt: number | undefined;
  const branches = reader.until((token, ahead) => {
    depth += Number(endsInFi(token)) - Number(token === '\\fi');
    elseAt = depth === 0 && token === '\\else' ? ahead : elseAt;
    return depth < 0;
  });
  if (branches !== undefined) {
    reader.putBack(holds ? branches.slice(0, elseAt) : branches.slice((elseAt ?? branches.length) + 1));
  }
  return branches !== undefined;
};

export class Conditions {
  /** `\ifplastex` asks whether the statement is being turned into HTML. */
  readonly #known = new Map(Object.entries({ '\\iftrue': true, '\\iffalse': false, '\\ifplastex': true }));
  readonly #warn: Source['warn'];
  readonly #isDefined: (name: string) => boolean;

  constructor(warn: Source['warn'], isDefined: (name: string) => boolean) {
    this.#warn = warn;
    this.#isDefined = isDefined;
  }

  /** Returns the tokens that stand in the command's place, or undefined if it has nothing to do with conditions. */
  carryOut(command: string, reader: Reader): Token[] | undefined {
    const [, flag, value] = /^\\(\w+)(true|false)$/.exec(command) ?? [];
    const holds = command === '\\ifdefined' ? this.#isDefined(reader.word()) : this.#known.get(command);
    if (holds !== undefined) {
      if (!takeBranch(reader, holds) && !holds) {
        reader.rest();
        this.#warn(`${command} has no \\fi within the same braces, so all that follows it is left out. Add one.`);
      }
    } else if (command === '\\newif') {
      this.#known.set(reader.word(), false);
    } else if (this.#known.has(`\\if${flag}`)) {
      this.#known.set(`\\if${flag}`, value === 'true');
    } else {
      return this.#unknown(command, reader);
    }
    return [];
  }

  /** Carries out `\let\name\other`, if the other is a condition. */
  copy(name: string, other: string): boolean {
    const holds = this.#known.get(other);
    if (holds !== undefined) {
      this.#known.set(name, holds);
    }
    return holds !== undefined;
  }

  /** A switch of the contest's own class could hide the solution. It is taken as off, and shown as unknown. */
  #unknown(command: string, reader: Reader): Token[] | undefined {
    const count = testArgumentsOf(command);
    if (count !== undefined) {
      reader.skip('m'.repeat(count + 1));
      reader.putBack(reader.argument());
    } else if (endsInFi(command)) {
      takeBranch(reader, false);
    } else {
      return undefined;
    }
    return [command];
  }
}
