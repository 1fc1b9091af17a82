// The syntax tree. Each node carries its own behaviour, so a kind of field or statement is one file in kinds/.
// All nodes work on one `Values` object: inside a `times`, a name holds the current round's value, and after it, all.
import type { Int, Range } from './exact.js';
import type { Layout } from './layout.js';
import type { Reader } from './reader.js';
import type { Values } from './values.js';
import type { Writer } from './writer.js';

/** One declared name. */
export interface Field {
  readonly name: string;
  /** Its declaration as written, fit to quote in a message. */
  readonly source: string;
  /** Holds each of its numbers in every valid input. */
  readonly range: Range;
  readonly low: Expression;
  readonly high: Expression;
}

interface Compiled<Result> {
  /** As written, fit to quote in a message. */
  readonly source: string;
  /** The fields that it reads. */
  readonly uses: readonly Field[];
  /** Throws an InputError where there is no result, as on dividing by zero. */
  evaluate(values: Values): Result;
}

export interface Expression extends Compiled<Int> {
  /** Holds its result on every valid input. */
  readonly range: Range;
}

export interface Condition extends Compiled<boolean> {
  /** The sides of its comparisons. */
  readonly sides: readonly Expression[];
}

/** Makes the choices while an input is generated. It throws an InputError at a dead end. */
export interface Chooser {
  /** One integer. Inside a `times` it is called once in each round. */
  integer(field: Field, low: Int, high: Int): Int;
  integers(field: Field, length: number, low: Int, high: Int): Int[];
  repeat(count: number, drawRound: () => void): void;
}

/** A field on a line, a line, or several lines. */
export interface Part {
  readonly fields: readonly Field[];
  readonly layout: readonly Layout[];
  /** Every array length and repeat count in it. */
  readonly lengths: readonly Expression[];
  /** How many numbers and line ends it has, given its lengths. */
  weigh(lengthOf: (length: Expression) => number): number;
  read(reader: Reader, values: Values): void;
  write(writer: Writer, values: Values): void;
  draw(chooser: Chooser, values: Values): void;
}

/** What an expression knows of a name. */
export interface Binding {
  readonly field: Field;
  /** The lengths of the arrays around its numbers, outermost first. Empty for a single number. */
  readonly lengths: readonly Expression[];
}

/** A parsed description of a problem's input. */
export interface Notation {
  readonly text: string;
  readonly body: Part;
  /** Every name, as it stands once the whole input is read. */
  readonly names: ReadonlyMap<string, Binding>;
  readonly conditions: readonly Condition[];
}
