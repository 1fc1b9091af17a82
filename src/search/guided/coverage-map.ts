// What the inputs of a coverage search have reached, and which of them are worth mutating.
import type { Branch, Trace } from '../../programs/coverage/trace.js';
import type { SolvedInput } from '../probe.js';

export interface TracedInput {
  solved: SolvedInput;
  trace: Trace;
}

/** An input with the branches that it adds. */
export interface CoveringInput {
  solved: SolvedInput;
  branches: Branch[];
}

/** 1, 2, 3 and 4 to 7 times all count as different, as do higher powers of two. */
const classOfCount = (count: number): number => (count < 4 ? count : 33 - Math.clz32(Math.min(count, 255)));

const RAREST_INPUTS = 3;

const shorterOf = (known: TracedInput | undefined, other: TracedInput): TracedInput =>
  known === undefined || other.solved.input.length < known.solved.input.length ? other : known;

export class CoverageMap {
  /** The branches that the problem's tests reach. */
  readonly #tested = new Set<string>();
  /** For each branch and class of count, the shortest input. */
  readonly #shortest = new Map<string, TracedInput>();
  /** For each branch, how many inputs have run it, and the shortest of them. */
  readonly #reached = new Map<string, { inputs: number; shortest: TracedInput }>();
  /** For each comparison, the input that brings its two sides closest. */
  readonly #closest = new Map<string, { input: Buffer; distance: bigint }>();

  /** Inputs that reach something first, or in the fewest bytes. */
  get kept(): TracedInput[] {
    return [...new Set(this.#shortest.values())];
  }

  /** Inputs that run the branches which fewest inputs run. Code that none has reached is likeliest beside those. */
  get rarest(): TracedInput[] {
    const byRarity = [...this.#reached.values()].sort((a, b) => a.inputs - b.inputs);
    return [...new Set(byRarity.map(({ shortest }) => shortest))].slice(0, RAREST_INPUTS);
  }

  /** For the comparisons whose sides have never been equal. */
  get nearMisses(): { input: Buffer; distance: bigint }[] {
    return [...this.#closest.values()].filter(({ distance }) => distance > 0n);
  }

  addTest(test: TracedInput): void {
    for (const { id } of test.trace.branches) {
      this.#tested.add(id);
    }
    this.add(test);
  }

  add(traced: TracedInput): void {
    const { solved, trace } = traced;
    for (const { id, count } of trace.branches) {
      const key = `${id} ${classOfCount(count)}`;
      this.#shortest.set(key, shorterOf(this.#shortest.get(key), traced));
      const { inputs = 0, shortest } = this.#reached.get(id) ?? {};
      this.#reached.set(id, { inputs: inputs + 1, shortest: shorterOf(shortest, traced) });
    }
    for (const [id, distance] of trace.distances) {
      if (distance < (this.#closest.get(id)?.distance ?? distance + 1n)) {
        this.#closest.set(id, { input: solved.input, distance });
      }
    }
  }

  /** A greedy set cover of the branches that no test reaches, by inputs that `mayUse` allows. */
  async *cover(mayUse: (solved: SolvedInput) => Promise<boolean>): AsyncGenerator<CoveringInput> {
    const covered = new Set(this.#tested);
    let remaining = this.kept.map(({ solved, trace }) => ({ solved, branches: trace.branches }));
    for (;;) {
      remaining = remaining
        .map(({ solved, branches }) => ({ solved, branches: branches.filter(({ id }) => !covered.has(id)) }))
        .filter(({ branches }) => branches.length > 0)
        .sort((a, b) => b.branches.length - a.branches.length || a.solved.input.length - b.solved.input.length);
      const best = remaining.shift();
      if (best === undefined) {
        return;
      }
      if (await mayUse(best.solved)) {
        for (const { id } of best.branches) {
          covered.add(id);
        }
        yield best;
      }
    }
  }
}
