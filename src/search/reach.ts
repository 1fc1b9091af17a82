// A brute force cannot answer everything. This learns how far it goes, mostly by climbing to there in small steps.
import type { Values } from '../notation/values.js';
import { type Measure, measure } from './measure.js';
import type { Reference, Reply } from './reference.js';

/** How long a reference that may be a brute force gets for one input. */
export const PATIENCE_MS = 1000;

/** An answer that takes no longer than this, past the program's start, is always worth having. */
const CHEAP_MS = 20;
/** Fine steps first, where an exponential cost explodes. */
const FIRST_SIZES = [4, 6, 8, 10, 12, 15, 18, 22, 26, 32];
/** The size of an input this light cannot be to blame, nor the values of one whose numbers are this short. */
const [TINY_WEIGHT, SHORT_DIGITS] = [6, 3];
/** Recursion over fewer items than this does not fill a stack unless it is endless. */
const SHALLOW_WEIGHT = 100;
/** A loop up to a number of so many digits is quick. */
const LOOP_DIGITS = 6;

export interface Ladder {
  full: number;
  /** Typical inputs of this size, those with large values first. */
  inputsOf(size: number): Iterable<Buffer>;
}

export class Reach {
  /** What the reference ran out of, once it has. */
  lacks: string | undefined;
  /** Inputs with longer numbers than this go unanswered. */
  maxDigits = Number.POSITIVE_INFINITY;
  #maxWeight = Number.POSITIVE_INFINITY;
  #answeredDigits = 0;
  #startMs = Number.POSITIVE_INFINITY;
  #size = 0;
  #climbing: Promise<void> = Promise.resolve();
  readonly #rungs: { weight: number; ms: number }[] = [];
  readonly #reference: Reference;
  readonly #ladder: Ladder | undefined;

  constructor(reference: Reference, ladder: Ladder | undefined) {
    this.#reference = reference;
    this.#ladder = ladder;
  }

  /** Undefined if the input is too much. A costly one is answered only if `luck`, from 0 to 1, is low enough. */
  async answer(input: Buffer, values: Values | undefined, luck: number): Promise<Buffer | undefined> {
    const size = measure(input);
    if (size.weight > TINY_WEIGHT && size.digits <= this.maxDigits && this.#mustClimb(size.weight)) {
      this.#climbing = this.#climbing.then(() => this.#climb(size.weight));
      await this.#climbing;
    }
    const ms = (this.#rungs.find(({ weight }) => weight >= size.weight) ?? this.#rungs.at(-1))?.ms ?? 0;
    if (!this.#covers(size) || luck * ms > CHEAP_MS) {
      return undefined;
    }
    const reply = await this.#ask(input, values, size);
    return 'answer' in reply ? reply.answer : undefined;
  }

  #covers({ weight, digits }: Measure): boolean {
    return weight <= this.#maxWeight && digits <= this.maxDigits;
  }

  #mustClimb(weight: number): boolean {
    const isOpen = this.#size < (this.#ladder?.full ?? 0) && this.#maxWeight === Number.POSITIVE_INFINITY;
    return isOpen && weight > (this.#rungs.at(-1)?.weight ?? 0);
  }

  async #climb(weight: number): Promise<void> {
    while (this.#mustClimb(weight)) {
      const next = FIRST_SIZES.find((size) => size > this.#size) ?? this.#size * 2;
      const size = Math.min(next, this.#ladder!.full);
      await this.#step(size);
      this.#size = size;
    }
  }

  async #step(size: number): Promise<void> {
    for (const input of this.#ladder!.inputsOf(size)) {
      const measured = measure(input);
      if (!this.#covers(measured)) {
        continue;
      }
      const [reply, below] = [await this.#ask(input, undefined, measured), this.#rungs.at(-1)];
      if ('answer' in reply) {
        const ms = reply.ms - this.#startMs;
        this.#rungs.push({ weight: measured.weight, ms });
        // At this rate the next step would only run out of time.
        const isSteep = below !== undefined && below.ms > CHEAP_MS && (ms * ms) / below.ms > 2 * PATIENCE_MS;
        if (isSteep && size < this.#ladder!.full) {
          this.#maxWeight = Math.min(this.#maxWeight, measured.weight);
          this.lacks ??= 'time';
        }
        return;
      }
      if (measured.digits <= this.maxDigits) {
        this.#maxWeight = Math.min(this.#maxWeight, below?.weight ?? this.#maxWeight);
        return;
      }
    }
  }

  async #ask(input: Buffer, values: Values | undefined, size: Measure): Promise<Reply> {
    const reply = await this.#reference(input, values);
    if ('answer' in reply) {
      this.#startMs = Math.min(this.#startMs, reply.ms);
      this.#answeredDigits = Math.max(this.#answeredDigits, size.digits);
      return reply;
    }
    const isLight = size.weight <= (reply.lacks === 'stack' ? SHALLOW_WEIGHT : TINY_WEIGHT);
    if (isLight && size.digits <= SHORT_DIGITS) {
      throw reply.fault;
    }
    // A count's own digits are not a large value.
    const hasNewValues = size.digits > Math.max(this.#answeredDigits, SHORT_DIGITS, String(size.weight).length);
    if (isLight || hasNewValues) {
      this.maxDigits = Math.min(this.maxDigits, size.digits - 1, LOOP_DIGITS);
    } else {
      this.#maxWeight = Math.min(this.#maxWeight, Math.floor(size.weight * 0.75));
    }
    this.lacks ??= reply.lacks;
    return reply;
  }
}
