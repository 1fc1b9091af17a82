import { required } from '../support/required.js';
import { printableLine, shorten, showBytes } from '../support/text.js';
import { InputError } from './errors.js';
import { exact, type Int, maxAbsolute } from './exact.js';
import type { Field } from './field.js';
import { IndexPath } from './index-path.js';
import { MAX_GENERATED } from './limits.js';
import { textSlicer } from './text-slicer.js';

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const MINUS = 0x2d;
const ZERO = 0x30;
const NINE = 0x39;
const FIRST_NON_ASCII = 0x80;

/** The most characters of a token in a message. */
const MAX_SHOWN = 30;
/** A `number` holds any integer of this many digits exactly. */
const EXACT_DIGITS = 15;

const SEPARATOR_NAMES: ReadonlyMap<number | undefined, string> = new Map([
  [undefined, 'the end of the input'],
  [LF, 'the end of the line'],
  [SPACE, 'an extra space'],
  [0x09, 'a tab'],
  [CR, 'a carriage return (lines must end with LF alone)'],
]);

/** A strict cursor over the bytes of an input. */
export class Reader extends IndexPath {
  line = 1;
  readonly #bytes: Buffer;
  #offset = 0;
  #lineStart = 0;
  /** Where the last token of this line starts. Undefined before the first token, which may be an empty string. */
  #tokenStart: number | undefined;
  #emptyRounds = 0;
  /** A byte that ends a token as a space does. */
  #separator = SPACE;
  readonly #decode: (start: number, end: number) => string;

  constructor(bytes: Buffer) {
    super();
    this.#bytes = bytes;
    this.#decode = textSlicer(bytes);
  }

  integer(field: Field): Int {
    const bytes = this.#bytes;
    const start = this.#startToken(field);
    const first = bytes[start] === MINUS ? start + 1 : start;
    let end = first;
    let value = 0;
    let byte = bytes[end];
    while (byte !== undefined && byte >= ZERO && byte <= NINE) {
      value = value * 10 + (byte - ZERO);
      byte = bytes[++end];
    }
    if (end === first || this.#isTokenByte(byte)) {
      this.#expected(`an integer for ${this.label(field)} (${field.source})`);
    }
    if (bytes[first] === ZERO && end - start > 1) {
      this.fail(
        `${this.label(field)} = ${this.#showToken(start)} ${value === 0 ? 'must be written 0' : 'has a leading zero'}`,
      );
    }
    if (end - first > MAX_SHOWN) {
      this.#limitDigits(field, start, end - first);
    }
    this.#offset = end;
    if (end - first > EXACT_DIGITS) {
      return exact(BigInt(bytes.toString('latin1', start, end)));
    }
    return first === start ? value : -value;
  }

  /** Reads up to the next space or control character. The result may be empty. */
  token(field: Field): string {
    const start = this.#startToken(field);
    this.#offset = this.#endOfWord(start);
    return this.#decode(start, this.#offset);
  }

  /** Reads up to the end of the line or the word given to `upTo`, spaces included. The result may be empty. */
  restOfLine(field: Field): string {
    const start = this.#startToken(field);
    const end = this.#endOfLine(start);
    const length = this.#separator === SPACE ? -1 : this.#bytes.subarray(start, end).indexOf(this.#separator);
    this.#offset = length < 0 ? end : start + length;
    return this.#decode(start, this.#offset);
  }

  /** Runs `read`, in which a token also ends where the fixed word `text` would start. */
  upTo(text: string, read: () => void): void {
    this.#separator = text.charCodeAt(0) < FIRST_NON_ASCII ? text.charCodeAt(0) : Buffer.from(text).readUInt8();
    read();
    this.#separator = SPACE;
  }

  /** The next token follows with no space. */
  omitSpace(): void {
    this.#tokenStart = undefined;
  }

  /** Reads a fixed word, or several with their spaces. With `isPrefix`, any character may follow. */
  word(text: string, isPrefix = false): void {
    if (!this.isNext(text, isPrefix)) {
      this.rejectNext(`"${printableLine(shorten(text, MAX_SHOWN))}"`);
    }
    this.#tokenStart = this.#nextStart();
    this.#offset = this.#tokenStart + Buffer.byteLength(text);
  }

  /** Whether `word` would succeed. */
  isNext(text: string, isPrefix = false): boolean {
    const start = this.#nextStart();
    const isSeparated = this.#tokenStart === undefined || start > this.#offset;
    return (
      isSeparated &&
      this.#hasTextAt(start, text) &&
      (isPrefix || !this.#isTokenByte(this.#bytes[start + Buffer.byteLength(text)]))
    );
  }

  /** The next word of this line, which is not taken. Empty if there is none. */
  peekWord(): string {
    const start = this.#nextStart();
    return this.#decode(start, this.#endOfWord(start));
  }

  /** The rest of this line, which is not taken. */
  peekLine(): string {
    const start = this.#nextStart();
    return this.#decode(start, this.#endOfLine(start));
  }

  /** How many words the rest of this line has. */
  countWords(): number {
    const bytes = this.#bytes;
    let count = 0;
    for (let offset = this.#nextStart(), previous = SPACE; offset < bytes.length && bytes[offset] !== LF; offset++) {
      const byte = bytes[offset] ?? 0;
      count += Number(byte > SPACE && previous === SPACE);
      previous = byte;
    }
    return count;
  }

  /** Whether this line has no more words. Stray white space is left for `endLine` to report. */
  atLineEnd(): boolean {
    return !this.#isTokenByte(this.#bytes[this.#nextStart()]);
  }

  atInputEnd(): boolean {
    return this.#offset >= this.#bytes.length;
  }

  /** Fails on the next word, saying what was expected instead. */
  rejectNext(wanted: string): never {
    this.#offset = this.#nextStart();
    return this.#expected(wanted);
  }

  /** Fails on the token just read, saying what was expected instead. */
  rejectToken(wanted: string): never {
    this.#offset = required(this.#tokenStart, 'the last token');
    return this.#expected(wanted);
  }

  /** Runs a check whose failure belongs to the line that has just ended. */
  onPreviousLine(check: () => void): void {
    this.line--;
    check();
    this.line++;
  }

  /** Limits the rounds that read no line, since the end of the input would never stop a huge number of them. */
  endRound(firstLine: number): void {
    if (this.line === firstLine && ++this.#emptyRounds > MAX_GENERATED) {
      this.fail(`more than ${MAX_GENERATED} rounds of a block are empty`);
    }
  }

  endLine(): void {
    const offset = this.#offset;
    if (this.#bytes[offset] !== LF) {
      const hasExtraToken = this.#bytes[offset] === SPACE && !SEPARATOR_NAMES.has(this.#bytes[offset + 1]);
      if (hasExtraToken) {
        this.#offset++;
      }
      this.#expected(offset === this.#bytes.length ? 'a line feed to end the line' : 'the end of the line');
    }
    this.#lineStart = ++this.#offset;
    this.#tokenStart = undefined;
    this.line++;
  }

  endInput(): void {
    if (!this.atInputEnd()) {
      this.#expected('the end of the input');
    }
  }

  fail(reason: string): never {
    throw new InputError(reason, this.line);
  }

  #isTokenByte(byte: number | undefined): boolean {
    return byte !== undefined && byte > SPACE && byte !== this.#separator;
  }

  /** Decoding is slow, so it is left for text that is not ASCII. */
  #hasTextAt(start: number, text: string): boolean {
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code >= FIRST_NON_ASCII) {
        return this.#bytes.toString('utf8', start, start + Buffer.byteLength(text)) === text;
      }
      if (code !== this.#bytes[start + index]) {
        return false;
      }
    }
    return true;
  }

  /** Skips the one space that comes before every token of a line but the first. */
  #startToken(field: Field): number {
    if (this.#tokenStart !== undefined) {
      if (this.#bytes[this.#offset] !== SPACE) {
        this.#expected(`a space and ${this.label(field)} (${field.source})`);
      }
      this.#offset++;
    }
    this.#tokenStart = this.#offset;
    return this.#offset;
  }

  #nextStart(): number {
    return this.#tokenStart !== undefined && this.#bytes[this.#offset] === SPACE ? this.#offset + 1 : this.#offset;
  }

  #endOfWord(start: number): number {
    let end = start;
    while (this.#isTokenByte(this.#bytes[end])) {
      end++;
    }
    return end;
  }

  /** Stops before the carriage return of a CRLF, so that `endLine` reports it. */
  #endOfLine(start: number): number {
    const lineFeed = this.#bytes.indexOf(LF, start);
    const end = lineFeed < 0 ? this.#bytes.length : lineFeed;
    return end > start && this.#bytes[end - 1] === CR ? end - 1 : end;
  }

  /** Converting a very long number is slow, so one that is longer than its bounds is refused as text. */
  #limitDigits(field: Field, start: number, digits: number): void {
    const allowed = `${maxAbsolute(field.range)}`.length;
    if (digits > allowed) {
      const fault = allowed < MAX_SHOWN ? 'does not fit in 64 bits' : `has more than ${allowed} digits`;
      this.fail(`${this.label(field)} = ${this.#showToken(start)} ${fault} (${field.source})`);
    }
  }

  #showToken(start: number): string {
    const ahead = this.#bytes.subarray(start, start + 4 * MAX_SHOWN);
    const end = ahead.findIndex((byte) => SEPARATOR_NAMES.has(byte));
    return shorten(showBytes(end < 0 ? ahead : ahead.subarray(0, end)), MAX_SHOWN);
  }

  #expected(what: string): never {
    const byte = this.#bytes[this.#offset];
    const separator = byte === LF && this.#offset === this.#lineStart ? 'an empty line' : SEPARATOR_NAMES.get(byte);
    return this.fail(`expected ${what}, but found ${separator ?? `"${this.#showToken(this.#offset)}"`}`);
  }
}
