import { printableLine, shorten } from '../../support/text.js';
import { NotationError } from '../errors.js';
import { MAX_NESTING, MAX_NOTATION_LENGTH } from '../limits.js';

export interface Token {
  /** A `break` is a line feed or a semicolon. */
  type: 'number' | 'name' | 'string' | 'break' | 'symbol' | 'end';
  text: string;
  offset: number;
}

// A number takes in the letters that touch it, so that `2n` is one bad number. Any stray character is a symbol.
const TOKEN =
  /#[^\n]*|(?<number>\d\w*(?:\.\d\w*)?)|(?<name>\p{L}[\p{L}\d_]*)|(?<string>"[^"\n]*"|'[^'\n]*')|(?<break>[\n;])|(?<symbol>\.\.|[<>=!]=|&&|\|\||\S)/gu;
const TYPES = ['number', 'name', 'string', 'break', 'symbol'] as const;

const describe = ({ type, text }: Token): string =>
  type === 'end' || text === '\n' ? 'the end of the line' : `"${printableLine(shorten(text, 30))}"`;

/** A cursor over the words of a notation. */
export class Tokens {
  readonly #text: string;
  readonly #tokens: Token[] = [];
  #position = 0;
  #depth = 0;

  constructor(text: string) {
    this.#text = text
      .slice(0, MAX_NOTATION_LENGTH)
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .trimEnd();
    const end: Token = { type: 'end', text: '', offset: this.#text.length };
    if (text.length > MAX_NOTATION_LENGTH) {
      this.fail(`it is longer than the limit of ${MAX_NOTATION_LENGTH} characters.`, end);
    }
    for (const match of this.#text.matchAll(TOKEN)) {
      const type = TYPES.find((group) => match.groups![group] !== undefined);
      if (type !== undefined) {
        this.#tokens.push({ type, text: match[0], offset: match.index });
      }
    }
    this.#tokens.push(end);
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#position + ahead] ?? this.#tokens.at(-1)!;
  }

  next(): Token {
    const token = this.peek();
    this.#position += token.type === 'end' ? 0 : 1;
    return token;
  }

  /** Takes the next token if it is one of `texts`. */
  accept(...texts: string[]): Token | undefined {
    return texts.includes(this.peek().text) ? this.next() : undefined;
  }

  /** Takes `name` and the bracket after it. Without a bracket, the word is free for a field. */
  acceptCall(name: string): Token | undefined {
    const token = this.peek(1).text === '(' ? this.accept(name) : undefined;
    this.#position += Number(token !== undefined);
    return token;
  }

  expect(text: string, what = `"${text}"`): Token {
    return this.accept(text) ?? this.expected(what);
  }

  atLineEnd(): boolean {
    const { type, text } = this.peek();
    return type === 'break' || type === 'end' || text === '}' || text === 'where';
  }

  skipBreaks(): void {
    while (this.peek().type === 'break') {
      this.next();
    }
  }

  /** The text from `first` to the last token taken, fit to quote in a message. */
  since(first: Token): string {
    const last = this.#tokens[this.#position - 1]!;
    return printableLine(shorten(this.#text.slice(first.offset, last.offset + last.text.length), 100));
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_NESTING) {
      this.fail(`this nests deeper than the limit of ${MAX_NESTING} levels.`);
    }
    const result = parse();
    this.#depth--;
    return result;
  }

  expected(what: string): never {
    return this.fail(`expected ${what}, but found ${describe(this.peek())}.`);
  }

  fail(reason: string, token = this.peek()): never {
    throw new NotationError(this.#text, token.offset, reason);
  }
}
