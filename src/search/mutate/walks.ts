// Inputs made by mutating a problem's tests. A walk starts from a test and keeps each mutation that is valid, so it gets
// far from the test although few sets of several mutations would be valid. The seed alone decides every step.
import { Random } from '../../notation/random.js';
import { itemAt } from '../../support/required.js';
import { KIB } from '../../support/units.js';
import type { TrialInput } from '../trial-input.js';
import { joinLines, type Lines, splitLines } from './lines.js';
import { cutShort, mutate } from './mutations.js';

export interface TestFile {
  inputPath: string;
  bytes: number;
}

export interface WalkOptions {
  seed: string;
  read(path: string): Buffer;
  isValid(input: Buffer): Promise<boolean>;
}

/** Walks take turns, so that a step need not wait for the one just before it. */
const WALKS_AT_ONCE = 6;
const STEPS = 24;
/** Walks that are further back than this are made again if they are asked for. */
const KEPT_WALKS = 8 * WALKS_AT_ONCE;
/** How many mutations are drawn, at most, until one changes the input. */
const TRIES = 8;

/** Walks start from tests up to this size, and no input grows past twice as much. */
const MAX_BYTES = 256 * KIB;
/** Above this size, half of the steps try to cut the input short. */
const SMALL_BYTES = 2 * KIB;

/** The input after a step. It is the one from before the step unless `isNew`. */
interface Step {
  input: Buffer;
  isNew: boolean;
}

export class MutationWalks {
  readonly #tests: readonly TestFile[];
  readonly #options: WalkOptions;
  readonly #walks = new Map<number, Promise<Step>[]>();

  /** `tests` come smallest first. */
  constructor(tests: readonly TestFile[], options: WalkOptions) {
    this.#tests = tests.filter(({ bytes }, index) => index === 0 || bytes <= MAX_BYTES);
    this.#options = options;
  }

  at(index: number): TrialInput {
    const turn = Math.floor(index / WALKS_AT_ONCE);
    const walk = Math.floor(turn / STEPS) * WALKS_AT_ONCE + (index % WALKS_AT_ONCE);
    return {
      family: 'mutated',
      size: undefined,
      isLarge: false,
      make: async () => {
        const { input, isNew } = await this.#step(walk, turn % STEPS);
        return isNew ? input : undefined;
      },
    };
  }

  /** Small tests are the likeliest, since their mutations are quick to run and easy to read. */
  #anyTest(random: Random): Buffer {
    const last = this.#tests.length - 1;
    const index = random.chance(0.5) ? random.magnitude(0, last) : random.int(0, last);
    return this.#options.read(itemAt(this.#tests, index).inputPath);
  }

  #step(walk: number, number: number): Promise<Step> {
    const steps = this.#walks.get(walk) ?? [];
    this.#walks.set(walk, steps);
    this.#walks.delete(walk - KEPT_WALKS);
    while (steps.length <= number) {
      const random = new Random(`${this.#options.seed}/walk/${walk}/${steps.length}`);
      const before = steps.at(-1) ?? Promise.resolve({ input: this.#anyTest(random) });
      steps.push(before.then(({ input }) => this.#stepFrom(input, random)));
    }
    return itemAt(steps, number);
  }

  async #stepFrom(before: Buffer, random: Random): Promise<Step> {
    const lines = splitLines(before);
    const other = splitLines(this.#anyTest(random).subarray(0, SMALL_BYTES));
    const draw = (): Lines =>
      before.length > SMALL_BYTES && random.chance(0.5) ? cutShort(lines, random) : mutate(lines, random, other);
    for (let tries = 0; tries < TRIES; tries++) {
      const input = joinLines(draw());
      if (!input.equals(before) && input.length > 0 && input.length <= 2 * MAX_BYTES) {
        return (await this.#options.isValid(input)) ? { input, isNew: true } : { input: before, isNew: false };
      }
    }
    return { input: before, isNew: false };
  }
}
