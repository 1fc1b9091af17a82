// One input as lines of tokens, however they are spaced.

const LF = 0x0a;
const SPACE = 0x20;
const MINUS = 0x2d;
const ZERO = 0x30;
const NINE = 0x39;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= NINE;

/** Calls `onToken` with each token's offset, and `onLineEnd` with the offset after each line. */
const scan = (bytes: Buffer, onToken: (offset: number) => void, onLineEnd: (offset: number) => void): void => {
  let isInToken = false;
  for (let offset = 0; offset < bytes.length; offset++) {
    const byte = bytes[offset] ?? 0;
    if (byte > SPACE && !isInToken) {
      onToken(offset);
    } else if (byte === LF) {
      onLineEnd(offset + 1);
    }
    isInToken = byte > SPACE;
  }
  if (bytes.at(-1) !== LF) {
    onLineEnd(bytes.length + 1);
  }
};

/** Lines and tokens are numbered from 0. Blank lines at the end do not count, and every line past the end is empty. */
export class Lines {
  readonly name: string;
  readonly bytes: Buffer;
  readonly count: number;
  readonly #tokenStarts: Uint32Array;
  readonly #lineStarts: Uint32Array;
  readonly #firstTokens: Uint32Array;

  constructor(name: string, bytes: Buffer) {
    let tokens = 0;
    let lines = 0;
    scan(
      bytes,
      () => tokens++,
      () => lines++,
    );
    const tokenStarts = new Uint32Array(tokens);
    const lineStarts = new Uint32Array(lines + 1);
    const firstTokens = new Uint32Array(lines + 1);
    tokens = 0;
    lines = 0;
    scan(
      bytes,
      (offset) => {
        tokenStarts[tokens++] = offset;
      },
      (offset) => {
        lineStarts[++lines] = offset;
        firstTokens[lines] = tokens;
      },
    );
    this.name = name;
    this.bytes = bytes;
    this.count = firstTokens.indexOf(tokens);
    this.#tokenStarts = tokenStarts;
    this.#lineStarts = lineStarts;
    this.#firstTokens = firstTokens;
  }

  firstToken(line: number): number {
    return this.#firstTokens[line] ?? this.#tokenStarts.length;
  }

  /** How many tokens the line has. */
  width(line: number): number {
    return this.firstToken(line + 1) - this.firstToken(line);
  }

  /** How many bytes lie between the start of the line's first token and the next line's. */
  size(line: number): number {
    return this.start(this.firstToken(line + 1)) - this.start(this.firstToken(line));
  }

  /** The line's tokens, with one space between them. */
  line(line: number): string {
    const first = this.firstToken(line);
    return Array.from({ length: this.width(line) }, (_, index) => this.word(first + index)).join(' ');
  }

  /** The line from the token `first` to its last. A whole line keeps the blanks at its start. */
  text(line: number, first: number = this.firstToken(line)): string {
    const end = this.firstToken(line + 1);
    const start = first === this.firstToken(line) ? this.#lineStarts[line] : this.start(first);
    return first === end ? '' : this.bytes.toString('utf8', start, this.end(end - 1));
  }

  start(token: number): number {
    return this.#tokenStarts[token] ?? this.bytes.length;
  }

  end(token: number): number {
    let end = this.start(token + 1);
    while (end > 0 && (this.bytes[end - 1] ?? 0) <= SPACE) {
      end--;
    }
    return end;
  }

  /** In bytes. */
  length(token: number): number {
    return this.end(token) - this.start(token);
  }

  word(token: number): string {
    const start = this.start(token);
    const end = this.end(token);
    const first = this.bytes[start] ?? 0;
    return end === start + 1 && first < 0x80 ? String.fromCharCode(first) : this.bytes.toString('utf8', start, end);
  }

  /** NaN unless the token is an integer as the notation writes it. Past 2^53 the value is only near. */
  integer(token: number): number {
    const { bytes } = this;
    const start = this.start(token);
    const first = bytes[start] === MINUS ? start + 1 : start;
    let end = first;
    let value = 0;
    let byte = bytes[end] ?? 0;
    while (isDigit(byte)) {
      value = value * 10 + (byte - ZERO);
      byte = bytes[++end] ?? 0;
    }
    if (end === first || byte > SPACE || (bytes[first] === ZERO && end - start > 1)) {
      return Number.NaN;
    }
    return first === start ? value : -value;
  }

  /** Whether the token starts as an integer or a real does. */
  isNumeric(token: number): boolean {
    const start = this.start(token);
    return isDigit(this.bytes[this.bytes[start] === MINUS ? start + 1 : start] ?? 0);
  }
}
