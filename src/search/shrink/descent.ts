import { isSimpler, type Measure } from '../../notation/reduce/reducer.js';
import { hashOf } from '../../support/hash.js';
import { inOrder } from '../../support/in-order.js';
import type { FailingInput } from '../probe.js';

/** How inputs of one kind are written and compared. */
export interface Space<State> {
  /** Undefined if it is no input at all. */
  write(state: State): Buffer | undefined;
  measure(state: State): Measure;
}

export type Candidate<State> = () => State | undefined;

export interface DescentOptions {
  /** The failure on this input, if it is of the kind that is being shrunk. */
  reproduce(input: Buffer): Promise<FailingInput | undefined>;
  width: number;
  /** How many probes of a short input may start together. */
  batch: number;
  /** Out of time, or aborted. */
  isOver(): boolean;
  onBetter(failing: FailingInput): void;
}

const MAX_BATCHED_BYTES = 2000;

/** Holds the simplest failing input so far, and only ever trades it for a simpler one, so every descent ends. */
export class Descent<State> {
  state: State;
  measure: Measure;
  failing: FailingInput;
  probes = 0;
  readonly #space: Space<State>;
  readonly #options: DescentOptions;
  readonly #passed = new Set<string>();

  constructor(space: Space<State>, state: State, failing: FailingInput, options: DescentOptions) {
    this.#space = space;
    this.#options = options;
    this.state = state;
    this.measure = space.measure(state);
    this.failing = failing;
  }

  get isOver(): boolean {
    return this.#options.isOver();
  }

  *#worthTrying(
    candidates: Iterable<Candidate<State>>,
    skip: number,
  ): Generator<{ index: number; state: State; input: Buffer; hash: string }> {
    const offered = new Set<string>();
    let index = -1;
    for (const candidate of candidates) {
      if (this.isOver) {
        return;
      }
      const state = ++index < skip ? undefined : candidate();
      const input =
        state !== undefined && isSimpler(this.#space.measure(state), this.measure)
          ? this.#space.write(state)
          : undefined;
      const hash = input && hashOf(input);
      if (hash !== undefined && !this.#passed.has(hash) && !offered.has(hash)) {
        offered.add(hash);
        yield { index, state: state!, input: input!, hash };
      }
    }
  }

  /** Moves to the first candidate that is simpler and still fails. Returns its index. */
  async takeFirst(candidates: Iterable<Candidate<State>>, skip = 0): Promise<number | undefined> {
    const { width, batch, reproduce, onBetter } = this.#options;
    const probed = inOrder(
      this.#worthTrying(candidates, skip),
      async (tried) => ({ ...tried, failing: await reproduce(tried.input) }),
      { width, batch: this.failing.input.length > MAX_BATCHED_BYTES ? 1 : batch },
    );
    for await (const { index, state, hash, failing } of probed) {
      this.probes++;
      if (failing !== undefined) {
        [this.state, this.measure, this.failing] = [state, this.#space.measure(state), failing];
        onBetter(failing);
        return index;
      }
      this.#passed.add(hash);
    }
    return undefined;
  }

  /** Goes through a pass once. After a success it goes on from the same place, since what came before just failed. */
  async sweep(pass: (state: State) => Iterable<Candidate<State>>): Promise<boolean> {
    const before = this.state;
    for (let place: number | undefined = 0; place !== undefined; ) {
      place = await this.takeFirst(pass(this.state), place);
    }
    return this.state !== before;
  }

  /** Repeats the stages until none helps. A stage runs only when those before it, which are cheaper, are stuck. */
  async exhaust(stages: readonly (() => Promise<boolean>)[]): Promise<void> {
    for (let stage = 0; stage < stages.length && !this.isOver; ) {
      stage = (await stages[stage]!()) ? 0 : stage + 1;
    }
  }
}
