import { shorten, showBytes } from '../support/text.js';
import { InputError } from './errors.js';
import { exact, type Int } from './exact.js';
import type { Field } from './field.js';
import { MAX_GENERATED } from './limits.js';
import { Place } from './place.js';

const [LF, SPACE, MINUS, ZERO, NINE] = [0x0a, 0x20, 0x2d, 0x30, 0x39];
const SHOWN = 30;
const EXACT_DIGITS = 15;

const BLANKS: ReadonlyMap<number | undefined, string> = new Map([
  [undefined, 'the end of the input'],
  [LF, 'the end of the line'],
  [SPACE, 'an extra space'],
  [0x09, 'a tab'],
  [0x0d, 'a carriage return (lines must end with LF alone)'],
]);

/** A strict cursor over the bytes of an input. */
export class Reader extends Place {
  line = 1;
  readonly #bytes: Buffer;
  #offset = 0;
  #lineStart = 0;
  /** Where the last word of this line starts. Undefined before the first, which may be empty. */
  #wordStart: number | undefined;
  #emptyRounds = 0;

  constructor(bytes: Buffer) {
    super();
    this.#bytes = bytes;
  }

  integer(field: Field): Int {
    const bytes = this.#bytes;
    const start = this.#startWord(field);
    const first = bytes[start] === MINUS ? start + 1 : start;
    let end = first;
    let value = 0;
    for (; end < bytes.length && bytes[end]! >= ZERO && bytes[end]! <= NINE; end++) {
      value = value * 10 + (bytes[end]! - ZERO);
    }
    if (end === first || (end < bytes.length && bytes[end]! > SPACE)) {
      this.#expected(`an integer for ${this.label(field)} (${field.source})`);
    }
    if (bytes[first] === ZERO && end - start > 1) {
      this.fail(
        `${this.label(field)} = ${this.#word(start)} ${value === 0 ? 'must be written 0' : 'has a leading zero'}`,
      );
    }
    if (end - first > SHOWN) {
      this.fail(`${this.label(field)} = ${this.#word(start)} does not fit in 64 bits (${field.source})`);
    }
    this.#offset = end;
    if (end - first > EXACT_DIGITS) {
      return exact(BigInt(bytes.toString('latin1', start, end)));
    }
    return first === start ? value : -value;
  }

  /** All up to the next blank, which may be nothing. */
  word(field: Field): string {
    const start = this.#startWord(field);
    while (this.#offset < this.#bytes.length && this.#bytes[this.#offset]! > SPACE) {
      this.#offset++;
    }
    return this.#bytes.toString('utf8', start, this.#offset);
  }

  /** Fails on the word just read. */
  refuseWord(wanted: string): never {
    this.#offset = this.#wordStart!;
    return this.#expected(wanted);
  }

  /** Runs a check whose failure belongs to the line that has just ended. */
  aboutLastLine(check: () => void): void {
    this.line--;
    check();
    this.line++;
  }

  /** A round with no line uses up no input, so only a limit ends a huge number of them. */
  endRound(firstLine: number): void {
    if (this.line === firstLine && ++this.#emptyRounds > MAX_GENERATED) {
      this.fail(`more than ${MAX_GENERATED} rounds of a block are empty`);
    }
  }

  endLine(): void {
    const offset = this.#offset;
    if (this.#bytes[offset] !== LF) {
      const hasMore = this.#bytes[offset] === SPACE && !BLANKS.has(this.#bytes[offset + 1]);
      this.#offset += Number(hasMore);
      this.#expected(offset === this.#bytes.length ? 'a line feed to end the line' : 'the end of the line');
    }
    this.#lineStart = ++this.#offset;
    this.#wordStart = undefined;
    this.line++;
  }

  endInput(): void {
    if (this.#offset < this.#bytes.length) {
      this.#expected('the end of the input');
    }
  }

  fail(reason: string): never {
    throw new InputError(reason, this.line);
  }

  /** Passes the one space that comes before every word of a line but the first. */
  #startWord(field: Field): number {
    if (this.#wordStart !== undefined) {
      if (this.#bytes[this.#offset] !== SPACE) {
        this.#expected(`a space and ${this.label(field)} (${field.source})`);
      }
      this.#offset++;
    }
    this.#wordStart = this.#offset;
    return this.#offset;
  }

  #word(start: number): string {
    const ahead = this.#bytes.subarray(start, start + 4 * SHOWN);
    const end = ahead.findIndex((byte) => BLANKS.has(byte));
    return shorten(showBytes(end < 0 ? ahead : ahead.subarray(0, end)), SHOWN);
  }

  #expected(what: string): never {
    const byte = this.#bytes[this.#offset];
    const blank = byte === LF && this.#offset === this.#lineStart ? 'an empty line' : BLANKS.get(byte);
    return this.fail(`expected ${what}, but found ${blank ?? `"${this.#word(this.#offset)}"`}`);
  }
}
