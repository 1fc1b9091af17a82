export type { TokenReader } from './check/token-reader.js';
export type { Family } from './input/family.js';
export type { Random } from './input/random.js';
export type { Value, Values } from './input/values.js';
export type { Checker, Checking, Generator, Solver, Validator } from './problem/modules.js';
export { AssizeError } from './support/errors.js';
