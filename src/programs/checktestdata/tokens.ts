// The tokens of a checktestdata script.

export interface Token {
  kind: 'number' | 'string' | 'name' | 'other' | 'end';
  text: string;
  line: number;
}

export class ScriptError extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

const TOKEN =
  /(?<skipped>\s+|#.*)|(?<number>\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)|(?<string>"(?:[^"\\]|\\[\s\S])*")|(?<name>[a-z][a-z0-9]*)|[A-Z]+|[<>=!]=|&&|\|\||\S/g;

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  '"': '"',
  '\\': '\\',
  '\n': '',
};

/** The text of a string token. An unknown escape keeps its backslash, for the sake of patterns. */
export const unquote = (token: string): string =>
  token
    .slice(1, -1)
    .replace(/\\(?:([0-7]{1,3})|([\s\S]))/g, (escaped, octal: string | undefined, character: string) =>
      octal === undefined ? (ESCAPES[character] ?? escaped) : String.fromCharCode(Number.parseInt(octal, 8)),
    );

export class Tokens {
  readonly #tokens: Token[] = [];
  readonly #end: Token;
  #index = 0;

  constructor(script: string) {
    let line = 1;
    for (const { 0: text, groups = {} } of script.matchAll(TOKEN)) {
      if (groups.skipped === undefined) {
        const kind = (['number', 'string', 'name'] as const).find((each) => groups[each] !== undefined) ?? 'other';
        this.#tokens.push({ kind, text, line });
      }
      line += text.split('\n').length - 1;
    }
    this.#end = { kind: 'end', text: '', line: this.#tokens.at(-1)?.line ?? 1 };
  }

  peek(): Token {
    return this.#tokens[this.#index] ?? this.#end;
  }

  take(): Token {
    return this.#tokens[this.#index++] ?? this.#end;
  }

  /** Takes the next token if it is `text`. */
  accept(text: string): boolean {
    const isNext = this.peek().text === text;
    this.#index += Number(isNext);
    return isNext;
  }

  expect(text: string): void {
    if (!this.accept(text)) {
      throw this.unexpected(text);
    }
  }

  name(): string {
    if (this.peek().kind !== 'name') {
      throw this.unexpected('a variable');
    }
    return this.take().text;
  }

  /** One or more items, with commas between them. */
  list<Item>(parse: () => Item): Item[] {
    const items = [parse()];
    while (this.accept(',')) {
      items.push(parse());
    }
    return items;
  }

  inParentheses<Result>(parse: () => Result): Result {
    this.expect('(');
    const result = parse();
    this.expect(')');
    return result;
  }

  unexpected(wanted: string): ScriptError {
    const { text, line } = this.peek();
    return new ScriptError(`expected ${wanted}, but found ${text || 'the end'}`, line);
  }
}
