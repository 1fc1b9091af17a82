// The types that a problem's modules import from 'assize'. Only your editor reads this file.

/** An integer is a `number`, or a `bigint` if its bounds can pass 2^53. An array or a `times` adds a level of array. */
export type Value = number | bigint | string | Value[];

/** One input, by the names in problem.yaml. */
export type Values = Record<string, Value>;

/** `reference` and `brute`: returns the output. A last line end is added if it is missing. */
export type Solver<Input = Values> = (input: Input) => string | number | bigint;

/** `validator`: sees input that fits the notation, and returns the guarantee that it breaks, if any. */
export type Validator<Input = Values> = (input: Input) => string | undefined;

/** `generator`: the problem's own kinds of test. */
export type Generator<Input = Values> = readonly Family<Input>[];

/** `checker`: returns to accept. Output that it left unread is rejected. */
export type Checker<Input = Values> = (checking: Checking<Input>) => void;

/** One kind of test, at any size. */
export interface Family<Input = Values> {
  /** What the family tests, in kebab case. This becomes part of each test's name. */
  name: string;
  /** The test set gets one test for each entry. A search for counterexamples tries other sizes too, from 1 up. */
  sizes: readonly number[];
  /** Makes one valid input with about `size` elements. Return undefined to be called again. */
  build(random: Random, size: number): Input | undefined;
}

/** A seeded random number generator. A range includes both of its ends. */
export interface Random {
  /** Uniform in [0, 1). */
  fraction(): number;
  int(min: number, max: number): number;
  bigint(min: bigint, max: bigint): bigint;
  /** Every order of magnitude of the distance from `min` is equally likely. */
  magnitude(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  ints(length: number, min: number, max: number): number[];
  /** A copy of `items` in random order. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

export interface Checking<Input = Values> {
  readonly input: Input;
  /** A failed read or `output.reject(why)` means WA. */
  readonly output: TokenReader;
  /** A failed read or `answer.reject(why)` means JE. */
  readonly answer: TokenReader;
}

/** Reads tokens separated by white space. `what` names the value for the message, as in "the number of days". */
export interface TokenReader {
  integer(what: string): number;
  bigint(what: string): bigint;
  real(what: string): number;
  token(what: string): string;
  /** Whether only white space is left. */
  atEnd(): boolean;
  /** Rejects unless only white space is left. */
  end(): void;
  /** Rejects, pointing at the last token read. */
  reject(message: string): never;
}

declare global {
  /** What a module prints goes to standard error. */
  interface Console {
    log(...data: unknown[]): void;
    error(...data: unknown[]): void;
  }
  var console: Console;
}
