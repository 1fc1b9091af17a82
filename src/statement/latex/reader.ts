import { sourceOf, type Token } from './tokens.js';

const MAX_LOOK_AHEAD = 60;

/** Takes tokens from the front of a list, as a command takes its arguments. */
export class Reader {
  /** In reverse, so that taking and putting back are cheap. */
  readonly #tokens: Token[];

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens.toReversed();
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens.at(-1 - ahead);
  }

  next(): Token | undefined {
    return this.#tokens.pop();
  }

  putBack(tokens: readonly Token[]): void {
    for (const token of tokens.toReversed()) {
      this.#tokens.push(token);
    }
  }

  rest(): Token[] {
    return this.#tokens.splice(0).reverse();
  }

  skipSpaces(): void {
    while (this.peek() === ' ') {
      this.next();
    }
  }

  /** Takes the next token if it is this one. */
  accept(token: string): boolean {
    return this.peek() === token && this.next() !== undefined;
  }

  /** The tokens before the first for which `isEnd` holds, which is taken too. With no such token, nothing is taken. */
  until(isEnd: (token: Token, ahead: number) => boolean): Token[] | undefined {
    const last = this.#tokens.length - 1;
    const index = this.#tokens.findLastIndex((token, at) => isEnd(token, last - at));
    return index === -1 ? undefined : this.#tokens.splice(index).slice(1).reverse();
  }

  /** A group's content, or a single token. */
  argument(): Token[] {
    this.skipSpaces();
    const token = this.next() ?? [];
    return Array.isArray(token) ? token : [token];
  }

  /** An argument that is a name or a number. */
  word(): string {
    return sourceOf(this.argument()).trim();
  }

  /** An argument in square brackets. */
  option(): Token[] | undefined {
    const start = this.peek() === ' ' ? 1 : 0;
    return this.peek(start) === '[' ? this.until((token) => token === ']')?.slice(start + 1) : undefined;
  }

  /** Passes over arguments, given as in xparse: `s` for a star, `o` for an optional one and `m` for a mandatory one. */
  skip(signature: string): void {
    for (const kind of signature) {
      if (kind === 's') {
        this.accept('*');
      } else if (kind === 'o') {
        this.option();
      } else {
        this.argument();
      }
    }
  }

  /** Takes the text at the front if it matches `pattern`, which starts with `^`. */
  match(pattern: RegExp): string | undefined {
    const ahead = this.#tokens.slice(-MAX_LOOK_AHEAD).reverse();
    const found = pattern.exec(ahead.map((token) => (typeof token === 'string' ? token : '{')).join(''))?.[0];
    for (let taken = ''; taken.length < (found ?? '').length; ) {
      taken += this.next();
    }
    return found;
  }
}
