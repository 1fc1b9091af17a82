// One run of a checktestdata script: its place in the input, and its variables.
import { keyOf, Rejection, Unsupported, type Value } from './values.js';

const MAX_STORED_VALUES = 5_000_000;

interface Variable {
  /** By the indexes, joined with commas. A variable with no index has the empty key. */
  values: Map<string, Value>;
  /** How often each value occurs, once INARRAY has asked. */
  counts?: Map<string, number>;
}

const count = (counts: Map<string, number>, value: Value, change: number): void => {
  const key = keyOf(value);
  counts.set(key, (counts.get(key) ?? 0) + change);
};

export class State {
  /** One character for each byte. */
  readonly input: string;
  position = 0;
  /** The script's line that is running. */
  scriptLine = 1;
  readonly #variables = new Map<string, Variable>();
  #stored = 0;

  constructor(input: Buffer) {
    this.input = input.toString('latin1');
  }

  get isAtEnd(): boolean {
    return this.position === this.input.length;
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.test(this.input) ? this.input.slice(this.position, pattern.lastIndex) : undefined;
  }

  get(name: string, index: string): Value {
    const value = this.#variables.get(name)?.values.get(index);
    if (value === undefined) {
      throw new Rejection(`${name}${index && `[${index}]`} has no value`);
    }
    return value;
  }

  set(name: string, index: string, value: Value): void {
    const variable: Variable = this.#variables.get(name) ?? { values: new Map() };
    const { values, counts } = variable;
    const before = values.get(index);
    if (before === undefined && ++this.#stored > MAX_STORED_VALUES) {
      throw new Unsupported(`stores over ${MAX_STORED_VALUES} values`);
    }
    if (counts !== undefined) {
      count(counts, value, 1);
      if (before !== undefined) {
        count(counts, before, -1);
      }
    }
    values.set(index, value);
    this.#variables.set(name, variable);
  }

  unset(name: string): void {
    this.#stored -= this.#variables.get(name)?.values.size ?? 0;
    this.#variables.delete(name);
  }

  isInArray(value: Value, name: string): boolean {
    const variable = this.#variables.get(name);
    if (variable !== undefined && variable.counts === undefined) {
      variable.counts = new Map();
      for (const each of variable.values.values()) {
        count(variable.counts, each, 1);
      }
    }
    return (variable?.counts?.get(keyOf(value)) ?? 0) > 0;
  }

  /** Whether the arrays have the same indexes, and their tuples at these all differ. */
  areUnique(names: readonly string[]): boolean {
    const arrays = names.map((name) => this.#variables.get(name)?.values ?? new Map<string, Value>());
    const indexes = [...(arrays[0]?.keys() ?? [])];
    if (arrays.some((array) => array.size !== indexes.length || indexes.some((index) => !array.has(index)))) {
      return false;
    }
    const tuples = indexes.map((index) => names.map((name) => keyOf(this.get(name, index))).join());
    return new Set(tuples).size === tuples.length;
  }
}
