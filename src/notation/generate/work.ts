// Limits the work that the attempts at one size spend on retries, guesses and repairs of rounds. It counts steps and
// reads no clock, so a seed always gives the same input.
import { DEAD_END } from '../errors.js';

const STEPS_PER_ITEM = 24;
const SPARE_STEPS = 200_000;

/** A step is about the work of drawing one number. */
export class Work {
  #stepsLeft: number;

  constructor(items: number) {
    this.#stepsLeft = SPARE_STEPS + STEPS_PER_ITEM * items;
  }

  get isSpent(): boolean {
    return this.#stepsLeft < 0;
  }

  /** Throws DEAD_END past the limit. */
  spend(steps: number): void {
    this.#stepsLeft -= steps;
    if (this.isSpent) {
      throw DEAD_END;
    }
  }
}
