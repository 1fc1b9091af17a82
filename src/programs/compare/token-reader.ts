import { printableLine, shorten } from '../../support/text.js';
import { isPlainInteger, MINUS, parseReal, whyNotInteger } from './numbers.js';
import type { Span } from './outcome.js';
import { quote, skipSpace, textStart, tokenFrom } from './scan.js';

const MAX_MESSAGE_LENGTH = 500;

/** Parsing is slower than linear, so without a limit one huge token would stall the judge. */
const MAX_BIGINT_DIGITS = 1_000_000;

/** A failed read, or a call of `reject`. Whose fault it is depends on what `reader` was reading. */
export class Rejection extends Error {
  override name = 'Rejection';
  readonly reader: TokenReader;
  /** The last token read, or an empty span if there was none to read. */
  readonly span: Span;

  constructor(reader: TokenReader, message: string, span: Span) {
    super(printableLine(shorten(message, MAX_MESSAGE_LENGTH)));
    this.reader = reader;
    this.span = span;
  }
}

/** Reads tokens separated by white space. `what` names the value for the message, as in "the number of days". */
export class TokenReader {
  readonly #bytes: Buffer;
  #last: Span;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#last = { start: textStart(bytes), end: textStart(bytes) };
  }

  #next(what: string): Span {
    this.#last = tokenFrom(this.#bytes, this.#last.end);
    if (this.#last.start === this.#last.end) {
      this.reject(`Expected ${what}, got nothing.`);
    }
    return this.#last;
  }

  #rejectToken(what: string, reason: string): never {
    return this.reject(`Expected ${what}, got ${quote(this.#bytes, this.#last)}, which ${reason}.`);
  }

  #nextInteger(what: string): Span {
    const { start, end } = this.#next(what);
    return isPlainInteger(this.#bytes, start, end)
      ? this.#last
      : this.#rejectToken(what, whyNotInteger(this.#bytes, start, end));
  }

  /** An integer in plain form that a `number` holds exactly. */
  integer(what: string): number {
    const { start, end } = this.#nextInteger(what);
    const value = parseReal(this.#bytes, start, end);
    return Number.isSafeInteger(value) ? value : this.#rejectToken(what, 'is out of range');
  }

  /** An integer in plain form, of up to a million digits. */
  bigint(what: string): bigint {
    const { start, end } = this.#nextInteger(what);
    const digits = this.#bytes[start] === MINUS ? end - start - 1 : end - start;
    return digits > MAX_BIGINT_DIGITS
      ? this.#rejectToken(what, 'has more than a million digits')
      : BigInt(this.#bytes.toString('latin1', start, end));
  }

  /** A finite decimal number, with or without an exponent. */
  real(what: string): number {
    const { start, end } = this.#next(what);
    const value = parseReal(this.#bytes, start, end);
    return Number.isNaN(value) ? this.#rejectToken(what, 'is not a finite decimal number') : value;
  }

  token(what: string): string {
    const { start, end } = this.#next(what);
    return this.#bytes.toString('utf8', start, end);
  }

  /** Whether only white space is left. */
  atEnd(): boolean {
    return skipSpace(this.#bytes, this.#last.end) === this.#bytes.length;
  }

  /** Rejects unless only white space is left. */
  end(): void {
    if (!this.atEnd()) {
      this.reject(`Expected nothing more, got ${quote(this.#bytes, this.#next('more'))}.`);
    }
  }

  /** Rejects, pointing at the last token read. */
  reject(message: string): never {
    throw new Rejection(this, String(message), this.#last);
  }
}
