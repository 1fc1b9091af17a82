// One input as lines of tokens, however they are spaced.
import { isUtf8 } from 'node:buffer';
import { textSlicer } from '../text-slicer.js';

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= NINE;

/** Punctuation that stands between fields. Each such character is a token of its own. */
export interface Separators {
  readonly signs: string;
  /** On a line that has one of the signs, a space is part of a token, as in `Ann Lee,31`. */
  readonly keepsSpaces: boolean;
}

/** Splits the tokens of each line anew, and returns where they start. `firstTokens` is changed to match. */
const splitAtSigns = (bytes: Buffer, firstTokens: Uint32Array, { signs, keepsSpaces }: Separators): Uint32Array => {
  const isListed = Uint8Array.from({ length: 256 }, (_, code) => Number(signs.includes(String.fromCharCode(code))));
  const isSign = (offset: number): boolean =>
    isListed[bytes[offset] ?? 0] === 1 && (bytes[offset] !== MINUS || isDigit(bytes[offset - 1] ?? 0));
  const starts = new Uint32Array(bytes.length);
  let tokens = 0;
  for (let line = 1, start = 0; line < firstTokens.length; line++) {
    let end = start;
    let hasSign = false;
    for (; end < bytes.length && bytes[end] !== LF; end++) {
      hasSign ||= isSign(end);
    }
    for (let offset = start, isInToken = false; offset < end; offset++) {
      if ((bytes[offset] ?? 0) <= SPACE) {
        isInToken &&= keepsSpaces && hasSign;
      } else if (!isInToken || isSign(offset)) {
        starts[tokens++] = offset;
        isInToken = !isSign(offset);
      }
    }
    firstTokens[line] = tokens;
    start = end + 1;
  }
  return starts.subarray(0, tokens);
};

/** Lines and tokens are numbered from 0. Blank lines at the end do not count, and every line past the end is empty. */
export class Lines {
  readonly name: string;
  readonly bytes: Buffer;
  readonly count: number;
  /** Whether it is UTF-8, with no control character but tabs and line ends. */
  readonly isText: boolean;
  readonly separators: Separators | undefined;
  readonly #tokenStarts: Uint32Array;
  readonly #firstTokens: Uint32Array;
  readonly #decode: (start: number, end: number) => string;

  constructor(name: string, bytes: Buffer, separators?: Separators) {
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
    this.#decode = textSlicer(bytes);
    this.isText = !hasControl && isUtf8(bytes);
    this.separators = separators;
    this.#firstTokens = firstTokens.subarray(0, lines + 1);
    this.#tokenStarts = separators
      ? splitAtSigns(bytes, this.#firstTokens, separators)
      : tokenStarts.subarray(0, tokens);
    this.count = this.#firstTokens.indexOf(this.#tokenStarts.length);
  }

  get hasBlankLines(): boolean {
    return this.#firstTokens.subarray(0, this.count).some((_, line) => this.width(line) === 0);
  }

  withoutBlankLines(): Lines {
    const text = this.bytes.toString('latin1').replace(/(?<![^\n])[ \t]*\n/g, '');
    return new Lines(this.name, Buffer.from(text, 'latin1'), this.separators);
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

  /** Whether no blank stands between the token and the one before it. */
  touchesPrevious(token: number): boolean {
    return this.separators !== undefined && (this.bytes[this.start(token) - 1] ?? 0) > SPACE;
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
    const isWhole = this.separators === undefined ? byte <= SPACE : end === this.end(token);
    if (end === first || !isWhole || (bytes[first] === ZERO && end - start > 1)) {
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
    for (let offset = first, end = this.end(token); offset < end; offset++) {
      const byte = bytes[offset] ?? 0;
      if (isDigit(byte)) {
        value = value * 10 + (byte - ZERO);
        scale *= 10;
      } else {
        scale = byte === POINT && scale === 0 && offset > first ? 1 : Number.NaN;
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
}
