// What a problem's own TypeScript modules export by default.

import type { Family } from '../../notation/family.js';
import type { Values } from '../../notation/values.js';
import type { TokenReader } from '../compare/token-reader.js';

/** `reference` and `brute`: returns the output. A final newline is added if it is missing. */
export type Solver<Input = Values> = (input: Input) => string | number | bigint;

/** `validator`: sees input that fits the notation, and returns the guarantee that it breaks, if any. */
export type Validator<Input = Values> = (input: Input) => string | undefined;

/** `generator`: the problem's own families of tests. */
export type Generator<Input = Values> = readonly Family<Input>[];

export interface Checking<Input = Values> {
  /** Parsed only if the checker uses it. */
  readonly input: Input;
  /** A failed read or `output.reject(why)` means WA. */
  readonly output: TokenReader;
  /** A failed read or `answer.reject(why)` means JE. */
  readonly answer: TokenReader;
}

/** `checker`: returns to accept. Output that it left unread is rejected. */
export type Checker<Input = Values> = (checking: Checking<Input>) => void;
