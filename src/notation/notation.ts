// The syntax tree. Each node carries its own behaviour, so a kind of field or statement is one file in kinds/.
// All nodes work on one `Values` object: inside a `times`, a name holds the current round's value, and after it, all.
import type { Int } from './exact.js';
import type { Condition, Constraint, Expression, Field } from './field.js';
import type { Edges, GraphRules } from './graph-rules.js';
import type { Layout } from './layout.js';
import type { Reader } from './reader.js';
import type { Values } from './values.js';
import type { Writer } from './writer.js';

export type { Field };

export interface Order {
  readonly distinct: boolean;
  readonly sorted: boolean;
}

export interface Graph {
  readonly source: string;
  readonly isTree: boolean;
  readonly vertices: Expression;
  readonly count: Expression;
  readonly rules: GraphRules;
}

/** Makes the choices while an input is generated. It throws an InputError at a dead end. */
export interface Chooser {
  /** One integer. Inside a `times` it is called once in each round. */
  integer(field: Field, low: Int, high: Int): Int;
  /** The same, keeping an order across the rounds. */
  ordered(field: Field, low: Int, high: Int, order: Order): Int;
  integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[];
  permutation(field: Field, length: number): number[];
  /** Positions in an alphabet of `choices` characters. */
  letters(field: Field, length: number, choices: number): number[];
  edges(rules: GraphRules, vertices: number, count: number): Edges;
  repeat(count: number, drawRound: () => void): void;
}

/** A field on a line, a line, or several lines. */
export interface Part {
  readonly fields: readonly Field[];
  readonly layout: readonly Layout[];
  /** Every array length and repeat count in it. */
  readonly lengths: readonly Expression[];
  /** How many numbers, characters and line ends it has, given its lengths. */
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
  /** Those on the whole input. */
  readonly conditions: readonly Condition[];
  /** Those inside a block, which hold in each of its rounds. */
  readonly roundConditions: readonly Condition[];
  readonly needs: readonly Constraint[];
  readonly graphs: readonly Graph[];
  /** The counts of the blocks whose rounds each choose their own size, as test cases do. */
  readonly cases: readonly Expression[];
}
