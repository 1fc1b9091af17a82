// Parses a regular expression into the few forms that matching and drawing need.
import ret from 'ret';
import type { Token, Tokens } from '../../syntax/tokens.js';
import { charactersBetween, isTextCharacter, PRINTABLE_ASCII } from '../text/alphabet.js';

export interface Letters {
  readonly form: 'letters';
  has(letter: string): boolean;
  /** What is drawn: the characters that are named, or for `.` and `[^a]` those of printable ASCII. */
  readonly drawn: readonly string[];
}

export type Pattern =
  | Letters
  | { readonly form: 'sequence' | 'choice'; readonly parts: readonly Pattern[] }
  | { readonly form: 'repeat'; readonly part: Pattern; readonly min: number; readonly max: number };

// The package exports this function itself, but its types say that it is the property `default`.
const tokenize = ret as unknown as typeof ret.default;

const { CHAR, GROUP, POSITION, RANGE, REPETITION, ROOT, SET } = ret.types;

const contains = (item: ret.SetToken, code: number): boolean => {
  if (item.type === SET) {
    return item.set.some((inner) => contains(inner, code)) !== item.not;
  }
  return item.type === RANGE ? code >= item.from && code <= item.to : code === item.value;
};

const namedIn = (item: ret.SetToken): readonly string[] => {
  if (item.type === SET) {
    return item.not ? PRINTABLE_ASCII : item.set.flatMap(namedIn);
  }
  return item.type === RANGE ? charactersBetween(item.from, item.to) : [String.fromCharCode(item.value)];
};

class PatternParser {
  readonly #tokens: Tokens;
  readonly #token: Token;
  readonly #allowsSpace: boolean;

  constructor(tokens: Tokens, token: Token, allowsSpace: boolean) {
    this.#tokens = tokens;
    this.#token = token;
    this.#allowsSpace = allowsSpace;
  }

  parse(item: ret.Tokens): Pattern {
    switch (item.type) {
      case ROOT:
      case GROUP:
        return this.#tokens.nested(() => this.#parseGroup(item));
      case REPETITION:
        // In `a+?` the question mark asks for a short match, and does not make `a+` optional.
        if (item.value.type === REPETITION) {
          return this.#fail('a count cannot follow a count. Leave it out, or group the first, as in (a+)?.');
        }
        return { form: 'repeat', part: this.parse(item.value), min: item.min, max: item.max };
      case CHAR:
      case SET:
        return this.#parseLetters(item);
      default:
        return this.#fail(
          item.type === POSITION
            ? 'a pattern always matches the whole value, so it has no ^, $ or \\b inside.'
            : 'a pattern has no back references. Check such a rule in a validator.',
        );
    }
  }

  #parseGroup(group: ret.Root | ret.Group): Pattern {
    if (group.type === GROUP && (group.followedBy || group.notFollowedBy)) {
      this.#fail('a pattern cannot look ahead. Check such a rule with "where", or in a validator.');
    }
    const parseSequence = (items: ret.Token[]): Pattern => {
      const isAnchor = (item: ret.Token, index: number): boolean =>
        group.type === ROOT &&
        item.type === POSITION &&
        ((item.value === '^' && index === 0) || (item.value === '$' && index === items.length - 1));
      const parts = items.filter((item, index) => !isAnchor(item, index)).map((item) => this.parse(item));
      return { form: 'sequence', parts };
    };
    return group.options
      ? { form: 'choice', parts: group.options.map(parseSequence) }
      : parseSequence(group.stack ?? []);
  }

  #parseLetters(item: ret.Char | ret.Set): Letters {
    const isPossible = (letter: string): boolean =>
      letter === ' ' ? this.#allowsSpace : isTextCharacter(letter) && !/\s/.test(letter);
    const has = (letter: string): boolean => contains(item, letter.codePointAt(0) ?? 0) && isPossible(letter);
    const drawn = [...new Set(namedIn(item))].filter(has);
    if (drawn.length === 0 || (!this.#allowsSpace && item.type === SET && !item.not && item.set.some(isSpace))) {
      this.#fail(
        contains(item, 0x20)
          ? 'a pattern with a space takes the rest of its line, so it must be a single value that comes last.'
          : 'part of this pattern matches no visible character up to U+FFFC.',
      );
    }
    return { form: 'letters', has, drawn };
  }

  #fail(reason: string): never {
    return this.#tokens.fail(reason, this.#token);
  }
}

const isSpace = (item: ret.SetToken): boolean => item.type === CHAR && item.value === 0x20;

/** `token` is the pattern with its slashes. */
export const parsePattern = (tokens: Tokens, token: Token, allowsSpace: boolean): Pattern => {
  const text = token.text.slice(1, -1);
  if (/(?<!\\)(\\\\)*\\[pPk]/.test(text)) {
    tokens.fail('a pattern has no \\p or \\k. List the characters, as in [a-zà-ÿ].', token);
  }
  let root: ret.Root;
  try {
    // `ret` lets some mistakes pass, such as a range or a count that runs backward.
    new RegExp(text);
    root = tokenize(text);
  } catch (error) {
    const cause = (error as SyntaxError).message.split('/: ').at(-1)?.toLowerCase();
    return tokens.fail(`this is not a regular expression: ${cause}. For a sign itself, put \\ before it.`, token);
  }
  return new PatternParser(tokens, token, allowsSpace).parse(root);
};

/** The least and the greatest length of a match. */
export const lengthsOf = (pattern: Pattern): { min: number; max: number } => {
  if (pattern.form === 'letters') {
    return { min: 1, max: 1 };
  }
  if (pattern.form === 'repeat') {
    const { min, max } = lengthsOf(pattern.part);
    return { min: min * pattern.min, max: max === 0 || pattern.max === 0 ? 0 : max * pattern.max };
  }
  const lengths = pattern.parts.map(lengthsOf);
  return pattern.form === 'choice'
    ? { min: Math.min(...lengths.map(({ min }) => min)), max: Math.max(...lengths.map(({ max }) => max)) }
    : lengths.reduce((a, b) => ({ min: a.min + b.min, max: a.max + b.max }), { min: 0, max: 0 });
};

export const lettersOf = (pattern: Pattern): Letters[] => {
  if (pattern.form === 'letters') {
    return [pattern];
  }
  return pattern.form === 'repeat' ? lettersOf(pattern.part) : pattern.parts.flatMap(lettersOf);
};
