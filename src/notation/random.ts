/** Spreads a seed of any length over the 128 bits of state, so that neighbouring seeds share nothing. */
const mixSeed = (seed: string): Int32Array => {
  const state = Int32Array.of(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344);
  for (let round = 0; round < seed.length + 8; round++) {
    let carry = state[3]! + (round < seed.length ? seed.charCodeAt(round) + 1 : 0);
    for (let word = 0; word < 4; word++) {
      carry = Math.imul(carry ^ (carry >>> 16), 0x85ebca6b);
      carry = Math.imul(carry ^ (carry >>> 13), 0xc2b2ae35);
      carry = (state[word]! + (carry ^ (carry >>> 16))) | 0;
      state[word] = carry;
    }
  }
  return state;
};

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** Seeded chance (xoshiro128**) in integer arithmetic only, so a seed gives the same draws on every machine. */
export class Random {
  readonly #state: Int32Array;

  constructor(seed: string) {
    this.#state = mixSeed(seed);
  }

  /** The four 32-bit words that decide every later draw, so that another process can continue the sequence. */
  static saveState(random: Random): number[] {
    return Array.from(random.#state);
  }

  static restoreState(random: Random, state: readonly number[]): void {
    random.#state.set(state);
  }

  #word(): number {
    const state = this.#state;
    const result = Math.imul(rotate(Math.imul(state[1]!, 5), 7), 9);
    const shifted = state[1]! << 9;
    state[2]! ^= state[0]!;
    state[3]! ^= state[1]!;
    state[1]! ^= state[2]!;
    state[0]! ^= state[3]!;
    state[2]! ^= shifted;
    state[3] = rotate(state[3]!, 11);
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return ((this.#word() >>> 11) * 2 ** 32 + this.#word()) / 2 ** 53;
  }

  /** Uniform from `min` to `max`, both included. */
  int(min: number, max: number): number {
    const span = max - min + 1;
    if (!(span >= 1)) {
      throw new RangeError(`random.int(${min}, ${max}): the range is empty`);
    }
    return span > 2 ** 32 ? Number(this.bigint(BigInt(min), BigInt(max))) : min + Math.floor(this.fraction() * span);
  }

  /** Uniform from `min` to `max`, both included. */
  bigint(min: bigint, max: bigint): bigint {
    const span = max - min + 1n;
    if (span < 1n) {
      throw new RangeError(`random.bigint(${min}, ${max}): the range is empty`);
    }
    // 32 spare bits make the bias of the remainder negligible.
    let bits = BigInt(this.#word());
    for (let rest = span; rest > 0n; rest >>= 32n) {
      bits = (bits << 32n) | BigInt(this.#word());
    }
    return min + (bits % span);
  }

  /** From `min` to `max`, with every order of magnitude of the distance from `min` equally likely. */
  magnitude(min: number, max: number): number {
    let bits = 0;
    while (2 ** bits <= max - min) {
      bits++;
    }
    const chosen = this.int(0, bits);
    return chosen === 0 ? min : this.int(min + 2 ** (chosen - 1), Math.min(max, min + 2 ** chosen - 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)]!;
  }

  /** `length` uniform integers from `min` to `max`. */
  ints(length: number, min: number, max: number): number[] {
    const values: number[] = [];
    while (values.length < length) {
      values.push(this.int(min, max));
    }
    return values;
  }

  /** A copy of `items` in random order. */
  shuffle<Item>(items: readonly Item[]): Item[] {
    const copy = [...items];
    for (let index = copy.length - 1; index > 0; index--) {
      const other = this.int(0, index);
      [copy[index], copy[other]] = [copy[other]!, copy[index]!];
    }
    return copy;
  }
}
