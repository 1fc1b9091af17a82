// The greedy loop of shrinking: try edits of the failing input, and keep the first that is simpler and still fails.

import { isSimpler, type Measure } from '../../notation/reduce/reducer.js';
import { hashOf } from '../../support/hash.js';
import { inOrder } from '../../support/in-order.js';
import { itemAt } from '../../support/required.js';
import type { FailingInput } from '../probe.js';

/** How an input's parsed form, its state, is written out and measured. */
export interface Representation<State> {
  /** Undefined if the state is not a valid input. */
  write(state: State): Buffer | undefined;
  measure(state: State): Measure;
}

/** An edit that is computed only when it is called. Undefined if it does not apply. */
export type ShrinkStep<State> = () => State | undefined;

/** Tries one kind of step. Resolves to whether the input became simpler. */
export type Stage = () => Promise<boolean>;

export interface MinimizerOptions {
  /** The failure on this input, if it has the verdict that is being shrunk. */
  reproduce(input: Buffer): Promise<FailingInput | undefined>;
  /** How many probes may be under way at once. */
  width: number;
  /** How many probes of a short input may start together. */
  batch: number;
  /** `ends`: only delete from the ends. `light`: make few random tries, for programs that are slow to start. */
  effort: 'ends' | 'light' | 'full';
  /** Whether the budget is spent or the search is aborted. */
  shouldStop(): boolean;
  onBetter(failing: FailingInput): void;
}

/** Shrinking that is under way. `minimizer` holds the simplest input so far, even if `done` rejects. */
export interface Shrinking<State> {
  minimizer: Minimizer<State>;
  done: Promise<void>;
}

const MAX_BATCHED_BYTES = 2000;

/** Holds the simplest failing input so far. Only a strictly simpler one replaces it, so shrinking always ends. */
export class Minimizer<State> {
  state: State;
  measure: Measure;
  failing: FailingInput;
  probes = 0;
  readonly #representation: Representation<State>;
  readonly #options: MinimizerOptions;
  /** The hashes of the inputs that did not reproduce the failure. */
  readonly #passed = new Set<string>();

  constructor(representation: Representation<State>, state: State, failing: FailingInput, options: MinimizerOptions) {
    this.#representation = representation;
    this.#options = options;
    this.state = state;
    this.measure = representation.measure(state);
    this.failing = failing;
  }

  get shouldStop(): boolean {
    return this.#options.shouldStop();
  }

  /** The results of the steps that are valid, simpler than the current input, and not yet tried. */
  *#inputsToTry(
    steps: Iterable<ShrinkStep<State>>,
    skip: number,
  ): Generator<{ index: number; state: State; input: Buffer; hash: string }> {
    const yielded = new Set<string>();
    let index = -1;
    for (const step of steps) {
      if (this.shouldStop) {
        return;
      }
      index++;
      const state = index < skip ? undefined : step();
      if (state === undefined || !isSimpler(this.#representation.measure(state), this.measure)) {
        continue;
      }
      const input = this.#representation.write(state);
      if (input === undefined) {
        continue;
      }
      const hash = hashOf(input);
      if (!this.#passed.has(hash) && !yielded.has(hash)) {
        yielded.add(hash);
        yield { index, state, input, hash };
      }
    }
  }

  /** Takes the first step whose input is simpler and still fails. Returns its index, or undefined if there is none. */
  async takeFirst(steps: Iterable<ShrinkStep<State>>, skip = 0): Promise<number | undefined> {
    const { width, batch, reproduce, onBetter } = this.#options;
    const probed = inOrder(
      this.#inputsToTry(steps, skip),
      async (tried) => ({ ...tried, failing: await reproduce(tried.input) }),
      { width, batch: this.failing.input.length > MAX_BATCHED_BYTES ? 1 : batch },
    );
    for await (const { index, state, hash, failing } of probed) {
      this.probes++;
      if (failing !== undefined) {
        this.state = state;
        this.measure = this.#representation.measure(state);
        this.failing = failing;
        onBetter(failing);
        return index;
      }
      this.#passed.add(hash);
    }
    return undefined;
  }

  /** Tries each step of a pass once. After a success it resumes at the same index, as the earlier steps just failed. */
  async runPass(pass: (state: State) => Iterable<ShrinkStep<State>>): Promise<boolean> {
    const before = this.state;
    let index: number | undefined = 0;
    while (index !== undefined) {
      index = await this.takeFirst(pass(this.state), index);
    }
    return this.state !== before;
  }

  /** Runs the stages until none helps. They come cheapest first, so each success starts again from the first. */
  async runStages(stages: readonly Stage[]): Promise<void> {
    let index = 0;
    while (index < stages.length && !this.shouldStop) {
      const helped = await itemAt(stages, index)();
      index = helped ? 0 : index + 1;
    }
  }
}
