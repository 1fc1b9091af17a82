// Parses a regular expression into the few forms that matching and drawing need.
import ret from 'ret';
import { compare } from '../../exact.js';
import type { Token, Tokens } from '../../syntax/tokens.js';
import { charactersBetween, isTextCharacter, PRINTABLE_ASCII } from '../text/alphabet.js';

export interface Lengths {
  readonly min: number;
  readonly max: number;
}

interface Measured {
  /** The least and the greatest length of a match. */
  readonly lengths: Lengths;
}

export interface Letters extends Measured {
  readonly form: 'letters';
  has(letter: string): boolean;
  /** What is drawn: the characters that are named, or for `.` and `[^a]` those of printable ASCII. */
  readonly drawn: readonly string[];
}

interface Group extends Measured {
  readonly form: 'sequence' | 'choice';
  readonly parts: readonly Pattern[];
}

interface Repeat extends Measured {
  readonly form: 'repeat';
  readonly part: Pattern;
  readonly min: number;
  readonly max: number;
}

export type Pattern = Letters | Group | Repeat;

const sequenceOf = (parts: readonly Pattern[]): Group => {
  const total = (end: keyof Lengths): number => parts.reduce((sum, { lengths }) => sum + lengths[end], 0);
  return { form: 'sequence', parts, lengths: { min: total('min'), max: total('max') } };
};

/** The longest part comes last, where the family of greatest values takes it. */
const choiceOf = (parts: readonly Pattern[]): Group => {
  const each = (end: keyof Lengths): number[] => parts.map(({ lengths }) => lengths[end]);
  const lengths = { min: Math.min(...each('min')), max: Math.max(...each('max')) };
  return { form: 'choice', parts: parts.toSorted((a, b) => compare(a.lengths.max, b.lengths.max)), lengths };
};

const repeatOf = (part: Pattern, min: number, max: number): Repeat => {
  const longest = max === 0 || part.lengths.max === 0 ? 0 : part.lengths.max * max;
  return { form: 'repeat', part, min, max, lengths: { min: part.lengths.min * min, max: longest } };
};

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
        return repeatOf(this.parse(item.value), item.min, item.max);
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
    const parseSequence = (items: ret.Token[]): Pattern => {
      const isAnchor = (item: ret.Token, index: number): boolean =>
        group.type === ROOT &&
        item.type === POSITION &&
        ((item.value === '^' && index === 0) || (item.value === '$' && index === items.length - 1));
      return sequenceOf(items.filter((item, index) => !isAnchor(item, index)).map((item) => this.parse(item)));
    };
    return group.options ? choiceOf(group.options.map(parseSequence)) : parseSequence(group.stack ?? []);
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
    return { form: 'letters', has, drawn, lengths: { min: 1, max: 1 } };
  }

  #fail(reason: string): never {
    return this.#tokens.fail(reason, this.#token);
  }
}

const isSpace = (item: ret.SetToken): boolean => item.type === CHAR && item.value === 0x20;

/** An escaped character or a set, which are skipped, or else a brace with what it holds. */
const BRACES = /\\.|\[(?:\\.|[^\]\\])*\]|(\{[^{}]*\}?)/g;

/** JavaScript takes `{1,1e5}` and `{n}` for plain text. The first is made a count here, and the second is refused. */
const withPlainCounts = (tokens: Tokens, token: Token): string =>
  token.text.slice(1, -1).replace(BRACES, (match, braces?: string) => {
    const count = braces?.replace(/(?<=\d)e(\d)/g, (_, zeros) => '0'.repeat(zeros));
    if (count !== undefined && !/^\{\d{1,9}(,\d{0,9})?\}$/.test(count)) {
      tokens.fail('expected a count like {3} or {1,50}. Tie a length to a field with "where len(s) == n".', token);
    }
    return count ?? match;
  });

/** `token` is the pattern with its slashes. */
export const parsePattern = (tokens: Tokens, token: Token, allowsSpace: boolean): Pattern => {
  if (/(?<!\\)(\\\\)*\\[pPk]|\[:\w+:\]/.test(token.text)) {
    tokens.fail('a pattern has no \\p, \\k or [:class:]. List the characters, as in [a-zà-ÿ].', token);
  }
  if (/(?<!\\)\(\?<?[=!]/.test(token.text)) {
    tokens.fail('a pattern cannot look ahead or behind. Check such a rule with "where", or in a validator.', token);
  }
  if (/[\u{10000}-\u{10ffff}]/u.test(token.text)) {
    tokens.fail('a pattern can name characters only up to U+FFFC. For more, write line(...).', token);
  }
  if (tokens.peek().type === 'name' && !tokens.followsSpace()) {
    tokens.fail('a pattern takes no flags. For either case, write [a-zA-Z].');
  }
  const text = withPlainCounts(tokens, token);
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

export const lettersOf = (pattern: Pattern): Letters[] => {
  if (pattern.form === 'letters') {
    return [pattern];
  }
  return pattern.form === 'repeat' ? lettersOf(pattern.part) : pattern.parts.flatMap(lettersOf);
};
