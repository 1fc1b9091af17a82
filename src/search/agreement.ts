// A failure on a new input is reported only if a package's accepted solutions all pass that input.
import { excerpt } from '../judge/excerpt.js';
import type { Excerpt } from '../model/result.js';
import type { Dissent, FindDissent } from './package/accepted.js';
import type { FailingInput } from './probe.js';

/** An input that the program fails on, but so does an accepted solution. */
export interface Disagreement extends Dissent {
  input: string;
  excerpt: Excerpt;
}

export class Agreement {
  readonly #findDissent: FindDissent | undefined;
  readonly #signal: AbortSignal | undefined;
  #shortest: { input: Buffer; dissent: Dissent } | undefined;

  constructor(findDissent: FindDissent | undefined, signal: AbortSignal | undefined) {
    this.#findDissent = findDissent;
    this.#signal = signal;
  }

  /** Some solution has a say. */
  get isNeeded(): boolean {
    return this.#findDissent !== undefined;
  }

  /** The one with the shortest input so far. */
  get disagreement(): Disagreement | undefined {
    const { input, dissent } = this.#shortest ?? {};
    return input && dissent && { ...dissent, input: input.toString(), excerpt: excerpt(input) };
  }

  async holdsFor(failing: FailingInput): Promise<boolean> {
    const { input, isTest } = failing;
    const dissent = isTest ? undefined : await this.#findDissent?.(failing, this.#signal);
    if (dissent !== undefined && input.length < (this.#shortest?.input.length ?? Number.POSITIVE_INFINITY)) {
      this.#shortest = { input, dissent };
    }
    return dissent === undefined;
  }
}
