import { itemAt } from '../support/required.js';

/** Spreads a seed of any length over the 128 bits of state, so that similar seeds give unrelated draws. */
const mixSeed = (seed: string): number[] => {
  const state = [0x243f6a88, 0x85a308d3 | 0, 0x13198a2e, 0x03707344];
  let carry = itemAt(state, 3);
  for (let round = 0; round < seed.length + 8; round++) {
    carry += round < seed.length ? seed.charCodeAt(round) + 1 : 0;
    let index = 0;
    for (const word of state) {
      carry = Math.imul(carry ^ (carry >>> 16), 0x85ebca6b);
      carry = Math.imul(carry ^ (carry >>> 13), 0xc2b2ae35);
      carry = (word + (carry ^ (carry >>> 16))) | 0;
      state[index++] = carry;
    }
  }
  return state;
};

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** A seeded generator (xoshiro128**) in integer arithmetic only, so a seed gives the same draws on every machine. */
export class Random {
  // The four 32-bit words of state.
  #a = 0;
  #b = 0;
  #c = 0;
  #d = 0;

  constructor(seed: string) {
    Random.restoreState(this, mixSeed(seed));
  }

  /** The four 32-bit words that decide every later draw, so that another process can continue the sequence. */
  static saveState(random: Random): number[] {
    return [random.#a, random.#b, random.#c, random.#d];
  }

  static restoreState(random: Random, state: readonly number[]): void {
    random.#a = itemAt(state, 0) | 0;
    random.#b = itemAt(state, 1) | 0;
    random.#c = itemAt(state, 2) | 0;
    random.#d = itemAt(state, 3) | 0;
  }

  #nextWord(): number {
    const result = Math.imul(rotate(Math.imul(this.#b, 5), 7), 9);
    const shifted = this.#b << 9;
    this.#c ^= this.#a;
    this.#d ^= this.#b;
    this.#b ^= this.#c;
    this.#a ^= this.#d;
    this.#c ^= shifted;
    this.#d = rotate(this.#d, 11);
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return ((this.#nextWord() >>> 11) * 2 ** 32 + this.#nextWord()) / 2 ** 53;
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
    let bits = BigInt(this.#nextWord());
    for (let rest = span; rest > 0n; rest >>= 32n) {
      bits = (bits << 32n) | BigInt(this.#nextWord());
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
    // The index is in range, and a check for undefined would be wrong: a caller's item may be undefined.
    return items[this.int(0, items.length - 1)] as Item;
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
    const copy: (Item | undefined)[] = [...items];
    for (let index = copy.length - 1; index > 0; index--) {
      const other = this.int(0, index);
      [copy[index], copy[other]] = [copy[other], copy[index]];
    }
    return copy as Item[];
  }
}
