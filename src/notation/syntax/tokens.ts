// Splits the text of a notation into tokens.
import { itemAt } from '../../support/required.js';
import { printableLine, shorten } from '../../support/text.js';
import { NotationError } from '../errors.js';
import { MAX_NESTING, MAX_NOTATION_LENGTH } from '../limits.js';

export interface Token {
  /** A `break` is a line feed or a semicolon. */
  type: 'number' | 'name' | 'string' | 'pattern' | 'break' | 'symbol' | 'end';
  text: string;
  offset: number;
}

// A number takes in the letters that touch it, so that `2n` is one bad number. Any stray character is a symbol.
const TOKEN =
  /(?<pattern>(?=\/)(?<=:[ \t]*)\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\/)|#[^\n]*|(?<number>\d\w*(?:\.\d\w*)?)|(?<name>\p{L}[\p{L}\d_]*)|(?<string>"[^"\n]*"|'[^'\n]*')|(?<break>[\n;])|(?<symbol>\.\.|[<>=!]=|&&|\|\||\S)/gu;
const TYPES = ['number', 'name', 'string', 'pattern', 'break', 'symbol'] as const;

const describe = ({ type, text }: Token): string => {
  if (/^\p{Cf}$/u.test(text)) {
    return `the invisible character U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  }
  const shown = printableLine(shorten(text, 30));
  return type === 'end' || text === '\n' ? 'the end of the line' : type === 'string' ? shown : `"${shown}"`;
};

const HINTS: ReadonlyMap<string, string> = new Map([
  ...[...'"\''].map((quote) => [quote, ' This quote is not closed on its line.'] as const),
  ...[...'：；，（）｜'].map((sign) => [sign, ` Use the plain "${sign.normalize('NFKC')}".`] as const),
  ['$', ' LaTeX is not read.'],
  ['`', ' Leave out the marks of Markdown, and use straight quotes, as in "YES".'],
  ...[...'“”‘’„«»'].map((quote) => [quote, ' Use straight quotes, as in "YES".'] as const),
]);

/** A cursor over the tokens of a notation. */
export class Tokens {
  readonly #text: string;
  readonly #tokens: Token[] = [];
  readonly #end: Token;
  #position = 0;
  #depth = 0;

  constructor(text: string) {
    this.#text = text
      .slice(0, MAX_NOTATION_LENGTH)
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .trimEnd();
    this.#end = { type: 'end', text: '', offset: this.#text.length };
    if (text.length > MAX_NOTATION_LENGTH) {
      this.fail(`it is longer than the limit of ${MAX_NOTATION_LENGTH} characters.`, this.#end);
    }
    for (const match of this.#text.matchAll(TOKEN)) {
      const type = TYPES.find((group) => match.groups?.[group] !== undefined);
      if (type !== undefined) {
        this.#tokens.push({ type, text: match[0], offset: match.index });
      }
    }
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#position + ahead] ?? this.#end;
  }

  next(): Token {
    const token = this.peek();
    if (token.type !== 'end') {
      this.#position++;
    }
    return token;
  }

  /** Takes the next token if it is one of `texts`. */
  accept(...texts: string[]): Token | undefined {
    return texts.includes(this.peek().text) ? this.next() : undefined;
  }

  /** Takes `name` and the bracket after it. Without a bracket nothing is taken, so a field may have that name. */
  acceptCall(name: string): Token | undefined {
    const token = this.peek(1).text === '(' ? this.accept(name) : undefined;
    if (token !== undefined) {
      this.next();
    }
    return token;
  }

  expect(text: string, what = `"${text}"`): Token {
    return this.accept(text) ?? this.expected(what);
  }

  /** Whether white space stands before a coming token. */
  followsSpace(ahead = 0): boolean {
    return /\s/.test(this.#text.charAt(this.peek(ahead).offset - 1));
  }

  atLineEnd(ahead = 0): boolean {
    const { type, text } = this.peek(ahead);
    return type === 'break' || type === 'end' || text === '}' || text === 'where';
  }

  /** Which of `texts` comes first in the rest of the line, if any does. */
  firstOnLine(...texts: string[]): string | undefined {
    let ahead = 0;
    while (!this.atLineEnd(ahead) && !texts.includes(this.peek(ahead).text)) {
      ahead++;
    }
    return texts.find((text) => text === this.peek(ahead).text);
  }

  /** Whether the text of the next token comes again later. */
  occursAgain(): boolean {
    return this.#tokens.slice(this.#position + 1).some(({ text }) => text === this.peek().text);
  }

  /** How far ahead the first token that is no break is, going on from `ahead`. */
  afterBreaks(ahead = 0): number {
    let next = ahead;
    while (this.peek(next).type === 'break') {
      next++;
    }
    return next;
  }

  skipBreaks(): void {
    this.#position += this.afterBreaks();
  }

  /** The text from `first` to the last token taken, safe to quote in a message. */
  since(first: Token): string {
    const last = itemAt(this.#tokens, this.#position - 1);
    return printableLine(shorten(this.#text.slice(first.offset, last.offset + last.text.length), 100));
  }

  /** Runs `parse` one level deeper, and enforces the limit on nesting. */
  nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_NESTING) {
      this.fail(`this nests deeper than the limit of ${MAX_NESTING} levels.`);
    }
    const result = parse();
    this.#depth--;
    return result;
  }

  expected(what: string): never {
    return this.fail(`expected ${what}, but found ${describe(this.peek())}.${HINTS.get(this.peek().text) ?? ''}`);
  }

  fail(reason: string, token = this.peek()): never {
    throw new NotationError(this.#text, token.offset, reason);
  }
}
