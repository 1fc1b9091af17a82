// One input as lines of tokens, however they are spaced.
import { isAscii, isUtf8 } from 'node:buffer';

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= NINE;

/** Lines and tokens are numbered from 0. Blank lines at the end do not count, and every line past the end is empty. */
export class Lines {
  readonly name: string;
  readonly bytes: Buffer;
  readonly count: number;
  /** Whether it is UTF-8, with no control character but tabs and line ends. */
  readonly isText: boolean;
  readonly #tokenStarts: Uint32Array;
  readonly #firstTokens: Uint32Array;
  /** The whole input, if it is ASCII. Slicing it is far quicker than decoding each word. */
  #ascii: string | undefined;

  constructor(name: string, bytes: Buffer) {
    // The unused ends of these are never touched, so they take no memory.
    const tokenStarts = new Uint32Array(Math.ceil(bytes.length / 2));
    const firstTokens = new Uint32Array(bytes.length + 2);
    let tokens = 0;
    let lines = 0;
    let hasControl = false;
    for (let offset = 0, previous = SPACE; offset < bytes.length; offset++) {
      const byte = bytes[offset] ?? 0;
      if (byte === LF) {
        firstTokens[++lines] = tokens;
      } else if (byte > SPACE && previous <= SPACE) {
        tokenStarts[tokens++] = offset;
      } else if (byte < SPACE && byte !== TAB && byte !== CR) {
        hasControl = true;
      }
      previous = byte;
    }
    firstTokens[++lines] = tokens;
    this.name = name;
    this.bytes = bytes;
    this.isText = !hasControl && isUtf8(bytes);
    this.#tokenStarts = tokenStarts.subarray(0, tokens);
    this.#firstTokens = firstTokens.subarray(0, lines + 1);
    this.count = this.#firstTokens.indexOf(tokens);
  }

  get hasBlankLines(): boolean {
    return this.#firstTokens.subarray(0, this.count).some((_, line) => this.width(line) === 0);
  }

  withoutBlankLines(): Lines {
    const text = this.bytes.toString('latin1').replace(/(?<![^\n])[ \t]*\n/g, '');
    return new Lines(this.name, Buffer.from(text, 'latin1'));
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

  /** The line from the token `first` to its end, with a space for each tab. A whole line keeps the blanks at its start. */
  text(line: number, first: number = this.firstToken(line)): string {
    if (first === this.firstToken(line + 1)) {
      return '';
    }
    const offset = this.start(first);
    const start = first === this.firstToken(line) ? this.bytes.lastIndexOf(LF, offset) + 1 : offset;
    const end = this.bytes.indexOf(LF, offset);
    return this.#decode(start, end < 0 ? this.bytes.length : end).replace(/[\t\r]/g, ' ');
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
    return this.#decode(this.start(token), this.end(token));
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

  /** NaN unless the token is a decimal with digits on both sides of its point. */
  real(token: number): number {
    const { bytes } = this;
    const start = this.start(token);
    const first = bytes[start] === MINUS ? start + 1 : start;
    let value = 0;
    let scale = 0;
    let end = first;
    for (let byte = bytes[end] ?? 0; byte > SPACE; byte = bytes[++end] ?? 0) {
      if (isDigit(byte)) {
        value = value * 10 + (byte - ZERO);
        scale *= 10;
      } else {
        scale = byte === POINT && scale === 0 && end > first ? 1 : Number.NaN;
      }
    }
    return scale > 1 ? (first === start ? value : -value) / scale : Number.NaN;
  }

  /** How many digits follow the token's point. */
  places(token: number): number {
    const end = this.end(token);
    let offset = end - 1;
    while (isDigit(this.bytes[offset] ?? 0)) {
      offset--;
    }
    return this.bytes[offset] === POINT ? end - 1 - offset : 0;
  }

  /** Whether the token starts as an integer or a real does. */
  isNumeric(token: number): boolean {
    const start = this.start(token);
    return isDigit(this.bytes[this.bytes[start] === MINUS ? start + 1 : start] ?? 0);
  }

  #decode(start: number, end: number): string {
    this.#ascii ??= isAscii(this.bytes) ? this.bytes.toString('latin1') : '';
    return this.#ascii === '' ? this.bytes.toString('utf8', start, end) : this.#ascii.slice(start, end);
  }
}
