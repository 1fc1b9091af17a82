// A reference that is a brute force cannot answer every input. This learns how large an input it can answer, mostly by
// timing it on inputs of rising size before it is given a large one.
import pLimit, { type LimitFunction } from 'p-limit';
import { type OpenedSolver, SolverLimitError } from '../programs/solver.js';
import { unlessProblemFault } from '../support/errors.js';
import { type InputSize, sizeOfInput } from './input-size.js';

/** How long a reference that may be a brute force gets for one input. */
export const SLOW_REFERENCE_MS = 1000;

/** An answer that takes no longer than this, beyond the program's start, is always worth having. */
const CHEAP_MS = 20;

/** Small steps first, since an exponential cost grows fastest there. After these, the size doubles. */
const FIRST_SIZES = [4, 6, 8, 10, 12, 15, 18, 22, 26, 32];

/** A failure on an input of at most this weight is not caused by its size. */
const TINY_WEIGHT = 6;

/** A failure on numbers of at most this many digits is not caused by their values. */
const SHORT_DIGITS = 3;

/** Recursion over fewer items than this does not fill a stack unless it is endless. */
const SHALLOW_WEIGHT = 100;

/** A loop up to a number of this many digits is quick. */
const LOOP_DIGITS = 6;

/** Inputs to time the reference on. */
export interface Calibration {
  maxSize: number;
  /** Typical inputs of this size, those with large values first. */
  inputsOf(size: number): AsyncIterable<Buffer>;
}

export interface ReferenceLimitsOptions {
  calibration: Calibration | undefined;
  /** Throw if the reference runs out of time, memory or stack on an input that is too small to be the cause. */
  blamesReference: boolean;
  /** The inputs may be invalid, so one that the reference fails on says nothing of its speed. */
  mayBeInvalid: boolean;
  signal: AbortSignal | undefined;
}

export class ReferenceLimits {
  /** What the reference ran out of, once it has. */
  limit: SolverLimitError['limit'] | undefined;
  /** Inputs with longer numbers than this go unanswered. */
  maxDigits = Number.POSITIVE_INFINITY;
  #maxWeight = Number.POSITIVE_INFINITY;
  #answeredDigits = 0;
  #startUpMs = Number.POSITIVE_INFINITY;
  #calibratedSize = 0;
  #calibrating: Promise<void> = Promise.resolve();
  readonly #timings: { weight: number; ms: number }[] = [];
  readonly #reference: OpenedSolver;
  readonly #options: ReferenceLimitsOptions;
  readonly #inTurn: LimitFunction;

  constructor(reference: OpenedSolver, options: ReferenceLimitsOptions) {
    this.#reference = reference;
    this.#options = options;
    // A module answers one input at a time, so each input waits here and gains from what the ones before it showed.
    this.#inTurn = pLimit(reference.language === undefined ? 1 : Number.POSITIVE_INFINITY);
  }

  /** Undefined if the input is too large. A costly one is answered only if `chance`, from 0 to 1, is low enough. */
  async answer(input: Buffer, chance: number): Promise<Buffer | undefined> {
    const size = sizeOfInput(input);
    if (size.weight > TINY_WEIGHT && size.digits <= this.maxDigits && this.#needsCalibration(size.weight)) {
      this.#calibrating = this.#calibrating.then(() => this.#calibrateUpTo(size.weight));
      await this.#calibrating;
    }
    const expectedMs = (this.#timings.find(({ weight }) => weight >= size.weight) ?? this.#timings.at(-1))?.ms ?? 0;
    return this.#inTurn(async () =>
      this.#covers(size) && chance * expectedMs <= CHEAP_MS ? (await this.#trySolve(input, size))?.answer : undefined,
    );
  }

  #covers({ weight, digits }: InputSize): boolean {
    return weight <= this.#maxWeight && digits <= this.maxDigits;
  }

  #needsCalibration(weight: number): boolean {
    const canGrow =
      this.#calibratedSize < (this.#options.calibration?.maxSize ?? 0) && !Number.isFinite(this.#maxWeight);
    return canGrow && weight > (this.#timings.at(-1)?.weight ?? 0);
  }

  async #calibrateUpTo(weight: number): Promise<void> {
    const { calibration } = this.#options;
    while (calibration !== undefined && this.#needsCalibration(weight)) {
      const next = FIRST_SIZES.find((size) => size > this.#calibratedSize) ?? this.#calibratedSize * 2;
      const size = Math.min(next, calibration.maxSize);
      const timing = this.#timeAt(size, calibration);
      await (this.#options.mayBeInvalid ? unlessProblemFault(timing) : timing);
      this.#calibratedSize = size;
    }
  }

  async #timeAt(size: number, calibration: Calibration): Promise<void> {
    for await (const input of calibration.inputsOf(size)) {
      const inputSize = sizeOfInput(input);
      if (!this.#covers(inputSize)) {
        continue;
      }
      const solved = await this.#trySolve(input, inputSize);
      const previous = this.#timings.at(-1);
      if (solved !== undefined) {
        const ms = solved.ms - this.#startUpMs;
        this.#timings.push({ weight: inputSize.weight, ms });
        // At this rate of growth, the next size would only run out of time.
        const isSteep =
          previous !== undefined && previous.ms > CHEAP_MS && (ms * ms) / previous.ms > 2 * SLOW_REFERENCE_MS;
        if (isSteep && size < calibration.maxSize) {
          this.#maxWeight = Math.min(this.#maxWeight, inputSize.weight);
          this.limit ??= 'time';
        }
        return;
      }
      if (inputSize.digits <= this.maxDigits) {
        this.#maxWeight = Math.min(this.#maxWeight, previous?.weight ?? this.#maxWeight);
        return;
      }
    }
  }

  /** Undefined if the reference reached a limit. */
  async #trySolve(input: Buffer, size: InputSize): Promise<{ answer: Buffer; ms: number } | undefined> {
    try {
      const solved = await this.#reference.solve(input, this.#options.signal);
      this.#startUpMs = Math.min(this.#startUpMs, solved.ms);
      this.#answeredDigits = Math.max(this.#answeredDigits, size.digits);
      return solved;
    } catch (error) {
      if (!(error instanceof SolverLimitError)) {
        throw error;
      }
      this.#lowerLimits(error, size);
      return undefined;
    }
  }

  #lowerLimits(error: SolverLimitError, { weight, digits }: InputSize): void {
    const isLight = weight <= (error.limit === 'stack' ? SHALLOW_WEIGHT : TINY_WEIGHT);
    if (isLight && digits <= SHORT_DIGITS && this.#options.blamesReference) {
      throw error;
    }
    // The digits of a count, such as n, are not a large value.
    const hasLargerValues = digits > Math.max(this.#answeredDigits, SHORT_DIGITS, String(weight).length);
    if (isLight || hasLargerValues) {
      this.maxDigits = Math.min(this.maxDigits, digits - 1, LOOP_DIGITS);
    } else {
      this.#maxWeight = Math.min(this.#maxWeight, Math.floor(weight * 0.75));
    }
    this.limit ??= error.limit;
  }
}
